"""Writing the next generation of eight rows, with what becomes of fading cells and of marks."""

from lifeapp.engines import history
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
def _has_marks(pool: TilePool) -> bool:
    """History has three planes. Two states have one, and fading cells at least four."""
    return len(pool.rows) == 2 * history.PLANES


@inline
def live_plane_of(pool: TilePool) -> int:
    """The plane of the cells that count as neighbours."""
    return 0 if _has_marks(pool) else len(pool.rows) // 2 - 1


@inline
def put_lives(pool: TilePool, states: int, place: int, lives: Rows) -> Rows:
    """Like `put_rows`, for all planes, given where the rule's counts give life."""
    if _has_marks(pool):
        return _mark(pool, place, lives)
    return put_rows(pool, 0, place, lives) if states == 2 else _fade(pool, states, place, lives)


@inline
def _mark(pool: TilePool, place: int, lives: Rows) -> Rows:
    first, twos, fours = (
        get_rows(pool, 0, place),
        get_rows(pool, 1, place),
        get_rows(pool, 2, place),
    )
    twos, fours = history.marks_after(first, lives, first | lives, first & lives, twos, fours)
    changed = put_rows(pool, 1, place, twos) | put_rows(pool, 2, place, fours)
    return changed | put_rows(pool, 0, place, lives)


@inline
def _fade(pool: TilePool, states: int, place: int, lives: Rows) -> Rows:
    """A dying cell cannot live, and the others that do not live get one older."""
    live_plane = live_plane_of(pool)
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
