import numpy as np
import pytest

import lifeapp
from lifeapp import LifeError
from lifeapp.api.pattern import PublicPattern
from lifeapp.rules import LIFE, parse_rule
from lifeapp.search.sat import periodic
from lifeapp.search.sat.patterns import array_of
from lifeapp.search.sat.periodic import completion_search, periodic_search
from tests.search.sat.searching import after, last

SCHICK_ENGINE = "xq12_fh1i0i1hfzw8sms8zxfjf"


def motion(pattern, most=8):
    """Its true period and its shift."""
    start = PublicPattern.of(pattern)
    for period in range(1, most + 1):
        later = after(start, period)
        shift = later.bounds.x - start.bounds.x, later.bounds.y - start.bounds.y
        if set(later) == set(start.moved(*shift)):
            return period, shift
    return None


def every(*request):
    found = []
    while answer := last(periodic_search(LIFE, *request, unlike=found)):
        found.append(answer.pattern)
    assert answer.found is False and "no other" in answer.summary
    return sorted(lifeapp.identify(each).name for each in found)


@pytest.mark.parametrize(
    ("period", "shift", "size"),
    [(2, None, (5, 5)), (4, (-1, 1), (3, 3)), (4, (2, 0), (7, 6)), (4, (0, -2), (5, 5))],
)
def test_it_has_the_period_and_the_shift_and_fits_the_box(period, shift, size):
    found = last(periodic_search(LIFE, period, size, shift)).pattern
    assert motion(found) == (period, shift or (0, 0))
    assert all(0 <= x < size[0] and 0 <= y < size[1] for x, y in found)


@pytest.mark.parametrize(
    ("period", "shift", "size"),
    [(4, None, (4, 4)), (8, (2, 2), (3, 3)), (2, (3, 0), (4, 4)), (1, None, (1, 5))],
)
def test_none_exists_though_a_divisor_would_do(period, shift, size):
    assert last(periodic_search(LIFE, period, size, shift)).found is False


def has_cell_of_period_6(pattern):
    run = [set(after(pattern, age)) for age in range(6)]
    histories = ([cell in phase for phase in run] for cell in set().union(*run))
    return any(each != each[:2] * 3 and each != each[:3] * 2 for each in histories)


@pytest.mark.parametrize("rule", ["B46/S0125", "B46/S012"])
def test_some_cell_has_the_full_period(rule):
    found = last(periodic_search(parse_rule(rule), 6, (8, 3))).pattern
    assert motion(found) == (6, (0, 0)) and has_cell_of_period_6(found)


def test_none_of_period_6_allows_for_parts_of_shorter_periods():
    assert last(periodic_search(LIFE, 6, (3, 3))).summary.endswith("parts with shorter periods.")


@pytest.mark.parametrize(("code", "is_full"), [("xq4_6frc", False), (SCHICK_ENGINE, True)])
@pytest.mark.parametrize("turns", range(4))
def test_a_spaceships_cells_are_followed_as_it_moves(code, is_full, turns):
    ship = lifeapp.load(code).rotated(turns)
    later = after(ship, 12).bounds
    shift = later.x - ship.bounds.x, later.y - ship.bounds.y
    wanted = periodic._Wanted(ship, ship.bounds.grown(5), 12, "", (), shift)
    layers = np.array([array_of(after(ship, age).cells, wanted.room) for age in range(12)])
    assert periodic._has_cell_of_full_period(wanted.histories(layers, False)) is is_full


def test_another_lists_each_small_object_once():
    assert every(1, (3, 3)) == ["block", "boat", "ship", "tub"]
    assert every(4, (4, 4), (1, 1)) == ["glider"]
    assert every(2, (4, 4)) == ["beacon", "blinker", "clock", "toad"]


def test_an_earlier_one_with_something_beside_it_is_not_another():
    block, snake = lifeapp.parse("2o$2o!"), lifeapp.parse("2obo$ob2o!")
    assert last(periodic_search(LIFE, 1, (6, 2), unlike=[block])).pattern.population == 6
    assert last(periodic_search(LIFE, 1, (6, 2), unlike=[block, snake])).found is False


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("left-right", np.fliplr),
        ("top-bottom", np.flipud),
        ("diagonal", np.transpose),
        ("antidiagonal", lambda array: np.rot90(array, 2).T),
        ("half-turn", lambda array: np.rot90(array, 2)),
        ("quarter-turn", np.rot90),
        ("both-mirrors", np.flipud),
        ("full", np.transpose),
    ],
)
def test_symmetries(name, image):
    found, box = last(periodic_search(LIFE, 2, (9, 9), None, name)).pattern, np.zeros((9, 9))
    for x, y in found:
        box[y, x] = 1
    assert motion(found) == (2, (0, 0)) and np.array_equal(image(box), box)


def test_where_space_flashes_a_period_is_even():
    rule = parse_rule("B026/S1")
    found = last(periodic_search(rule, 4, (5, 5))).pattern
    assert set(after(found, 4)) == set(found) != set(after(found, 2))
    with pytest.raises(LifeError, match="must be even"):
        periodic_search(rule, 3, (5, 5))


@pytest.mark.parametrize(("period", "drawn"), [(1, "4o!"), (2, "o2bo$bo!")])
def test_a_completion_keeps_the_drawn_cells(period, drawn):
    drawing = lifeapp.parse(drawn).moved(-40, 9)
    found = last(completion_search(drawing, period, 4)).pattern
    assert set(drawing) < set(found) and motion(found) == (period, (0, 0))


def test_a_crowded_cell_cannot_be_completed_and_a_still_life_needs_nothing():
    assert last(completion_search(lifeapp.parse("3o$3o!"), 1, 4)).found is False
    assert "adding none" in last(completion_search(lifeapp.load("beehive"), 1, 4)).summary


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        ((0, (5, 5)), "period must be at least 1"),
        ((2, (5, 0)), "side of the box"),
        ((4, (5, 5), (0, 0)), "must move"),
        ((4, (5, 5), (2, 0), "left-right"), "moves that way"),
        ((2, (5, 6), None, "diagonal"), "must be square"),
        ((2, (5, 5), None, "round"), "choose from"),
        ((3, (10**6, 10)), "331 × 10 would do"),
    ],
)
def test_refusals(wanted, reason):
    with pytest.raises(LifeError, match=reason):
        periodic_search(LIFE, *wanted)
