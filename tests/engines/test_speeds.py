"""The choice of engine, with made-up engines and a made-up clock."""

import pytest

from lifeapp.engines.kernels import HASHLIFE, TILES
from lifeapp.engines.speeds import SpeedComparison

CHANGE = 0.005


def seconds_to(goal, rates, name=TILES, **kind):
    """`rates` gives each engine's generations a second, from the seconds that it has had."""
    speeds, had, clock, generation = SpeedComparison(**kind), {TILES: 0.0, HASHLIFE: 0.0}, 0.0, 0
    while generation < goal:
        tick = speeds.next_slice
        done = int(rates[name](had[name]) * tick)
        speeds.record(name, done, tick)
        had[name] += tick
        clock, generation = clock + tick, generation + done
        rival = TILES if name == HASHLIFE else HASHLIFE
        if speeds.favours(rival, max(goal - generation, 1)):
            name, clock = rival, clock + CHANGE
            speeds.record_change(name, CHANGE)
    return clock


@pytest.mark.parametrize("seconds", [1, 5, 100])
@pytest.mark.parametrize("first", [TILES, HASHLIFE])
@pytest.mark.parametrize("better", [TILES, HASHLIFE])
def test_the_time_is_near_that_of_the_better_engine(seconds, first, better):
    rates = {TILES: lambda _: 1e3, HASHLIFE: lambda _: 1e3, better: lambda _: 1e5}
    assert seconds_to(seconds * 10**5, rates, first) < 2 * seconds


@pytest.mark.parametrize("on_tiles", [0.15, 0.3, 3])
def test_a_short_jump_of_a_machine_does_not_wait_on_tiles(on_tiles):
    rates = {TILES: lambda _: 1e5, HASHLIFE: lambda had: 1e12 if had > 0.03 else 0}
    assert seconds_to(int(on_tiles * 1e5), rates) < 2 * 0.03


def test_a_soup_is_not_judged_by_its_slow_beginning():
    rates = {TILES: lambda had: 1e4 if had < 0.1 else 1e5, HASHLIFE: lambda _: 1e3}
    on_tiles = 0.1 + (20_000 - 1000) / 1e5
    assert seconds_to(20_000, rates, is_soup=True) < 2 * on_tiles < seconds_to(20_000, rates)


def test_a_large_soup_stays_on_tiles_though_hashlife_beats_its_first_generations():
    rates = {TILES: lambda had: 1.5e3 if had < 0.05 else 1e5, HASHLIFE: lambda _: 2e4}
    on_tiles = 0.05 + 30_000 / 1e5
    assert seconds_to(30_000, rates, tile_count=4096, is_soup=True) < 1.2 * on_tiles


@pytest.mark.parametrize(("warm_up", "allowed"), [(1, 1.5), (2.5, 3), (20, 45)])
def test_hashlife_is_given_time_to_warm_up_for_a_far_goal(warm_up, allowed):
    rates = {TILES: lambda _: 1e4, HASHLIFE: lambda had: 1e12 if had > warm_up else 0}
    assert seconds_to(10**9, rates) < allowed


@pytest.mark.parametrize("lead", [1.5, 2, 3, 7, 30])
def test_a_late_winner_costs_less_than_three_times_its_own_time(lead):
    rates = {TILES: lambda _: 1e4, HASHLIFE: lambda had: 1e12 if had > 5 else 0}
    assert seconds_to(int(5 * lead * 1e4), rates) < 3 * 5


def test_slow_play_stays_on_tiles():
    speeds = SpeedComparison()
    for _ in range(10_000):
        speeds.record(TILES, 1, 0.001)
        assert not speeds.favours(HASHLIFE, 1)
