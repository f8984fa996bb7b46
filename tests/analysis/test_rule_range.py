import pytest

import lifeapp
from lifeapp.rules.isotropic import Isotropic, arrangements, from_sides

GLIDER = "bo$2bo$3o!"


def phases(pattern, rule, count):
    universe, seen = lifeapp.Universe(pattern, rule=str(rule), engine="cells"), []
    for _ in range(count):
        universe.step(1)
        seen.append(set(universe.pattern))
    return seen


def test_the_glider_needs_the_published_transitions():
    found = lifeapp.identify(lifeapp.parse(GLIDER).with_rule("B3/S2-i34q")).as_dict()
    assert found["min_rule"] == "B3aijn/S2ae3jnr"


@pytest.mark.parametrize(
    ("cells", "rule"),
    [
        (GLIDER, "B3/S2-i34q"),
        ("o!", "B2o/S02m34H"),
        ("2o!", "B2-p/S34H"),
        ("2o$2o!", "B2-a/S12a3a"),
    ],
)
def test_one_transition_can_change_exactly_when_the_range_allows(cells, rule):
    pattern = lifeapp.parse(cells).with_rule(rule)
    verdict, own = lifeapp.identify(pattern), pattern.rule
    expected = phases(pattern, own, verdict.period)
    least, greatest = verdict.rule_range
    assert phases(pattern, least, verdict.period) == expected
    assert phases(pattern, greatest, verdict.period) == expected
    for arrangement, around in {v: k for k, v in arrangements(own.neighbourhood).items()}.items():
        for state in (0, 1) if arrangement[0] else (1,):
            sides = [own.birth, own.survival]
            sides[state] ^= {arrangement}
            other = from_sides(*Isotropic(*sides, own.neighbourhood).sides, own.neighbourhood)
            is_free = least.next_state(state, around, 0) != greatest.next_state(state, around, 0)
            assert (phases(pattern, other, verdict.period) == expected) == is_free


def test_a_torus_and_marks_leave_the_transitions_as_they_are():
    def least(rule):
        return lifeapp.identify(lifeapp.parse(GLIDER).with_rule(rule)).as_dict()["min_rule"]

    assert least("B3/S2-i34q:T8,8") == "B3aijn/S2ae3jnr:T8,8"
    assert least("B3/S2-i34qHistory") == "B3aijn/S2ae3jnr"


@pytest.mark.parametrize(("cells", "rule"), [(GLIDER, "B3/S23"), ("2o$o!", "B3/S2-i34q")])
def test_a_totalistic_rule_or_a_predecessor_has_no_range(cells, rule):
    found = lifeapp.identify(lifeapp.parse(cells).with_rule(rule)).as_dict()
    assert found["min_rule"] is found["max_rule"] is None
