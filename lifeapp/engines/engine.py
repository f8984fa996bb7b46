"""The protocol that every engine follows."""

from abc import ABC, abstractmethod

from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError, RuleError
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MEGABYTE
from lifeapp.core.raster import Pixels, Viewport, rasterise
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines.kernels import engines_for

#: How long a caller that must stay responsive lets `advance` work, in seconds.
SLICE = 0.015


class Engine(ABC):
    """Holds one generation of one universe, and advances it. One thread uses it at a time.

    Edits, undo and history all work on the immutable Cells that go in and come out, so an
    engine needs to know nothing of them. Nothing but `load` may be called before `load`.
    Any call may raise Cancelled inside `cancellable`; the engine then rests on a whole generation.
    """

    #: The name of the engine that does the work.
    name: str
    generation: int

    def __init__(self, memory_budget: int = DEFAULT_MEMORY_BUDGET) -> None:
        #: The memory budget in bytes. It may be changed between calls.
        self.memory_budget = memory_budget

    @abstractmethod
    def load(self, cells: Cells, rule: Rule, generation: int = 0) -> None:
        """Replace the contents. On RuleError, LimitError or Cancelled the old contents stay."""

    @abstractmethod
    def advance(self, generations: int, seconds: float = SLICE) -> int:
        """Go at most that many generations, for about that long, and return how many were done.

        The engine always rests on a whole generation. It may return 0 from the middle of a
        long step: asking again carries the step on, and any other call is allowed meanwhile.
        When the next generation does not fit the memory budget it raises LimitError, with
        `generation` and the cells intact.
        """

    @abstractmethod
    def cells(self) -> Cells: ...

    @property
    def population(self) -> int:
        """The live cells. Marks do not count here, though they do in `bounds`."""
        return self.cells().population

    @property
    def bounds(self) -> Rect | None:
        return self.cells().bounds

    def raster(self, viewport: Viewport) -> Pixels:
        """The cells in the viewport, as a new array that the caller may keep."""
        return rasterise(self.cells(), viewport)


class OverBudget(LimitError):
    """A pattern does not fit in the memory budget."""


def over_budget(budget: int) -> OverBudget:
    return OverBudget(
        f"The pattern needs more than the memory budget of {budget // MEGABYTE:,} MB."
    )


def cannot_run(engine: str, rule: Rule) -> RuleError:
    choices = " or ".join(f"“{name}”" for name in ("auto", *engines_for(rule)))
    return RuleError(f"The {engine} engine cannot run {rule}. Choose the engine {choices}.")


def check_states(cells: Cells, rule: Rule) -> None:
    """Raise RuleError for a cell outside slice 0, or in a state that the rule lacks."""
    if any(cells.slices) or cells.below_state(rule.states).population < cells.population:
        raise RuleError(f"The rule {rule} has only {rule.states} states and one slice.")
