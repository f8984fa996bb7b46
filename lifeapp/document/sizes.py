"""How much memory a version of the cells takes."""

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.quadtree import Branch, Node, quarters

_TILE_BYTES = 600
_BRANCH_BYTES = 200
_NO_CELLS = Cells()


def size_of(cells: Cells, besides: Cells = _NO_CELLS) -> int:
    """In bytes, without what it shares with another version. Only the rest is visited."""
    size = _BRANCH_BYTES
    for layer, bitmap in cells.planes.items():
        other = besides.planes.get(layer, Bitmap())
        level = max(bitmap.level, other.level)
        own, others = [bitmap.root_at(level)], [other.root_at(level)]
        while own:
            mine, theirs = _by_identity(own), _by_identity(others)
            own = [mine[key] for key in mine.keys() - theirs.keys()]
            size += len(own) * (
                _BRANCH_BYTES if own and isinstance(own[0], Branch) else _TILE_BYTES
            )
            own = [part for node in own for part in quarters(node) if part]
            others = [part for key in theirs.keys() - mine.keys() for part in quarters(theirs[key])]
    return size


def _by_identity(nodes: list[Node]) -> dict[int, Node]:
    return {id(node): node for node in nodes}
