"""Counting a box of cells: running sums over it and its margins, and then the taps."""

from typing import Any

from lifeapp.engines.jit import inline
from lifeapp.engines.tiles.layout import EVERY_OTHER_CELL, Extent
from lifeapp.engines.tiles.ranges.buffers import BlockBuffers, start_of
from lifeapp.engines.tiles.ranges.counter import (
    ADDED,
    END,
    FIRST,
    INVERTED,
    SCALED,
    STOP,
    SUBTRACTED,
    Counter,
)
from lifeapp.engines.tiles.ranges.lanes import (
    CHUNK,
    Lanes,
    last_lane,
    load_lanes,
    running_count,
    running_total,
    spread,
    store_lanes,
    within,
)
from lifeapp.engines.vectors import pointer_to, row_of


@inline
def count(counter: Counter, buffers: BlockBuffers, box: Extent, read: Extent, phase: int) -> None:
    """Fill `next_live` for `box` from the cells in `read`, which is that with its margins."""
    if counter.sum_size == 1:
        _count(counter, buffers, box, read, phase, pointer_to(buffers.bytes))
    elif counter.sum_size == 2:
        _count(counter, buffers, box, read, phase, pointer_to(buffers.shorts))
    else:
        _count(counter, buffers, box, read, phase, pointer_to(buffers.longs))


@inline
def _count(
    counter: Counter, buffers: BlockBuffers, box: Extent, read: Extent, phase: int, sums: Any
) -> None:
    # The first row's sums read a row above it, whose values do not matter.
    first, pitch = counter.pitch + CHUNK, counter.pitch
    width, height = read.right - read.left, read.bottom - read.top
    if counter.sums_across == 1 and not len(counter.layers) and len(counter.steps_down):
        _sum_live_cells(counter, buffers, read, sums, first)
        done = 1
    else:
        _sum_across(counter, buffers, read, sums, first)
        done = 0
    for index in range(done, len(counter.steps_down)):
        step = counter.steps_down[index]
        for y in range(height):
            for at in range(first + y * pitch, first + y * pitch + width, CHUNK):
                store_lanes(sums, at, load_lanes(sums, at) + load_lanes(sums, at - step))
    if counter.is_square:
        _decide_by_corners(counter, buffers, box, sums, first)
        return
    for form in range(len(counter.groups)):
        _decide(counter, buffers, box, form, phase, sums, first)


@inline
def _sum_live_cells(
    counter: Counter, buffers: BlockBuffers, read: Extent, sums: Any, first: int
) -> None:
    """The usual case, in one pass: live cells, summed across and then downwards."""
    cells, length, step = pointer_to(buffers.cells), buffers.cells.shape[2], counter.steps_down[0]
    start, strips = start_of(buffers.cells, read), -((read.left - read.right) // CHUNK)
    for y in range(read.bottom - read.top):
        before = spread(sums, 0, 0)
        for strip in range(strips):
            at, word = first + y * counter.pitch + CHUNK * strip, cells[start + strip * length + y]
            totals = before
            if word:
                totals += running_count(sums, word)
                before = last_lane(totals)
            store_lanes(sums, at, totals + load_lanes(sums, at - step))


@inline
def _sum_across(
    counter: Counter, buffers: BlockBuffers, read: Extent, sums: Any, first: int
) -> None:
    length, values = buffers.cells.shape[2], pointer_to(counter.values)
    start, strips = start_of(buffers.cells, read), -((read.left - read.right) // CHUNK)
    for y in range(read.bottom - read.top):
        row = first + y * counter.pitch
        for strip in range(strips):
            lanes = spread(sums, 0, 0)
            for layer in range(len(counter.values)):
                word = row_of(buffers.cells, layer)[start + strip * length + y]
                lanes += spread(sums, word, values[layer])
            store_lanes(sums, row + CHUNK * strip, lanes)
        for _ in range(counter.sums_across):
            lanes = spread(sums, 0, 0)
            for at in range(row, row + CHUNK * strips, CHUNK):
                lanes = last_lane(lanes) + running_total(load_lanes(sums, at))
                store_lanes(sums, at, lanes)


@inline
def _decide_by_corners(
    counter: Counter, buffers: BlockBuffers, box: Extent, sums: Any, first: int
) -> None:
    """`_decide` for the usual rule, without its inner loops."""
    born, survives = row_of(buffers.next_live, 0), row_of(buffers.next_live, 1)
    start, length = start_of(buffers.next_live, box), buffers.next_live.shape[2]
    taps, limits = pointer_to(counter.taps), pointer_to(counter.limits)
    north_west, south_east, north_east, south_west = taps[0], taps[2], taps[4], taps[6]
    least_born, more_born, least_kept, more_kept = limits[0], limits[1], limits[2], limits[3]
    for y in range(box.bottom - box.top):
        at, index = first + y * counter.pitch, start + y
        stop = at + box.right - box.left
        while at < stop:
            totals = load_lanes(sums, at + north_west) + load_lanes(sums, at + south_east)
            totals -= load_lanes(sums, at + north_east) + load_lanes(sums, at + south_west)
            born[index] = within(totals, least_born, more_born)
            survives[index] = within(totals, least_kept, more_kept)
            at, index = at + CHUNK, index + length


@inline
def _decide(
    counter: Counter,
    buffers: BlockBuffers,
    box: Extent,
    form: int,
    phase: int,
    sums: Any,
    first: int,
) -> None:
    """The second form overwrites the results for the triangles that point up."""
    born, survives = row_of(buffers.next_live, 0), row_of(buffers.next_live, 1)
    start, length = start_of(buffers.next_live, box), buffers.next_live.shape[2]
    taps, limits = pointer_to(counter.taps), pointer_to(counter.limits)
    group = row_of(counter.groups, form)
    ends = group[ADDED], group[SUBTRACTED], group[SCALED], group[END]
    birth, survival = _outcome(counter, 2 * phase), _outcome(counter, 2 * phase + 1)
    for y in range(box.bottom - box.top):
        kept = EVERY_OTHER_CELL << (box.left + box.top + y & 1) if form else 0
        for strip in range(-((box.left - box.right) // CHUNK)):
            totals = _totals(taps, ends, sums, first + y * counter.pitch + CHUNK * strip)
            index = start + strip * length + y
            born[index] = born[index] & kept | _lives(totals, limits, birth) & ~kept
            survives[index] = survives[index] & kept | _lives(totals, limits, survival) & ~kept


@inline
def _outcome(counter: Counter, index: int) -> tuple[int, int, int]:
    outcome = row_of(counter.outcomes, index)
    return outcome[FIRST], outcome[STOP], outcome[INVERTED]


@inline
def _totals(taps: Any, ends: tuple[int, int, int, int], sums: Any, at: int) -> Lanes:
    totals = spread(sums, 0, 0)
    for tap in range(ends[ADDED], ends[SUBTRACTED]):
        totals += load_lanes(sums, at + taps[2 * tap])
    for tap in range(ends[SUBTRACTED], ends[SCALED]):
        totals -= load_lanes(sums, at + taps[2 * tap])
    for tap in range(ends[SCALED], ends[END]):
        totals += load_lanes(sums, at + taps[2 * tap]) * taps[2 * tap + 1]
    return totals


@inline
def _lives(totals: Lanes, limits: Any, outcome: tuple[int, int, int]) -> int:
    lives = outcome[INVERTED]
    for index in range(outcome[FIRST], outcome[STOP]):
        lives ^= within(totals, limits[2 * index], limits[2 * index + 1])
    return lives
