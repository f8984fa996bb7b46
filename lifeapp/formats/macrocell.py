"""Reads Golly's macrocell files straight into quadtrees, one for each state."""

import re
from array import array
from collections.abc import Collection
from typing import cast

import numpy as np

from lifeapp.core import quadtree, tile
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer, bits_in
from lifeapp.core.errors import FormatError, LifeError, LimitError
from lifeapp.core.limits import MAX_DEPTH
from lifeapp.core.numbers import parse_integer
from lifeapp.core.progress import Progress, unwatched
from lifeapp.core.quadtree import Node
from lifeapp.formats import macrocell_writer
from lifeapp.formats.comments import FileComments
from lifeapp.formats.file_rule import FileRule
from lifeapp.formats.format import Format, Reading
from lifeapp.formats.macrocell_tree import (
    LEAF_LEVEL,
    LEAF_SIDE,
    NodeCounter,
    check_count,
    moved_one_row,
)
from lifeapp.formats.source import line_number, lines, on_line, quoted

_SIGNATURE = re.compile(rb"\s*+\[M2\]")
_BRANCH = re.compile(rb"(\d{1,9})" + rb"\s++(\d{1,18})" * 4 + rb"\s*+")
_GENERATION = re.compile(rb"#G\s*+(\d[\d,]*+)\s*+")
#: Every spelling of a leaf's row, and the row of a tile that starts with it.
_ROWS = {
    bytes(b".*"[bits >> x & 1] for x in range(width)): bits.to_bytes(8, "little")
    for width in range(9)
    for bits in range(1 << width)
}


class _Nodes:
    """The nodes as the file lists them, after node 0, which is empty."""

    def __init__(self, counter: NodeCounter) -> None:
        self.levels = array("i", [0])
        self.states_met: set[int] = set()
        self._children = array("i", [0] * 4)
        #: The cells of the 8×8 leaves, placed as in the corner of a tile.
        self._leaves: dict[int, int] = {}
        self._counter = counter

    def add(self, line: bytes, file_rule: FileRule) -> None:
        if branch := _BRANCH.fullmatch(line):
            level, *children = map(int, branch.groups())
            self._check(level, children, file_rule)
        else:
            level, children = LEAF_LEVEL, [0] * 4
            self._leaves[len(self.levels)] = _leaf(line)
            self.states_met.add(1)
        self._counter.add(level)
        self.levels.append(level)
        self._children.extend(children)

    def _check(self, level: int, children: list[int], file_rule: FileRule) -> None:
        # A file may have one level more than a Bitmap, because its centre is one row off ours.
        if not 1 <= level <= MAX_DEPTH + 1:
            raise LimitError(f"A node’s level must lie between 1 and {MAX_DEPTH:,}.")
        if level == 1:
            if max(children) >= file_rule.states:
                raise FormatError(file_rule.too_high(f"State {max(children)}"))
            self.states_met.update(filter(None, children))
            return
        for child in children:
            if child >= len(self.levels):
                raise FormatError(f"Node {child} is used, but not defined above.")
            if child and self.levels[child] != level - 1:
                raise FormatError(f"Node {child} has level {self.levels[child]}, not {level - 1}.")

    def has_strays(self) -> bool:
        """Whether any node but the last has no parent."""
        children = np.reshape(self._children, (-1, 4))[np.array(self.levels) > 1]
        return not np.bincount(children.ravel(), minlength=len(self.levels))[1:-1].all()

    def root(self, states: Collection[int], counter: NodeCounter) -> Node:
        """The last node, with the cells that are in those states."""
        built: list[Node] = [0]
        for number in range(1, len(self.levels)):
            if number in self._leaves:
                built.append(self._leaves[number] if 1 in states else 0)
                continue
            level, children = self.levels[number], self._children[4 * number : 4 * number + 4]
            node = _joined([built[c] if level > 1 else int(c in states) for c in children], level)
            counter.add(level, counts=bool(node) and level >= tile.LEVEL)
            built.append(node)
        return built[-1]


def _leaf(line: bytes) -> int:
    rows = line.rstrip().removesuffix(b"$").split(b"$", LEAF_SIDE - 1)
    try:
        return int.from_bytes(b"".join(map(_ROWS.__getitem__, rows)), "little")
    except KeyError:
        raise FormatError(f"{quoted(line)} is neither an 8×8 leaf nor five numbers.") from None


def _joined(parts: list[Node], level: int) -> Node:
    """Up to a tile's level, a node is the bits of a tile that has it in the top-left corner."""
    if level > tile.LEVEL:
        return quadtree.join(*parts)
    nw, ne, sw, se = cast(list[int], parts)
    half = 1 << level - 1
    return nw | ne << half | (sw | se << half) << tile.SIDE * half


def _placed(root: Node, level: int, counter: NodeCounter) -> Bitmap:
    if isinstance(root, int):
        half = 1 << level - 1
        return Bitmap.from_tiles({(0, 0): root}).moved(-half, 1 - half)
    return Bitmap(moved_one_row(quadtree.padded(root), level + 1, True, counter), level + 1)


def _read(text: bytes, progress: Progress) -> Reading:
    # Counting lines refuses at once what counting nodes would refuse after a long wait.
    check_count(text.count(b"\n") - 1 - text.count(b"\n#") - text.count(b"\n\n"))
    file_rule, generation, comments = FileRule(), 0, FileComments()
    notices: tuple[str, ...] = ()
    nodes, position = _Nodes(NodeCounter(unwatched)), 0
    try:
        for position, line in lines(text, lambda fraction: progress(fraction / 2)):  # noqa: B007
            if not line.startswith((b"#", b"[M2]")):
                nodes.add(line, file_rule)
            elif line[:3].rstrip() == b"#R" and len(nodes.levels) == 1:
                file_rule = FileRule.named(line[2:])
            elif line[:3].rstrip() == b"#G":
                generation = _generation(line)
            elif line.startswith(b"#FRAME"):
                notices = ("The file holds a Golly timeline; its last frame was opened.",)
            elif line.startswith(b"#"):
                comments.add_hash_line(line)
    except LifeError as error:
        raise on_line(error, line_number(text, position)) from None

    layers, building, placing = {}, NodeCounter(progress), NodeCounter(progress)
    kept = sorted({bit for state in nodes.states_met for bit in bits_in(file_rule.kept(state))})
    for done, state in enumerate(kept):
        building.fraction = placing.fraction = 0.5 + done / len(kept) / 2
        in_file = {met for met in nodes.states_met if file_rule.kept(met) & state}
        root = nodes.root(in_file, building)
        layers[Layer(state=state)] = _placed(root, nodes.levels[-1], placing)
    if not notices and nodes.has_strays():
        notices = ("Some nodes are not part of the last one, so the file may be cut off.",)
    notices += file_rule.notices(nodes.states_met)
    pattern = comments.pattern(Cells(layers), file_rule.rule, generation)
    return Reading(pattern, notices, rewritable=not (notices or file_rule.has_marks))


def _generation(line: bytes) -> int:
    if number := _GENERATION.fullmatch(line):
        return parse_integer(number[1].replace(b",", b"").decode())
    raise FormatError(f"{quoted(line)} should give the generation in digits.")


FORMAT = Format("Macrocell", (".mc",), _SIGNATURE.match, _read, macrocell_writer.write)
