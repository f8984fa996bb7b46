"""Periods and displacements where the world has a say in them."""

from base64 import b64encode

import pytest

import lifeapp
from lifeapp.analysis import Budget, identify
from lifeapp.analysis.budget import Clock
from lifeapp.analysis.run import Run
from lifeapp.core.cells import Cells
from lifeapp.core.motion import Motion
from lifeapp.rules import parse_rule
from tests.pictures import BLINKER, BLOCK, GLIDER, cells


def verdict_of(contents, rule):
    return identify(lifeapp.Pattern(contents, parse_rule(rule)), budget=Budget(600, seconds=600))


def plainly(pattern, generations):
    universe = lifeapp.Universe(pattern, engine="cells")
    universe.step(generations)
    return dict(universe.pattern.cells.states())


@pytest.mark.parametrize(
    "source",
    [
        "brians-brain-butterfly",
        "strobing-ship",
        "hex-spinner",
        "triangle-glider",
        "triangle-period-6",
        "glider-on-a-klein-bottle",
    ],
)
def test_the_plain_engine_bears_out_the_motion(source):
    pattern = lifeapp.load(source)
    verdict = verdict_of(pattern.cells, str(pattern.rule))
    dx, dy = verdict.displacement
    start = dict(pattern.cells.states())
    moved = {(x + dx, y + dy, z): state for (x, y, z), state in start.items()}
    assert plainly(pattern, verdict.period) == moved
    assert plainly(pattern, 3 * verdict.period) == dict(
        pattern.cells.moved(3 * dx, 3 * dy).states()
    )


def test_bays_glider_in_three_dimensions():
    """Under 5766 two layers of Life's glider move as it does. These stand upright."""
    places = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
    upright = Cells.of({(x, y, z): 1 for x, z in places for y in (0, 1)})
    verdict = verdict_of(upright, "3D5..7/6")
    assert (verdict.period, verdict.displacement) == (4, (1, 0, 1))


@pytest.mark.parametrize("z", [0, 3, -6])
def test_a_glider_in_any_slice_of_a_wrapping_cube(z):
    flat = Cells.of({(x, y, z + up): 1 for (x, y, _), _ in cells(GLIDER).states() for up in (0, 1)})
    verdict = verdict_of(flat, "3D5..7/6:T12")
    assert (verdict.period, verdict.displacement) == (4, (1, 1, 0))


@pytest.mark.parametrize(
    ("rule", "kind", "period", "displacement"),
    [
        ("W2", "spaceship", 1, (-1, 0)),
        ("W4", "still life", 1, (0, 0)),
        ("W16:T8,0", "spaceship", 1, (1, 0)),
        ("W1", "oscillator", 2, (0, 0)),
        ("W0", "dies", None, None),
    ],
)
def test_a_line_is_judged_by_its_newest_row(rule, kind, period, displacement):
    verdict = verdict_of(cells("O"), rule)
    assert (verdict.kind, verdict.period, verdict.displacement) == (kind, period, displacement)


@pytest.mark.parametrize(
    ("rule", "basis"),
    [
        ("W0", "the newest row"),
        ("W255", "the cells of the newest row that differ from its background"),
        ("W255:T8,0", "the cells of the newest row that differ from its background"),
    ],
)
def test_the_verdict_on_a_line_says_what_died(rule, basis):
    assert verdict_of(cells("O"), rule).summary == f"Dies at generation 1 (judged by {basis})."


def test_a_glider_across_the_seam_of_a_torus():
    across = Cells.of(
        {((x + 9) % 10 - 5, (y + 9) % 10 - 5, 0): 1 for (x, y, _), _ in cells(GLIDER).states()}
    )
    assert across.bounds.width == 10
    verdict = verdict_of(across, "B3/S23:T10,10")
    assert (verdict.period, verdict.displacement) == (4, (1, 1))
    assert [tally.name for tally in verdict.census] == ["glider"]


def test_a_glider_that_laps_a_torus_is_counted_with_what_it_passes():
    verdict = verdict_of(cells(GLIDER) | cells(BLOCK, -10, 0), "B3/S23:T20,20")
    assert (verdict.kind, verdict.period, verdict.outcome) == ("oscillator", 80, "block and glider")


def test_a_glider_is_no_spaceship_within_walls():
    verdict = verdict_of(cells(GLIDER), "B3/S23:P40,40")
    assert (verdict.kind, verdict.outcome) == ("settles", "block")


def test_blinkers_that_trade_places_on_a_torus_do_not_move():
    pair = cells(BLINKER, -8, 0) | cells("O\nO\nO", 3, -1)
    assert verdict_of(pair, "B3/S23:T20,20").motion == Motion(2)


def test_a_rule_without_symmetry_tells_orientations_apart():
    # Every cell copies its western neighbour: only a flip from top to bottom keeps that.
    bits = "".join(str(block >> 5 & 1) for block in range(512))
    rule = "MAP" + b64encode(int(bits, 2).to_bytes(64)).decode().rstrip("=")
    codes = [verdict_of(cells(picture), rule).apgcode for picture in ("OO\nO.", "O.\nOO", "OO\n.O")]
    assert codes == ["xq1_31", "xq1_31", "xq1_13"]


def test_names_hold_only_where_the_object_behaves_as_in_life():
    assert verdict_of(cells(GLIDER), "HighLife").name == "glider"
    assert verdict_of(cells(BLOCK), "B2/S34H").name is None


@pytest.mark.parametrize(
    ("period", "displacement", "speed"),
    [(4, (0, -2), "c/2"), (5, (2, 0), "2c/5"), (6, (-1, 2), "(2,1)c/6"), (1, (1, 0), "c")],
)
def test_speeds(period, displacement, speed):
    assert Motion(period, displacement).speed == speed


def test_a_large_pattern_is_run_in_a_world_that_hashlife_lacks():
    blocks = cells(BLOCK, 10, 10)
    for doubling in range(17):
        blocks |= blocks.moved(64 << doubling, 0)
    tube = lifeapp.Pattern(blocks, parse_rule("B3/S23:T0,100"))
    assert Run(tube, Clock(lambda fraction: None)).engine_at(1).population == 4 << 17
