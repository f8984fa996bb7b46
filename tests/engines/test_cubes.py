import tracemalloc
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeapp import engines
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError, RuleError
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MEGABYTE
from lifeapp.core.raster import Viewport, rasterise
from lifeapp.rules import LIFE, parse_rule
from tests import pictures
from tests.engines.dense_cubes import NEIGHBOURS, as_cells, random_cube, spelling, stepped
from tests.engines.running import advanced, after, loaded, soup

BAYS = parse_rule("3D5..7/6")
BUSY = parse_rule("3D4..7/5")
#: In BAYS, two layers of a flat pattern behave as it does in Life.
GLIDER = [(x, y, z) for (x, y, _), _ in pictures.cells(pictures.GLIDER).states() for z in (0, 1)]
CORNERS = [(0, 0, 0), (-3, -4, -2), (60, 13, 12), (2**62, -(10**30), 10**40)]


def cubes(places):
    return Cells.of(dict.fromkeys(places, 1))


@given(
    data=st.data(),
    suffix=st.sampled_from(list(NEIGHBOURS)),
    side=st.sampled_from([3, 4, 8, 9, 15, 16, 17, 33, 63, 64, 65]),
    density=st.sampled_from([0.01, 0.3, 0.6, 0.95]),
)
def test_any_rule_in_a_wrapping_cube_matches_a_plain_count(data, suffix, side, density):
    most = len(NEIGHBOURS[suffix])
    survival, birth = (data.draw(st.sets(st.integers(least, most))) for least in (0, 1))
    rule = parse_rule(f"{spelling(survival, birth, suffix)}:T{side}")
    live = random_cube(side, density)
    expected = as_cells(stepped(live, 4, survival, birth, suffix))
    assert after("cubes", as_cells(live), 4, rule) == expected


@pytest.mark.parametrize("count", range(1, 27))
def test_every_count_is_told_from_the_others(count):
    live = random_cube(12, count / 27)
    rule = parse_rule(f"{spelling([count - 1], [count])}:T12")
    expected = as_cells(stepped(live, 1, [count - 1], [count]))
    assert expected
    assert after("cubes", as_cells(live), 1, rule) == expected


@pytest.mark.parametrize("suffix", NEIGHBOURS)
def test_growth_into_endless_space_matches_a_plain_count(suffix):
    live = np.pad(random_cube(4), 19)
    expected = as_cells(stepped(live, 18, [0, 2, 3], [1, 3], suffix))
    rule = parse_rule(spelling([0, 2, 3], [1, 3], suffix))
    assert after("cubes", as_cells(live), 18, rule) == expected


@pytest.mark.parametrize("side", [33, 70])
def test_a_soup_matches_while_it_falls_asleep(side):
    live = random_cube(side, 0.2)
    engine = loaded("cubes", as_cells(live), parse_rule(f"{BAYS}:T{side}"))
    for generations in (1, 2, 40, 61):
        live = stepped(live, generations, [5, 6, 7], [6])
        assert advanced(engine, generations).cells() == as_cells(live)
    assert engine.population == live.sum() > 0


@pytest.mark.parametrize("corner", CORNERS)
def test_it_matches_the_definition_wherever_the_cells_lie(corner):
    start = as_cells(random_cube(6), corner)
    plain, engine = loaded("cells", start, BUSY), loaded("cubes", start, BUSY)
    for generations in (1, 1, 3):
        advanced(plain, generations), advanced(engine, generations)
        for shift, dz in product((0, 2, 70), (0, 4, 10**30)):
            x, y = ((edge >> shift) - 3 for edge in corner[:2])
            view = Viewport(x, y, 12, 12, shift, corner[2] + dz)
            assert np.array_equal(engine.raster(view), rasterise(plain.cells(), view))
        assert (engine.population, engine.bounds) == (plain.population, plain.bounds)
        assert engine.cells() == plain.cells()


def test_gliders_fly_apart_in_every_direction_in_little_memory():
    def fleet(distance):
        return cubes(
            tuple(np.roll([sx * (x + distance), sy * (y + distance), z], turn).tolist())
            for x, y, z in GLIDER
            for sx, sy, turn in product((1, -1), (1, -1), range(3))
        )

    engine = loaded("cubes", fleet(10), BAYS, memory_budget=2 * MEGABYTE)
    assert advanced(engine, 4 * 3000).cells() == fleet(3010)


def test_a_glider_comes_round_the_cube():
    assert after("cubes", cubes(GLIDER), 4 * 70, parse_rule(f"{BAYS}:T70")) == cubes(GLIDER)


def test_memory_is_given_back_when_cells_die():
    engine = engines.create("cubes")
    dust = list(product(range(100, 800, 64), range(100, 300, 16), range(100, 300, 16)))
    start = cubes(GLIDER + dust)
    tracemalloc.start()
    engine.load(start, BAYS)
    crowded = tracemalloc.get_traced_memory()[0]
    advanced(engine, 4000)
    remaining = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert remaining < crowded / 10


def test_what_repeats_goes_any_distance_at_once():
    blinker = cubes(product((-1, 0, 1), (0,), (-1, 0)))
    engine = loaded("cubes", blinker, BAYS)
    assert advanced(engine, 10**40 + 1).cells() == cubes(product((0,), (-1, 0, 1), (-1, 0)))
    assert advanced(engine, 10**40 + 1).cells() == blinker
    engine.load(Cells(), BAYS)
    assert (advanced(engine, 10**30).population, engine.bounds) == (0, None)


def test_a_long_step_is_done_in_pieces_with_the_present_intact():
    places = list(product(range(8, 700, 64), range(8, 200, 16), range(8, 200, 16)))
    engine = loaded("cubes", cubes(places), parse_rule("3D/1F"))
    assert engine.advance(1, seconds=0) == 0
    assert (engine.generation, engine.population) == (0, len(places))
    assert advanced(engine, 1).population == 6 * len(places)


def test_an_explosion_stops_at_the_budget_with_the_pattern_intact():
    rule, start = parse_rule("3D0..26/1..26"), cubes([(0, 0, 0)])
    engine = loaded("cubes", start, rule, memory_budget=MEGABYTE)
    for _ in range(2):
        with pytest.raises(LimitError, match="memory budget of 1 MB"):
            advanced(engine, 1000)
    assert engine.generation > 16
    assert engine.population == (2 * engine.generation + 1) ** 3
    engine.memory_budget = DEFAULT_MEMORY_BUDGET
    assert advanced(engine, 20).population == (2 * engine.generation + 1) ** 3


@pytest.mark.parametrize(
    ("cells", "rule", "error"),
    [
        (soup(5, 5), LIFE, RuleError),
        (cubes([(0, 0, 0), (0, 0, 2**70)]), BAYS, LimitError),
        (cubes((0, 0, 16 * z) for z in range(200)), BAYS, LimitError),
    ],
)
def test_a_refusal_keeps_the_old_contents(cells, rule, error):
    engine = loaded("cubes", cubes(GLIDER), BAYS, memory_budget=MEGABYTE)
    with pytest.raises(error):
        engine.load(cells, rule)
    assert advanced(engine, 4).cells() == cubes(GLIDER).moved(1, 1)


def test_auto_picks_it_for_three_dimensions_only():
    engine = loaded("auto", cubes(GLIDER), BAYS)
    assert advanced(engine, 4000).cells() == cubes(GLIDER).moved(1000, 1000)
    assert engine.name == "cubes"
    engine.load(soup(50, 50), LIFE)
    assert advanced(engine, 100).name != "cubes"


@pytest.mark.parametrize(
    ("rule", "choices"),
    [("3D4,5/5History", "“auto”."), ("B3/S23", "“auto” or “tiles” or “hashlife”.")],
)
def test_a_refusal_names_the_engines_that_run_the_rule(rule, choices):
    with pytest.raises(RuleError) as refusal:
        loaded("cubes", cubes([(0, 0, 0)]), parse_rule(rule))
    assert str(refusal.value) == f"The cubes engine cannot run {rule}. Choose the engine {choices}"
