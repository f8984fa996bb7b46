"""Which rules and sizes can be searched."""

from collections.abc import Callable
from itertools import count, takewhile

from lifeapp.core.errors import LifeError, LimitError
from lifeapp.core.grid import SQUARE
from lifeapp.core.numbers import readable
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.rules.tables import is_flat

#: Cells times generations. In Life the solver then holds over two million clauses.
MAX_CELLS = 12_000
#: Cells beyond a drawing's box.
USUAL_MARGIN = 4


def searched_rule(rule: Rule) -> Rule:
    """The rule without any marks. One that the searches cannot take is refused."""
    plain = rule.unmarked
    if plain.states != 2:
        fault = f"has {plain.states} states"
    elif plain.grid is not SQUARE:
        fault = "is not on a plane of squares"
    elif not is_flat(plain):
        fault = "has neighbours beyond the nearest eight"
    elif plain.area:
        raise LifeError(f"This search needs a grid without edges: try {plain.unbounded}.")
    else:
        return plain
    raise LifeError(f"This search needs a two-state rule on squares, of range 1; {rule} {fault}.")


def check_least(what: str, number: int, least: int) -> None:
    if number < least:
        raise LifeError(f"{what} must be at least {least}.")


def check_size(width: int, height: int, cells: Callable[[int, int], int], otherwise: str) -> None:
    """`cells` is how many a search of that width and height takes, in all its generations.

    `otherwise` says what else would make the search smaller.
    """
    if cells(width, height) <= MAX_CELLS:
        return
    sizes = ((min(side, width), min(side, height)) for side in count(1))
    if not (fitting := list(takewhile(lambda size: cells(*size) <= MAX_CELLS, sizes))):
        raise LimitError(f"That is too large to search at any size. It needs {otherwise}.")
    raise LimitError(
        f"{readable(width)} × {readable(height)} is too large to search. "
        f"{fitting[-1][0]:,} × {fitting[-1][1]:,} would do, or more with {otherwise}."
    )


def check_drawing_size(box: Rect, margin: int, generations: int, shorter: str) -> None:
    """For a search around a drawing. `shorter` says how it could take fewer generations."""
    border = 2 * (margin + 1)
    check_size(
        box.width,
        box.height,
        lambda width, height: (width + border) * (height + border) * generations,
        f"{shorter} or a narrower margin" if generations > 1 else "a narrower margin",
    )
