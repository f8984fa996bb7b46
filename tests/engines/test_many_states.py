"""Diagrams and History on the compiled engines, against `cells` and core.raster."""

import numpy as np
import pytest

from lifeapp.core.cells import Cells
from lifeapp.core.diagram import Diagram
from lifeapp.core.errors import RuleError
from lifeapp.core.limits import MEGABYTE
from lifeapp.core.raster import Viewport, rasterise
from lifeapp.rules import LIFE, parse_rule
from lifeapp.rules.bounded import bounded, parse_edges
from lifeapp.rules.tabulated import Tabulated
from tests import pictures
from tests.engines.running import advanced, after, loaded

both_engines = pytest.mark.parametrize("name", ["tiles", "hashlife"])

BLOCK = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
CROSS = [(0, -1), (1, 0), (0, 0), (0, 1), (-1, 0)]
HEXAGON = [place for place in BLOCK if place not in ((1, -1), (-1, 1))]
ROW = [(-1, 0), (1, 0), (0, 0)]


def random_table(inputs, states, seed=0):
    """Node 0 of each level is reached only from empty space. Half the outcomes are 0."""
    random = np.random.default_rng(seed)
    levels = [random.integers(1, 7, (7, states), np.int32) for _ in inputs]
    levels[-1] = random.integers(0, states, (7, states), np.int32) * (levels[-1] & 1)
    levels[0] = levels[0][:1]
    for level in levels:
        level[0, 0] = 0
    return Tabulated("Random", f"{inputs}{states}{seed}", Diagram.reduced(inputs, levels))


def many_soup(states, side=14, x=50, y=57, seed=0):
    random = np.random.default_rng(seed)
    chosen = random.choice(states, (side, side))
    return Cells.of({(x + dx, y + dy, 0): int(state) for (dy, dx), state in np.ndenumerate(chosen)})


def check_against_cells(name, start, rule, steps=(1, 1, 2, 7, 3)):
    plain, engine = loaded("cells", start, rule), loaded(name, start, rule)
    for generations in steps:
        expected = advanced(plain, generations).cells()
        assert advanced(engine, generations).cells() == expected
        assert engine.population == rule.live(expected).population
        assert engine.bounds == expected.bounds
    assert expected
    for shift in range(8):
        viewport = Viewport(45 >> shift, 50 >> shift, 17, 19, shift)
        assert np.array_equal(engine.raster(viewport), rasterise(expected, viewport))


@both_engines
@pytest.mark.parametrize(
    ("inputs", "states"), [(BLOCK, 3), (BLOCK, 256), (CROSS, 9), (HEXAGON, 32), (ROW, 5)]
)
def test_random_tables_match(name, inputs, states):
    check_against_cells(name, many_soup(range(states)), random_table(inputs, states))


@pytest.mark.parametrize("grid", ["T14,14", "P14,14", "K70*,14", "C14,70", "S14", "T14+3,14"])
def test_tables_match_on_bounded_grids(grid):
    rule = bounded(random_table(BLOCK, 5), parse_edges(grid))
    start = many_soup(range(5), x=rule.area.x, y=rule.area.y)
    check_against_cells("tiles", start, rule)


@both_engines
@pytest.mark.parametrize("marks", [range(3), range(6), [*range(6), *range(7)]])
@pytest.mark.parametrize("base", ["B3/S23", "B2n3/S23-q", "B2/S34H", "B13/S012V", "B026/S1"])
def test_history_matches(name, base, marks):
    start, rule = many_soup([0, 0, 1, *marks]), parse_rule(f"{base}History")
    check_against_cells(name, start, rule, (1, 2, 19))


@pytest.mark.parametrize("marks", [range(6), [*range(6), *range(7)]])
@pytest.mark.parametrize(
    "spelling",
    [
        "LifeHistory:T14,14",
        "LifeHistory:K70*,14",
        "B026/S1History:P14,14",
        "B456/S34LHistory",
        "W110History",
        "W45History",
    ],
)
def test_history_matches_in_other_worlds(spelling, marks):
    rule = parse_rule(spelling)
    x, y = rule.area[:2] if rule.edges else (50, 57)
    check_against_cells("tiles", many_soup([0, 0, 1, *marks], x=x, y=y), rule)


@pytest.mark.parametrize("grid", ["", ":T200,200"])
def test_history_matches_over_a_long_range(grid):
    rule = parse_rule(f"R2,C0,S6-11,B7-9History{grid}")
    check_against_cells("tiles", many_soup([0, 0, *range(6)]), rule)


def test_state_6_over_a_long_range_is_left_to_cells():
    start, rule = many_soup([0, 1] * 9 + [6], 30), parse_rule("R2,C0,S6-11,B7-9History")
    with pytest.raises(RuleError, match="state 6"):
        loaded("tiles", start, rule)
    assert after("auto", start, 20, rule) == after("cells", start, 20, rule)


@both_engines
def test_history_matches_in_steps_of_four_generations(name):
    start, rule = many_soup([0] * 20 + [1] * 20 + [3, 4, 5, 5, 6], 20), parse_rule("LifeHistory")
    check_against_cells(name, start, rule, (90,))


@both_engines
@pytest.mark.parametrize("family", ["Super", "Investigator"])
def test_super_and_investigator_match(name, family):
    rule = parse_rule(f"Life{family}")
    check_against_cells(name, many_soup([0, 1] * 20 + list(range(rule.states))), rule)


@pytest.mark.parametrize("spelling", ["/2/3", "345/2/4", "23/2a3/256", "1234/2/5H", "12/1/4V"])
def test_generations_match_on_hashlife(spelling):
    rule = parse_rule(spelling)
    check_against_cells("hashlife", many_soup([0, 0, 1, 1, 2, rule.states - 1]), rule)


@both_engines
def test_a_glider_leaves_a_trail_and_stays_five_cells(name):
    glider, rule = pictures.cells(pictures.GLIDER), parse_rule("LifeHistory")
    engine = advanced(loaded(name, glider, rule), 40_000)
    assert (engine.population, engine.bounds.width) == (5, 10_003)
    assert rule.live(engine.cells()) == glider.moved(10_000, 10_000)


def test_cells_whose_lowest_bit_is_clear_cross_into_new_tiles():
    rule = random_table(CROSS, 9)
    start = many_soup([0, 2, 4, 8], side=4, x=0, y=0)
    assert after("tiles", start, 3, rule) == after("cells", start, 3, rule)


def test_hashlife_keeps_many_states_through_garbage_collection():
    rule, start = parse_rule("LifeSuper"), many_soup([0, 0, 1, 3, 9], 60)
    engine = loaded("hashlife", start, rule)
    engine.memory_budget = 2 * MEGABYTE
    for generations in 300, 600:
        expected = after("tiles", start, generations, rule)
        assert advanced(engine, 300).cells() == expected
        assert engine.population == rule.live(expected).population


def test_hashlife_changes_between_families():
    engine, start = loaded("hashlife", Cells()), many_soup([0, 1])
    for rule in LIFE, parse_rule("LifeHistory"), random_table(BLOCK, 3), random_table(BLOCK, 4):
        engine.load(start, rule)
        assert advanced(engine, 5).cells() == after("cells", start, 5, rule)


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("hashlife", "LifeHistory:T20,20"),
        ("hashlife", "B456/S34LHistory"),
        ("hashlife", "R2,C0,S6-11,B7-9"),
        ("tiles", "B456/S34LSuper"),
        ("cubes", "LifeHistory"),
        ("cubes", "3D5..7/6History"),
    ],
)
def test_a_rule_that_an_engine_cannot_run_is_refused(name, rule):
    with pytest.raises(RuleError, match=f"{name} engine"):
        loaded(name, Cells(), parse_rule(rule))
