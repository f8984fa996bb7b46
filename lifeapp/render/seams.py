"""Where to draw the arrows on a bounded grid's edges that show which edges are joined."""

from typing import NamedTuple

from lifeapp.core.edges import Edges
from lifeapp.render.shape import XY

_STEPS = (0, 1), (-1, 0), (1, 0), (0, -1)


class Seam(NamedTuple):
    #: The mark lies between these two cells, and points along this step.
    inner: XY
    outer: XY
    along: XY
    #: 1 or 2, the same for the two marks that meet.
    pair: int


def seams(edges: Edges, near: XY) -> list[Seam]:
    """Marks for the top and right edges, and where they lead. Endless ones are marked `near`."""
    area, found = edges.area, []
    x, y = 0 if edges.width else near[0], 0 if edges.height else near[1]
    top = Seam((x, area.y), (x, area.y - 1), (1, 0), 1)
    right = Seam((area.right - 1, y), (area.right, y), (0, 1), 2)
    for seam, bounded in (top, edges.height), (right, edges.width):
        if bounded and (partner := _partner(edges, seam)):
            found += [seam, partner]
    return found


def _partner(edges: Edges, seam: Seam) -> Seam | None:
    (x, y), (dx, dy) = seam.outer, seam.along
    here, ahead = edges.inside((x, y, 0)), edges.inside((x + dx, y + dy, 0))
    if not here or not ahead:
        return None
    x, y, _ = here
    for dx, dy in _STEPS:
        outer = x + dx, y + dy
        if not edges.area.holds(*outer) and edges.inside((*outer, 0)) == (*seam.inner, 0):
            return Seam((x, y), outer, (_step(ahead[0] - x), _step(ahead[1] - y)), seam.pair)
    return None


def _step(distance: int) -> int:
    """The direction of a step. A distance of over one cell has wrapped, so its sign is reversed."""
    return distance if abs(distance) <= 1 else -1 if distance > 0 else 1
