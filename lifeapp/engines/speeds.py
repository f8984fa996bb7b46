"""Which of `tiles` and `hashlife` should run, judged only by times that were measured.

The speed of `tiles` shows within milliseconds and changes slowly. `hashlife` may be slower for
a while and then a million times faster, and nothing shows when. So it has an allowance: it
may fall behind `tiles` by a share of the time spent and of the time that the rest would take
there. Then `tiles` runs until the allowance has grown again. While `hashlife` leads, `tiles` is
timed now and then, since a pattern that settles becomes cheap for it.
"""

from lifeapp.engines.engine import SLICE
from lifeapp.engines.kernels import HASHLIFE, TILES

#: The share of the time spent, and of the predicted time, that hashlife may lose.
_PAST_SHARE, _FUTURE_SHARE = 0.15, 0.4
#: _FUTURE_SHARE for a fresh soup, which takes a tenth of what its first generations predict.
_SOUP_SHARE = 0.015
#: The most seconds of allowance that each of the two shares can give.
_MOST_ALLOWANCE = 3.0
#: In place of those shares, hashlife may lose half the time spent, up to this share of the rest.
_REMAINING_SHARE = 0.6
#: A request that tiles meets within so many seconds is no reason to change engine.
_NO_HURRY = 0.004
#: Seconds of work over which the speed of tiles is averaged, and the least that is trusted.
_AVERAGING, _SAMPLE = 0.03, 0.003
#: Seconds of allowance that make a first trial of hashlife worth while, beside the cost of moving.
_SHORTEST_TRIAL = 0.005
#: Seconds of work, done and still wanted, for which it pays to load hashlife's kernels.
_WORTH_LOADING = 0.25
#: Seconds on hashlife before tiles is first timed, and the share of the time that loading may take.
_FIRST_CHECK, _CHECK_SHARE = 0.25, 0.05
#: The time to list one tile, load it into an engine and read it out again.
_SECONDS_PER_TILE = 15e-6
#: While hashlife is this many times faster than tiles last was, tiles is not timed again.
_CLEAR_LEAD = 20
#: Counts are capped at this, so that they fit a float.
_VERY_MANY = 10**100


class SpeedComparison:
    def __init__(self, tile_count: int = 0, *, is_soup: bool = False) -> None:
        self._future_share = _SOUP_SHARE if is_soup else _FUTURE_SHARE
        self._elapsed = self._last_progress = 0.0
        #: Seconds by which hashlife has fallen behind.
        self._lag = 0.0
        moving = _SECONDS_PER_TILE * min(tile_count, _VERY_MANY)
        self._trial = min(_SHORTEST_TRIAL + 3 * moving, _MOST_ALLOWANCE / 2)
        #: The recent work of tiles: zero if it is disqualified, or has not been timed.
        self._generations = self._seconds = 0.0
        #: The factor by which the population has grown since tiles was timed.
        self._growth = 1.0
        self._next_check = _FIRST_CHECK
        # A soup's first generations can be fifty times slower on tiles than the rest.
        self._hashlife_barred_until = self._trial if is_soup else 0.0
        self._is_behind = False

    def record(self, name: str, generations: int, seconds: float, growth: float = 1) -> None:
        """`growth` is the population over what it was when that engine took the pattern."""
        self._elapsed += seconds
        self._growth = max(growth, 1)
        if name == TILES:
            if _PAST_SHARE * self._elapsed > _MOST_ALLOWANCE:
                self._lag = max(0.0, self._lag - _PAST_SHARE * seconds)
            weight = _AVERAGING / (_AVERAGING + seconds)
            self._generations = self._generations * weight + min(generations, _VERY_MANY)
            self._seconds = self._seconds * weight + seconds
        elif self._generations:
            saved = self.time_on_tiles(generations)
            self._lag = max(0.0, self._lag + seconds - saved)
            if saved > _CLEAR_LEAD * (self._elapsed - self._last_progress):
                self._next_check = self._later
        if generations:
            self._last_progress = self._elapsed

    def record_change(self, name: str, seconds: float) -> None:
        """Note an attempt to change engine, which took `seconds` and left `name` running."""
        self._elapsed += seconds
        self._lag += seconds
        self._next_check = self._later
        if self._is_behind:
            self._trial = min(max(2 * self._trial, 8 * seconds), _MOST_ALLOWANCE / 2)
        if name == TILES or self._is_behind:
            self._generations = self._seconds = 0.0
        self._is_behind = False

    def disqualify(self, name: str) -> None:
        """Avoid an engine for a while, because it ran out of memory or refused the pattern."""
        self._generations = self._seconds = 0.0
        if name == HASHLIFE:
            self._hashlife_barred_until = self._later
        else:
            self._next_check = self._later

    def favours(self, other: str, wanted: int) -> bool:
        """Whether the engine that is not running should be given the generations still wanted."""
        if other == TILES:
            self._is_behind = bool(self._generations) and self._allowance(wanted) < 0
            return self._is_behind or self._elapsed > self._next_check
        return (
            self._seconds > _SAMPLE
            and self._elapsed > self._hashlife_barred_until
            and self.time_on_tiles(wanted) > _NO_HURRY
            and self._allowance(wanted) > self._trial
        )

    def is_worth_loading(self, wanted: int) -> bool:
        """Whether to wait for hashlife's kernels. Many short requests count as one long one."""
        return self._elapsed + self.time_on_tiles(wanted) >= _WORTH_LOADING

    def can_afford(self, tile_count: int) -> bool:
        """Whether a pattern of that size is worth moving to tiles."""
        return self._is_behind or tile_count < _CHECK_SHARE * self._elapsed / _SECONDS_PER_TILE

    @property
    def next_slice(self) -> float:
        """Seconds until the choice is made again. A short job needs it early."""
        return min(2 * _SAMPLE + self._elapsed / 4, SLICE)

    @property
    def _later(self) -> float:
        return 2 * self._elapsed + _FIRST_CHECK

    def _allowance(self, wanted: int) -> float:
        remaining = self.time_on_tiles(wanted)
        shares = _PAST_SHARE * self._elapsed, self._future_share * remaining
        usual = sum(min(share, _MOST_ALLOWANCE) for share in shares)
        return max(usual, min(self._elapsed / 2, _REMAINING_SHARE * remaining)) - self._lag

    def time_on_tiles(self, generations: int) -> float:
        each = self._growth * self._seconds / max(self._generations, 1)
        return min(generations, _VERY_MANY) * each
