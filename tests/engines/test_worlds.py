"""Every flat family of rules on the kernels, across the seams of tiles and the edges of grids."""

import random
from itertools import product

import numpy as np
import pytest

from lifeapp import engines
from lifeapp.core.arrays import from_array
from lifeapp.core.cells import Cells, Layer
from lifeapp.core.errors import LimitError, RuleError
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MEGABYTE
from lifeapp.core.neighbourhood import OF_TRIANGLES
from lifeapp.core.raster import Viewport, rasterise
from lifeapp.core.rect import Rect
from lifeapp.rules import parse_rule
from tests import golly, pictures
from tests.engines.running import advanced, after, loaded
from tests.rules.sampling import FAMILIES, digits, spellings

GLIDER = pictures.cells(pictures.GLIDER)
TWO_STATE = [family for family in FAMILIES if "generations" not in family]
SMALL_GRIDS = [
    *("P1,1", "T1,1", "T1,4", "T2,2", "T2+1,3", "T3,2-1", "K1*,1", "K2*+1,2", "K3,2*+1"),
    *("C1,1", "C2,3", "S1", "S2", "P5,4", "T5-2,4", "K5*,4", "C5,4", "S5", "T4,0", "P0,3"),
]
#: Several tiles each way. A side of 128 starts on a tile's corner, and one of 96 ends on one.
LARGE_GRIDS = [
    *("P130,129", "T128,128", "T96,70", "T150+61,70", "T70,150-67", "K131*,70", "K70,131*"),
    *("K120*+1,67", "K67,140*+1", "C127,131", "S130", "T0,70", "T70,0", "P0,70", "P70,0"),
]


def soup(rule, rect, seed=1):
    """Cells in many states, wherever the rule allows them."""
    choices = [0, 0, 0, 0, 1, 1, 1, rule.states // 2, min(rule.states - 1, 20)]
    states = np.random.RandomState(seed).choice(choices, (rect.height, rect.width))
    layers = {Layer(0, s): from_array(states == s, rect.x, rect.y) for s in set(choices) - {0}}
    return Cells(layers).cropped(rule.area or rect)


def check(name, rule, start, steps=(1, 2, 1), generation=0):
    plain, engine = engines.create("cells"), engines.create(name)
    plain.load(start, rule, generation)
    engine.load(start, rule, generation)
    for step in steps:
        assert advanced(engine, step).cells() == advanced(plain, step).cells(), str(rule)
        assert (engine.population, engine.bounds) == (plain.population, plain.bounds)


def check_with_golly(name, rule, start, steps):
    engine = loaded(name, start, rule)
    for step in steps:
        advanced(engine, step)
    algorithm = "Generations" if rule.states > 2 else "QuickLife"
    expected = golly.run(start, sum(steps), rule, algorithm)
    assert golly.at_origin(engine.cells()) == expected, str(rule)
    assert engine.name != "cells" or not expected  # What dies at once is too tiny a job.


@pytest.mark.parametrize(
    ("name", "family"),
    [*product(("tiles", "auto"), FAMILIES), *product(["hashlife"], TWO_STATE)],
)
def test_random_rules_match(name, family):
    first, second = map(parse_rule, spellings(family, 2))
    check(name, first, soup(first, Rect(-70, -4, 9, 8)), generation=1)
    check_with_golly(name, second, soup(second, Rect(-40, -50, 70, 70)), (1, 1, 37, 3, 50, 1))


@pytest.mark.parametrize("grid", SMALL_GRIDS)
def test_small_grids_match(grid):
    chance = random.Random(grid)
    for seed, family in enumerate(("map", "strobing", "generations-map", "wolfram")):
        rule = parse_rule(f"{FAMILIES[family](chance)}:{grid}")
        check("tiles", rule, soup(rule, Rect(-3, -3, 6, 6), seed), steps=(1, 1, 4))


@pytest.mark.parametrize("grid", LARGE_GRIDS)
def test_large_grids_match(grid):
    """Life leaves gliders, which must wake what sleeps across an edge."""
    chance = random.Random(grid)
    is_tube = grid in ("T0,70", "T70,0")  # bgolly 3.3 hangs on one after 500 generations.
    for spelling, steps in (
        ("B3/S23", (1, 300 if is_tube else 1500)),
        (FAMILIES["map"](chance), (9, 2)),
        (FAMILIES["generations-map"](chance), (7,)),
    ):
        rule = parse_rule(f"{spelling}:{grid}")
        start = soup(rule, Rect(-75, -75, 150, 150))
        check_with_golly("tiles", rule, start, steps)


@pytest.mark.parametrize("grid", ["T{0},{0}", "T{0}+99,{0}", "K{0}*+1,{0}", "C{0},{0}", "S{0}"])
@pytest.mark.parametrize("side", [112, 2_000_000_000])
def test_gliders_match_as_they_cross_into_empty_space(grid, side):
    rule = parse_rule(f"B3/S23:{grid.format(side)}")
    edge = side // 2 - 4
    start = GLIDER.moved(edge, -20) | GLIDER.moved(17, edge) | GLIDER.moved(edge, edge)
    check("tiles", rule, start, steps=(9, 31))


@pytest.mark.parametrize("neighbourhood", OF_TRIANGLES, ids=lambda each: each.suffix)
@pytest.mark.parametrize("grid", ["", ":P7,5", ":T2,2", ":T114,4", ":T6+1,5", ":T5,8-3", ":T4,0"])
def test_triangles_match(neighbourhood, grid):
    chance, most = random.Random(neighbourhood.name + grid), min(neighbourhood.size, 9)
    birth, survival = digits(chance, 1, most) or "2", digits(chance, 0, most)
    rule = parse_rule(f"B{birth}/S{survival}{neighbourhood.suffix}{grid}")
    start = soup(rule, Rect(-60, -3, 7, 6)) | soup(rule, Rect(-3, -3, 6, 6))
    check("tiles", rule, start | soup(rule, Rect(45, -3, 14, 5)))


@pytest.mark.parametrize("spelling", ["W45", "W73:T9,0", "W135", "W225:T2,0", "W255", "W1"])
@pytest.mark.parametrize("y", [0, 1, 59, 126, 10**30 + 1])
def test_odd_wolfram_rules_match(spelling, y):
    rule = parse_rule(spelling)
    check("tiles", rule, soup(rule, Rect(-4, y, 9, 1)), steps=(1, 2, 5))


@pytest.mark.parametrize("states", [3, 4, 5, 6, 9, 10, 129, 130, 255, 256])
def test_cells_in_every_state_match(states):
    rule = parse_rule(f"/2/{states}")
    start = Cells.of({(2 * state - 300, -(10**30), 0): state for state in range(1, states)})
    check("tiles", rule, start, steps=(1, 2))


@pytest.mark.parametrize("shift", [0, 1, 3, 7])
@pytest.mark.parametrize("spelling", ["345/2/4", "23/34/256:K150*,90"])
def test_pictures_match(spelling, shift):
    rule = parse_rule(spelling)
    engine = advanced(loaded("tiles", soup(rule, Rect(-90, -70, 170, 140)), rule), 41)
    view = Viewport(-70, -50, 190, 130, shift)
    assert np.array_equal(engine.raster(view), rasterise(engine.cells(), view))


def test_a_glider_comes_round_a_torus():
    rule = parse_rule("B3/S23:T300,200")
    assert after("tiles", GLIDER, 4 * 600 * 50, rule) == GLIDER


def test_a_settled_grid_goes_any_distance_at_once():
    rule = parse_rule("B3/S23:T20,20")
    start = pictures.cells(pictures.BLINKER, 0, 9)
    assert after("tiles", start, 10**40 + 1, rule) == after("cells", start, 1, rule)


@pytest.mark.parametrize("spelling", ["/2/3", "B2/S:T100000,200"])
def test_growth_stops_at_the_budget_with_the_pattern_intact(spelling):
    rule = parse_rule(spelling)
    start = soup(rule, Rect(0, 0, 30, 30))
    engine = loaded("tiles", start, rule, memory_budget=MEGABYTE // 8)
    with pytest.raises(LimitError, match="memory budget"):
        advanced(engine, 10**5)
    assert engine.cells() == after("tiles", start, engine.generation, rule)
    engine.memory_budget = DEFAULT_MEMORY_BUDGET
    assert advanced(engine, 99).cells() == after("tiles", start, engine.generation, rule)


def test_hashlife_remembers_a_strobing_rule_only_from_even_generations():
    rule = parse_rule("B026/S1")
    start = soup(rule, Rect(0, 0, 12, 12))
    engine = loaded("hashlife", start, rule)
    for step in (1, 1, 1, 300, 3, 3, 64, 1, 64):
        assert advanced(engine, step).cells() == after("tiles", start, engine.generation, rule)


@pytest.mark.parametrize("spelling", ["/2/3:T30,20", "B3/S23:T30,20", "B456/S34L", "W45"])
def test_what_hashlife_refuses_auto_keeps_on_tiles(spelling):
    rule = parse_rule(spelling)
    with pytest.raises(RuleError, match="“auto” or “tiles”"):
        loaded("hashlife", GLIDER, rule)
    start = soup(rule, Rect(0, 0, 9, 9))
    engine = advanced(loaded("auto", start, rule), 1000)
    assert (engine.name, engine.cells()) == ("tiles", after("tiles", start, 1000, rule))


@pytest.mark.parametrize("name", ["tiles", "hashlife"])
def test_three_dimensions_are_refused_by_name(name):
    with pytest.raises(RuleError, match=r"cannot run 3D4,5/5.*“cubes”"):
        loaded(name, GLIDER, parse_rule("3D4,5/5"))
