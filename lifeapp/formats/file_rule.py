"""The rule named in a file, and what it implies for the file's states and default position.

The History and Super forms of a rule add states that only mark cells. Odd ones are live.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from lifeapp.core.cells import Cells
from lifeapp.core.errors import RuleError
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.formats.runs import listable_bounds
from lifeapp.formats.source import quoted
from lifeapp.rules import LIFE, parse_rule

_MARKED = re.compile(r"(?P<rule>.+?) ?(?P<form>history|super)(?P<grid>:.*)?", re.I | re.ASCII)
_MARKED_STATES = {"history": 7, "super": 26}
_BOUNDARY = 6
_LONGEST_RULE = 1000
_NUDGES = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))


class FileRule(NamedTuple):
    rule: Rule = LIFE
    name: str = str(LIFE)
    #: How many states the file may use.
    states: int = 2

    @classmethod
    def named(cls, spelling: bytes) -> "FileRule":
        if len(spelling) > _LONGEST_RULE:
            raise RuleError(f"The rule {quoted(spelling)} is unknown.")
        name = spelling.decode(errors="replace").strip()
        if not name:
            return cls()
        if marked := _MARKED.fullmatch(name):
            try:
                rule = parse_rule(marked["rule"] + (marked["grid"] or ""))
            except RuleError as error:
                raise RuleError(f"In {name}: {error}") from None
            if rule.states == 2:
                return cls(rule, name, _MARKED_STATES[marked["form"].lower()])
        rule = parse_rule(name)
        return cls(rule, str(rule), rule.states)

    @property
    def has_marks(self) -> bool:
        return self.states != self.rule.states

    def kept(self, state: int) -> int:
        """The state that a cell of the file has in the pattern."""
        return state % 2 if self.has_marks else state

    def too_high(self, what: str) -> str:
        count = "two" if self.states == 2 else self.states
        return f"{what} is not allowed, as {self.name} has {count} states."

    def notices(self, states_met: Collection[int]) -> tuple[str, ...]:
        if not self.has_marks or max(states_met, default=0) <= 1:
            return ()
        opened = f"This {self.name} pattern was opened as its live cells, without its marks"
        if _BOUNDARY in states_met:
            return (f"{opened}; it may evolve differently, as its boundary cells (state 6) kill.",)
        return (f"{opened}.",)


def usual_corner(rule: Rule, width: int, height: int) -> tuple[int, int]:
    """Where Golly puts a pattern of this size that states no position: centred, if bounded."""
    edges, area = rule.edges, rule.area
    if not edges or not area:
        return 0, 0
    if not (0 < width <= (edges.width or width) and 0 < height <= (edges.height or height)):
        width, height = edges.width, edges.height
    x, y = -(width // 2), max(-(height // 2), area.y)
    # A file's first triangle points down, if there is room to move it so.
    nearby = (Rect(x + dx, y + dy, width, height) for dx, dy in _NUDGES)
    fitting = (box[:2] for box in nearby if area.intersection(box) == box or not box.area)
    return next((corner for corner in fitting if rule.grid.snap(*corner) == corner), (x, y))


def file_frame(cells: Cells, rule: Rule) -> Rect:
    """The rectangle that a file lists: the bounds, widened if the first triangle points up."""
    x, y, width, height = listable_bounds(cells)
    margin = int(rule.grid.snap(x, y) != (x, y))
    return Rect(x - margin, y, width + margin, height)
