"""The rule named in a file, and what it implies for the file's states and default position."""

from lifeapp.core.cells import Cells
from lifeapp.core.errors import RuleError
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.formats.messages import quoted
from lifeapp.formats.runs import listable_bounds
from lifeapp.rules import LIFE, Surroundings, parse_rule

_LONGEST_RULE = 2**19
_NUDGES = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))


def rule_named(spelling: bytes, near: Surroundings) -> Rule:
    if len(spelling) > _LONGEST_RULE:
        raise RuleError(f"The rule {quoted(spelling)} is unknown.")
    name = spelling.decode(errors="replace").strip()
    return parse_rule(name, near) if name else LIFE


def too_high(what: str, rule: Rule) -> str:
    return (
        f"{what} is not allowed, as {rule} has {'two' if rule.states == 2 else rule.states} states."
    )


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
    fitting = (box[:2] for box in nearby if area.covers(box) or not box.area)
    return next((corner for corner in fitting if rule.grid.snap(*corner) == corner), (x, y))


def file_frame(cells: Cells, rule: Rule) -> Rect:
    """The rectangle that a file lists: the bounds, widened if the first triangle points up."""
    x, y, width, height = listable_bounds(cells)
    margin = int(rule.grid.snap(x, y) != (x, y))
    return Rect(x - margin, y, width + margin, height)
