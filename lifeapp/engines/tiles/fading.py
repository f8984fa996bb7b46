"""Writing the next generation of eight rows, and how cells fade in Generations rules."""

from lifeapp.engines.jit import inline
from lifeapp.engines.tiles.pool import PHASE, TilePool
from lifeapp.engines.vectors import Rows, load, repeated, row_of, store


@inline
def get_rows(pool: TilePool, plane: int, place: int) -> Rows:
    return load(row_of(pool.rows, 2 * plane + pool.counters[PHASE]), place)


@inline
def put_rows(pool: TilePool, plane: int, place: int, rows: Rows) -> Rows:
    """Write eight rows of the next generation, and return how they differ from two before."""
    target = row_of(pool.rows, 2 * plane + 1 - pool.counters[PHASE])
    changed = rows ^ load(target, place)
    store(target, place, rows)
    return changed


@inline
def fade(pool: TilePool, states: int, place: int, lives: Rows) -> Rows:
    """Like `put_rows`: a dying cell cannot live, and the others that do not live get one older."""
    live_plane = len(pool.rows) // 2 - 1
    occupied = get_rows(pool, 0, place)
    lives &= ~occupied | get_rows(pool, live_plane, place)
    younger = repeated(0)
    for plane in range(1, live_plane):
        younger |= get_rows(pool, plane, place) ^ repeated(-(states - 1 >> plane - 1 & 1))
    carry = dying = occupied & younger & ~lives
    changed = put_rows(pool, 0, place, lives | dying) | put_rows(pool, live_plane, place, lives)
    for plane in range(1, live_plane):
        bit = get_rows(pool, plane, place)
        changed |= put_rows(pool, plane, place, (bit ^ carry) & dying | lives)
        carry, lives = carry & bit, repeated(0)
    return changed
