import random

import pytest

import lifeapp
from lifeapp.analysis.objects import as_one_object
from lifeapp.analysis.outcome import next_contact, prospects
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.rules import LIFE, parse_rule
from tests.analysis.scenes import evolved
from tests.pictures import BLINKER, BLOCK, GLIDER, R_PENTOMINO, cells

ONCOMING = "OOO\nO..\n.O."
LWSS = ".O..O\nO....\nO...O\nOOOO."
EATER = "OO..\nO.O.\n..O.\n..OO"


def future(held, rest, rule=LIFE, generation=0):
    ship = as_one_object(held.occupied(), rule, generation)
    *_, last = prospects(ship, Pattern(rest, rule, generation))
    return last


def contact_by_running(held, rest, rule, limit):
    """The generation and place at which three runs on the plain engine first disagree."""
    runs = [lifeapp.Universe(Pattern(c, rule), engine="cells") for c in (held, rest, held | rest)]
    for generation in range(1, limit + 1):
        for run in runs:
            run.step(1)
        one, other, both = (set(run.pattern) for run in runs)
        if differing := both ^ (one | other) | one & other:
            return generation, Bitmap.of(differing).bounds
    return None


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3/S23-q4z"])
def test_contact_is_where_running_the_parts_apart_first_differs(rule):
    rule, chance, hits = parse_rule(rule), random.Random(rule), 0
    for _ in range(25):
        target = chance.choice([BLOCK, BLINKER, ONCOMING, LWSS, EATER, R_PENTOMINO])
        rest = cells(target, chance.randint(6, 18), chance.randint(2, 12))
        contact = future(cells(GLIDER), rest, rule).contact
        early = contact and contact.generation <= 70
        assert (contact[:2] if early else None) == contact_by_running(cells(GLIDER), rest, rule, 70)
        hits += bool(early)
    assert 5 < hits < 25


def test_a_distant_contact_costs_no_more_than_a_near_one():
    far, start = 10**9, 10**30
    near = future(cells(GLIDER), cells(BLOCK, 10, 10))
    distant = future(cells(GLIDER, start), cells(BLOCK, start + 10 + far, 10 + far), LIFE, start)
    assert distant.contact.generation == start + near.contact.generation + 4 * far
    assert distant.contact.place == near.contact.place.moved(start + far, far)


@pytest.mark.parametrize(
    "rest",
    [Cells(), cells(BLOCK, -9, -9), cells(GLIDER, 7, 7), cells(ONCOMING, 40), cells("OO", 9, 9)],
    ids=["nothing", "behind", "same course", "other lane", "dies first"],
)
def test_a_miss_is_proved(rest):
    prospect = future(cells(GLIDER), rest)
    assert (prospect.contact, prospect.outcome.name) == (None, "misses")


def test_a_miss_is_not_claimed_beside_a_gun():
    gun = lifeapp.load("gosper-glider-gun").cells
    assert future(cells(ONCOMING, -60, -60), gun).outcome.name.startswith("no contact by")


def test_an_overlap_is_a_contact_at_once():
    assert future(cells(GLIDER), cells(BLOCK, 2, 2)).contact[:2] == (1, Rect(2, 2, 1, 1))


def test_outcomes_are_named_without_the_bystanders():
    bystander = cells(BLINKER, 60, -60)
    outcomes = [
        future(cells(GLIDER), cells(ONCOMING, x, 10) | bystander).outcome for x in range(20)
    ]
    assert {"misses", "both vanish"} <= {each.name for each in outcomes}
    made = [(x, each) for x, each in enumerate(outcomes) if each.products]
    assert made
    for x, outcome in made:
        ending = evolved(cells(GLIDER) | cells(ONCOMING, x, 10), outcome.settled, engine="cells")
        assert outcome.ghost == ending
        assert outcome.name.endswith(f" at generation {outcome.settled}")


def test_an_eater_is_left_as_it_was():
    assert future(cells(GLIDER), cells(EATER, 10, 10)).outcome.name == "the glider vanishes"
    assert future(cells(EATER, 10, 10), cells(GLIDER)).outcome.name == "eats the glider"


def test_the_next_contact_is_the_earliest_of_any_pair():
    later = cells(GLIDER) | cells(BLOCK, 30, 30)
    ship, target = cells(GLIDER, 100), cells(BLOCK, 108, 8)
    contact = next_contact(Pattern(later | ship | target, LIFE))
    assert contact[:2] == contact_by_running(ship, target, LIFE, 60)
    assert next_contact(Pattern(later, parse_rule("B3/S23:T100,100"))) is None


def test_the_next_contact_may_be_with_something_that_keeps_changing():
    gun, ship = lifeapp.load("gosper-glider-gun").cells, cells(GLIDER, -5, -20)
    contact = next_contact(Pattern(gun | ship | cells(ONCOMING, -60, -60), LIFE))
    assert contact[:2] == contact_by_running(ship, gun, LIFE, 200)
