"""The collisions to try, as arrays with one collision in each row."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from lifeapp.analysis.collisions import CONTACT, catalogue
from lifeapp.core.grid import SQUARE
from lifeapp.engines.light.board import Board, Points
from lifeapp.engines.light.logic import logic_of
from lifeapp.rules import LIFE
from lifeapp.search.syntheses.gliders import CELLS, PERIOD, Gliders, cells_of

#: Gliders that head the same way can only touch within these differences of lane and delay.
_NEAR_LANES, _NEAR_DELAYS = 10, 30


def every_glider(lanes: range, delays: range) -> Gliders:
    return np.stack(np.meshgrid(range(4), lanes, delays, indexing="ij"), axis=3).reshape(-1, 3)


def joined(first: Gliders, second: Gliders) -> Gliders:
    """Row by row, the gliders of both. Either may be a single collision, for all rows."""
    count = max(len(first), len(second))
    parts = [np.broadcast_to(each, (count, *each.shape[1:])) for each in (first, second)]
    return np.concatenate(parts, axis=1)


def can_fly(collisions: Gliders) -> NDArray[np.bool_]:
    """Whether each collision's gliders keep clear of those that fly alongside."""
    clear = np.ones(len(collisions), bool)
    for first, second in combinations(collisions.transpose(1, 0, 2), 2):
        turns, lanes, delays = (second - first).T
        near = (turns == 0) & (abs(lanes) <= _NEAR_LANES) & (abs(delays) <= _NEAR_DELAYS)
        places = first[near, 2] % PERIOD, lanes[near] + _NEAR_LANES, delays[near] + _NEAR_DELAYS
        clear[near] &= _fly_together()[places]
    return clear


@cache
def _fly_together() -> NDArray[np.bool_]:
    logic = logic_of(LIFE)
    assert logic
    table = np.zeros((PERIOD, 2 * _NEAR_LANES + 1, 2 * _NEAR_DELAYS + 1), bool)
    for phase, lane, delay in np.ndindex(table.shape):
        pair = np.array([(0, 0, phase), (0, lane - _NEAR_LANES, phase + delay - _NEAR_DELAYS)])
        board = Board.of(cells_of(pair), 2 * PERIOD)
        bits = board.bits
        for _ in range(PERIOD):
            bits = logic.step(bits, board.stride, 0)
        is_whole = board.bits.bit_count() == 2 * CELLS
        table[phase, lane, delay] = is_whole and bits == board.bits << board.stride + 1
    return table


@cache
def pairs() -> Gliders:
    """The 71 collisions of two gliders. Each makes contact at the origin, at generation 0."""
    found = []
    for collision in catalogue():
        meeting = [each.after(CONTACT) for each in collision.gliders]
        cells = [each.shape + np.array([each.x, each.y]) for each in meeting]
        found.append(gliders_at(np.concatenate(cells) - np.concatenate(cells).sum(0) // 10))
    return np.array(found)


def gliders_at(points: Points) -> Gliders:
    """The gliders whose cells these are, five after five."""
    cells = points.reshape(-1, CELLS, 2)
    found = np.zeros((len(cells), 3), np.int64)
    for turns, phase in product(range(4), range(PERIOD)):
        model = cells_of(np.array([turns, 0, -phase]))
        matches = (_shape(cells) == _shape(model[None])).all(axis=1)
        x, y = (cells[matches].min(axis=1) - model.min(axis=0)).T
        for _ in range(turns):
            x, y = y, -x
        found[matches] = np.stack([np.full_like(x, turns), x - y, -phase - PERIOD * y], axis=1)
    return found


def _shape(cells: Points) -> NDArray[np.int64]:
    return np.sort((cells - cells.min(axis=1, keepdims=True)) @ (1, 3), axis=1)


def turned(collisions: Gliders, matrix: Points) -> Gliders:
    return gliders_at(cells_of(collisions) @ matrix).reshape(collisions.shape)


def shifted(collisions: Gliders, shifts: Points) -> Gliders:
    """Each collision moved by its own (x, y)."""
    turns, lanes, delays = collisions.transpose(2, 0, 1)
    x, y = shifts.T[:, :, None]
    across, down = np.choose(turns, [x, y, -x, -y]), np.choose(turns, [y, -x, -y, x])
    return np.stack([turns, lanes + across - down, delays - PERIOD * down], axis=2)


def triples() -> Iterator[Gliders]:
    """Every pair with every third glider that arrives nearby, up to 160 generations later."""
    for pair, first in product(pairs(), range(-24, 160, 46)):
        thirds = every_glider(range(-22, 23), range(first, first + 46))
        yield joined(pair[None], thirds[:, None])


def mirrored_pairs() -> Iterator[Gliders]:
    """Every pair beside its own image, by a half turn or in a mirror."""
    steps = np.arange(-30, 31)[:, None]
    images = [
        (((-1, 0), (0, -1)), np.array(list(product(range(-22, 23), repeat=2)))),
        (((-1, 0), (0, 1)), steps * (1, 0)),
        (((1, 0), (0, -1)), steps * (0, 1)),
        (((0, 1), (1, 0)), steps * (1, -1)),
        (((0, -1), (-1, 0)), steps * (1, 1)),
    ]
    for pair, (matrix, shifts) in product(pairs(), images):
        copies = np.repeat(pair[None], len(shifts), axis=0)
        yield joined(copies, shifted(turned(copies, np.array(matrix)), shifts))


def random_fours(random: np.random.Generator, count: int) -> Gliders:
    """A pair, and two more gliders that arrive close by and soon after."""
    others = random.integers((0, -10, -12), (4, 11, 36), (count, 2, 3))
    return joined(random.choice(pairs(), count), others)


def random_double_pairs(random: np.random.Generator, count: int) -> Gliders:
    """Two pairs that collide close to each other."""
    second = shifted(random.choice(_pairs_every_way(), count), random.integers(-11, 12, (count, 2)))
    second[:, :, 2] += random.integers(0, 32, (count, 1))
    return joined(random.choice(pairs(), count), second)


@cache
def _pairs_every_way() -> Gliders:
    return np.concatenate([turned(pairs(), np.reshape(each, (2, 2))) for each in SQUARE.symmetries])
