"""One step, of any number of generations: Gosper's recursion, on batches of nodes.

A node's result takes three stages. Each joins squares into larger ones, and the first two then
replace those by their own results:

    0  its 4×4 grandchildren  →  nine overlapping squares  →  3×3 results
    1  those                  →  four overlapping squares  →  2×2 results
    2  those                  →  the result

For a FULL result both replacements are FULL. For the PARTIAL result of level k the first is
PARTIAL, and the second is FULL or just the CENTRE, as bit k − 3 of the step's length says.

Each level has one frame, which takes a whole batch of nodes through the stages together so
that their cache misses overlap. Frames live in arrays: depth costs no native stack, and a step
can pause anywhere. On the stack a frame has its n nodes, and then places for 9n squares.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeapp.engines.bits import as_flags
from lifeapp.engines.hashlife.leaves import LeafForm
from lifeapp.engines.hashlife.nodes import (
    FIELDS,
    FULL,
    KEY_WORDS,
    NE,
    NODE_WORDS,
    NW,
    PARTIAL,
    SE,
    STAMP,
    SW,
)
from lifeapp.engines.hashlife.table import MAX_KEYS, Table, halves, look_up, room
from lifeapp.engines.jit import inline, subroutine
from lifeapp.engines.pages import aligned_zeros
from lifeapp.engines.vectors import LANES, lowest_bit, pointer_to, prefetch, row_of, words_at

FINISHED, PAUSED, NO_ROOM = range(3)

_BATCH = MAX_KEYS // 9
_CENTRE = 0
#: A frame: where it starts on the stack, its nodes, the kind of result wanted, the stages done,
#: the kind that its squares need, their number, and how many are known or sent to a lower frame.
_START, _COUNT, _KIND, _STAGE, _NEED, _SQUARES, _SCANNED = range(7)
_FRAME = 8
#: Above this height of the stack a batch is one node, so that great depth takes little memory.
_HIGH_STACK = 2**15


class Step(NamedTuple):
    frames: NDArray[np.int64]
    stack: NDArray[np.int32]
    #: The bits of the step's length, lowest first, with one for each level up to the root's.
    bits: NDArray[np.uint8]
    #: The level of the frame at work, the lowest bit of the length, and the part of the length
    #: that falls to the base case.
    state: NDArray[np.int64]

    @property
    def in_use(self) -> NDArray[np.int32]:
        """The squares that the step holds, whose results it may still read."""
        frame = self.frames[self.state[0]]
        return self.stack[: frame[_START] + frame[_COUNT] * (10 if frame[_STAGE] else 1)]


class NodeStepper(NamedTuple):
    """How one rule is run. Each package of kernels has a `stepper(rule)` to make one."""

    form: LeafForm
    #: Carries on a step that began at the given generation, for a few milliseconds.
    run: Callable[[Step, Table, Table, int], int]
    #: Whether the rule differs between even generations and odd.
    alternates: bool = False


def begin(root: int, level: int, generations: int, form: LeafForm) -> Step:
    """There must be fewer than 2^(level − 2) generations. The answer is the PARTIAL result."""
    frames = np.empty((level + 1, _FRAME), np.int64)
    stack = np.empty(_HIGH_STACK + 10 * (2 * _BATCH + level), np.int32)
    frames[level], stack[0] = (0, 1, PARTIAL, 0, 0, 0, 0, 0), root
    lowest = (generations & -generations).bit_length() - 1
    state = np.array([level, lowest, generations % (form.side // 2)], np.int64)
    return Step(frames, stack, as_flags(generations, level + 1), state)


def new_keys(form: LeafForm) -> NDArray[np.int64]:
    """A buffer for the keys of one batch."""
    return aligned_zeros(MAX_KEYS, form.words)


@subroutine
def _join(nodes: Table, keys: Any, count: int, stack: Any, at: int) -> None:
    look_up(nodes, NODE_WORDS, KEY_WORDS, keys, count, stack, at)


@inline
def replace_by_leaves(
    evolve: Any,
    width: int,
    fields: Any,
    leaves: Table,
    program: Any,
    keys: Any,
    stack: Any,
    count: int,
    generations: int,
) -> None:
    """Replace nodes of four leaves on the stack by their centres, that many generations later.

    `evolve(program, fields, leaf words, node, generations, key)` writes one such centre.
    """
    words = pointer_to(leaves.records)
    for item in range(count):
        for quarter in range(4):
            for line in range(0, width, LANES):
                prefetch(words, line - fields[stack[item] * FIELDS + quarter] * width)
    for item in range(count):
        evolve(program, fields, words, stack[item], generations, words_at(keys, item * width))
    look_up(leaves, width, width, keys, count, stack, 0)
    for item in range(count):
        stack[item] = -stack[item]


@inline
def _put(keys: Any, key: int, nw: int, ne: int, sw: int, se: int) -> None:
    keys[4 * key], keys[4 * key + 1], keys[4 * key + 2], keys[4 * key + 3] = nw, ne, sw, se


@inline
def _quarters(fields: Any, node: int) -> tuple[Any, Any, Any, Any]:
    first = node * FIELDS
    return fields[first + NW], fields[first + NE], fields[first + SW], fields[first + SE]


@inline
def _nine_squares(fields: Any, stack: Any, start: int, count: int, keys: Any) -> None:
    """Form each node's nine squares. The corners go on the stack; the five others become keys."""
    for item in range(count):
        for quarter in range(4):
            corner = fields[stack[start + item] * FIELDS + quarter]
            stack[start + count + 4 * item + quarter] = corner
            prefetch(fields, corner * FIELDS)
    for item in range(count):
        corners = start + count + 4 * item
        nw, ne = _quarters(fields, stack[corners]), _quarters(fields, stack[corners + 1])
        sw, se = _quarters(fields, stack[corners + 2]), _quarters(fields, stack[corners + 3])
        _put(keys, 5 * item, nw[NE], ne[NW], nw[SE], ne[SW])
        _put(keys, 5 * item + 1, nw[SW], nw[SE], sw[NW], sw[NE])
        _put(keys, 5 * item + 2, nw[SE], ne[SW], sw[NE], se[NW])
        _put(keys, 5 * item + 3, ne[SW], ne[SE], se[NW], se[NE])
        _put(keys, 5 * item + 4, sw[NE], se[NW], sw[SE], se[SW])


@inline
def _four_squares(stack: Any, squares: int, count: int, keys: Any) -> None:
    for item in range(count):
        corners, others = squares + 4 * item, squares + 4 * count + 5 * item
        north, west, middle = stack[others], stack[others + 1], stack[others + 2]
        east, south = stack[others + 3], stack[others + 4]
        _put(keys, 4 * item, stack[corners], north, west, middle)
        _put(keys, 4 * item + 1, north, stack[corners + 1], middle, east)
        _put(keys, 4 * item + 2, west, middle, stack[corners + 2], south)
        _put(keys, 4 * item + 3, middle, east, south, stack[corners + 3])


@inline
def _centres(fields: Any, stack: Any, squares: int, count: int, keys: Any) -> None:
    for item in range(count):
        for quarter in range(4):
            part = fields[stack[squares + item] * FIELDS + quarter]
            keys[4 * item + quarter] = fields[part * FIELDS + SE - quarter]


@inline
def _unknown_squares(fields: Any, stack: Any, frame: Any, batch: int) -> int:
    """Copy to stack[batch] the frame's next distinct squares that lack a result; count them."""
    stamp, squares = frame[_NEED] + STAMP, frame[_START] + frame[_COUNT]
    current, most = fields[stamp], _BATCH if batch < _HIGH_STACK else 1
    count, scanned, total = 0, frame[_SCANNED], frame[_SQUARES]
    while scanned < total and count < most:
        first, unknown = squares + scanned, 0
        scanned = min(scanned + 64, total)
        for item in range(squares + scanned - 1, first - 1, -1):
            unknown = unknown << 1 | (fields[stack[item] * FIELDS + stamp] != current)
        while unknown and count < most:
            square = stack[batch + count] = stack[first + lowest_bit(unknown)]
            unknown &= unknown - 1
            count += fields[square * FIELDS + stamp] != current
            fields[square * FIELDS + stamp] = current  # For now, so that it is taken only once.
        if unknown:
            scanned = first - squares + lowest_bit(unknown)
    for item in range(batch, batch + count):
        fields[stack[item] * FIELDS + stamp] = 0
    frame[_SCANNED] = scanned
    return count


@inline
def _remember(fields: Any, stack: Any, start: int, count: int, kind: int) -> None:
    """Record the results of nodes, which follow those nodes on the stack."""
    for item in range(start, start + count):
        fields[stack[item] * FIELDS + kind] = stack[item + count]
        fields[stack[item] * FIELDS + kind + STAMP] = fields[kind + STAMP]


@inline
def _needed(step: Step, level: int, kind: int, stage: int) -> int:
    if kind == FULL:
        return FULL
    if stage == 0:
        return PARTIAL if step.state[1] < level - 3 else _CENTRE
    return FULL if step.bits[level - 3] else _CENTRE


@inline
def carry_on(
    base_case: Any,
    leaf_level: int,
    step: Step,
    nodes: Table,
    leaves: Table,
    program: Any,
    words: Any,
    work: int,
) -> int:
    """Carry the step on, for about `work` nodes. The empty node holds the current stamps.

    `base_case` takes the last seven arguments of `replace_by_leaves`.
    """
    fields, stack, keys = halves(nodes.records), pointer_to(step.stack), halves(words)
    key_words, level = pointer_to(words), step.state[0]
    while level < len(step.frames):
        step.state[0] = level
        if work <= 0:
            return PAUSED
        if room(nodes) < MAX_KEYS or room(leaves) < MAX_KEYS:
            return NO_ROOM
        frame = row_of(step.frames, level)
        start, count, kind, stage = frame[_START], frame[_COUNT], frame[_KIND], frame[_STAGE]
        squares, need, total = start + count, frame[_NEED], frame[_SQUARES]

        if level == leaf_level + 1:
            for item in range(count):
                stack[squares + item] = stack[start + item]
            span = 1 << leaf_level - 1 if kind == FULL else step.state[2]
            base_case(fields, leaves, program, key_words, words_at(stack, squares), count, span)
            _remember(fields, stack, start, count, kind)
            level, work = level + 1, work - count
            continue

        if stage and need != _CENTRE:
            unknown = _unknown_squares(fields, stack, frame, start + 10 * count)
            if unknown:
                level -= 1
                lower = row_of(step.frames, level)
                lower[_START], lower[_COUNT] = start + 10 * count, unknown
                lower[_KIND], lower[_STAGE] = need, 0
                continue
            for item in range(squares, squares + total):
                stack[item] = fields[stack[item] * FIELDS + need]
        elif stage:
            if level == leaf_level + 2:
                first = words_at(stack, squares)
                base_case(fields, leaves, program, key_words, first, total, np.int64(0))
            else:
                _centres(fields, stack, squares, total, keys)
                _join(nodes, key_words, total, stack, squares)
            frame[_NEED], frame[_SQUARES] = FULL, 0  # They are done; the room is checked again.
            continue

        if stage == 0:
            _nine_squares(fields, stack, start, count, keys)
            existing, joined = 4 * count, 5 * count
        elif stage == 1:
            _four_squares(stack, squares, count, keys)
            existing, joined = 0, 4 * count
        else:
            for item in range(4 * count):
                keys[item] = stack[squares + item]
            existing, joined = 0, count
        _join(nodes, key_words, joined, stack, squares + existing)
        if stage == 2:
            _remember(fields, stack, start, count, kind)
            level, work = level + 1, work - count
        else:
            frame[_STAGE], frame[_NEED] = stage + 1, _needed(step, level, kind, stage)
            frame[_SQUARES], frame[_SCANNED] = existing + joined, 0
    return FINISHED
