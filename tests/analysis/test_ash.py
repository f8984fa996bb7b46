"""The fast census, against published figures, the `cells` engine and the slow search."""

import base64
import hashlib
from collections import Counter

import numpy as np
import pytest

import lifeapp
from lifeapp import rules
from lifeapp.analysis import fast_census, identification
from lifeapp.analysis.ash import AshFinder
from lifeapp.analysis.objects import bitmap_after
from lifeapp.core.progress import Cancelled, cancellable

BLOCK_LAYING = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
GLIDER_PRODUCING = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"


def soup(number):
    digest = hashlib.sha256(b"k_test%d" % number).digest()
    return np.argwhere(np.unpackbits(np.frombuffer(digest, np.uint8)).reshape(16, 16))[:, ::-1]


def settled(patterns, rule="Life", finder=None):
    arrays = [np.array(list(each), np.int64).reshape(-1, 2) for each in patterns]
    starts = np.cumsum([0, *map(len, arrays)])
    return (finder or AshFinder(rules.parse_rule(rule))).settle(np.concatenate(arrays), starts)


def counts(ashes):
    return {row.apgcode: row.count for row in ashes.census()}


def pattern_of(points, rule="Life"):
    return lifeapp.Pattern.from_cells(points.tolist(), rule=rule)


@pytest.fixture
def slowly(monkeypatch):
    def identify(pattern):
        with monkeypatch.context() as patch:
            patch.setattr(identification, "fast_verdict", lambda *_: None)
            return lifeapp.identify(pattern)

    return identify


def test_methuselahs_have_their_published_lifespans_and_ash():
    ashes = settled([lifeapp.load(name) for name in ("r-pentomino", "acorn", "diehard")] + [[]])
    assert [ashes.lifespan(each) for each in range(4)] == [1103, 5206, 130, 0]
    assert Counter(each.name for each in ashes.objects(0)) == {
        "block": 8,
        "glider": 6,
        "beehive": 4,
        "blinker": 4,
        "boat": 1,
        "loaf": 1,
        "ship": 1,
    }
    gliders = next(row for row in ashes.census() if row.name == "glider")
    assert (gliders.count, gliders.patterns.tolist()) == (6 + 13, [0, 1])


@pytest.mark.parametrize(
    ("number", "name"),
    [
        (613, "pulsar"),
        (402, "lightweight spaceship"),
        (21863, "pentadecathlon"),
        (95146, "block-laying switch engine"),
    ],
)
def test_known_soups_leave_their_rare_objects(number, name):
    assert name in [row.name for row in settled([soup(number)]).census()]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("xs8_rr", {"xs4_33": 2}),  # A bi-block.
        ("xs12_g8o653z11", {"xs12_g8o653z11": 1}),
        ("xs6_39c", {"xs6_39c": 1}),  # Neither half of a carrier stands alone.
        ("xp30_w33z8kqrqk8zzzx33", {"xp30_w33z8kqrqk8zzzx33": 1}),
        ("block-laying-switch-engine", {BLOCK_LAYING: 1}),
        ("gosper-glider-gun", {"zz_LINEAR": 1}),
        ("highlife-replicator", {"PATHOLOGICAL": 1}),
    ],
)
def test_objects_are_separated_and_named_as_on_catagolue(source, expected):
    pattern = lifeapp.load(source)
    assert counts(settled([pattern], str(pattern.rule))) == expected


def test_the_other_switch_engine_is_named():
    predecessor = lifeapp.load("glider-producing-switch-engine")
    one_row = lifeapp.load("infinite-growth-1-row")
    assert counts(settled([one_row])) == {BLOCK_LAYING: 2}
    assert counts(settled([predecessor])) == {GLIDER_PRODUCING: 1}


def test_two_guns_are_not_taken_for_the_three_switch_engines_that_grow_as_fast():
    gun = lifeapp.load("gosper-glider-gun")
    assert counts(settled([gun | gun.moved(100, 0)])) == {"zz_LINEAR": 1}


def test_an_oscillator_that_a_still_life_holds_still_is_not_counted():
    # An upright domino gains a cell beside its top, and loses it again. Nothing else changes.
    domino_to_the_west, middle = 0b000_100_100, 0b000_010_000
    table = [
        bool(block & middle) != (block & ~middle == domino_to_the_west) for block in range(512)
    ]
    rule = "MAP" + base64.b64encode(np.packbits(table).tobytes()).decode().rstrip("=")
    domino, pair = [(0, 0), (0, 1)], [(0, 0), (0, 1), (2, 0)]
    for cells, gained in (domino, {(1, 0)}), (pair, set()):
        universe = lifeapp.Universe(lifeapp.Pattern.from_cells(cells, rule=rule), engine="cells")
        universe.step()
        assert set(universe.pattern) == {*cells, *gained}
    assert fast_census.has_fast_census(rules.parse_rule(rule))
    ashes = settled([domino, pair], rule)
    assert [[each.period for each in ashes.objects(number)] for number in (0, 1)] == [[2], [1]]


def test_a_glider_with_a_distant_block_ahead_has_not_escaped():
    glider, block = lifeapp.parse("bo$2bo$3o!"), lifeapp.parse("2o$2o!")
    ashes = settled([glider | block.moved(3000, 3001), glider | block.moved(3000, 3020)])
    assert ashes.lifespan(0) > 11_000
    assert ashes.lifespan(1) == 0


def test_blinkers_that_prevent_each_others_births_are_not_taken_for_blinkers(slowly):
    # Each upright one would be born beside the other's end.
    pair = np.array([(0, 0), (1, 0), (2, 0), (0, 2), (1, 2), (2, 2)])
    verdict = slowly(pattern_of(pair))
    assert counts(settled([pair])) == {t.apgcode: len(t.objects) for t in verdict.census}


@pytest.mark.parametrize("rule", ["Life", "HighLife", "B2-a/S12", "B3678/S34678", "B0123/S0124"])
def test_the_objects_are_where_the_plain_engine_has_them(rule):
    soups = [soup(number) for number in range(60)]
    ashes = settled(soups, rule)
    quickest = sorted(np.flatnonzero(ashes.ages >= 0), key=ashes.ages.__getitem__)[4:10]
    assert quickest
    for number in quickest:
        universe = lifeapp.Universe(pattern_of(soups[number], rule), engine="cells")
        universe.step(int(ashes.ages[number]) + 12)
        assert set(universe.pattern) == set(bitmap_after(ashes.objects(number), 12))


@pytest.mark.parametrize("rule", ["Life", "B38/S23", "B3/S2-i34q", "B2/S34H"])
def test_verdicts_are_those_of_the_slow_search(rule, slowly):
    soups = [soup(number) for number in range(100, 110)]
    ashes, total = settled(soups, rule), Counter()
    for number, points in enumerate(soups):
        pattern = pattern_of(points, rule).moved(10**20, -7)
        slow, fast = slowly(pattern), lifeapp.identify(pattern)
        assert fast.as_dict() == slow.as_dict()
        assert bitmap_after(fast.objects, 0) == bitmap_after(slow.objects, 0)
        assert ashes.lifespan(number) == slow.lifespan
        total.update(each.apgcode for each in slow.objects)
    assert counts(ashes) == total


def test_identify_uses_the_kernel_once_it_is_loaded(monkeypatch):
    AshFinder(rules.LIFE)
    ages = []
    monkeypatch.setattr(identification, "_look", lambda run, growth, age, *_: ages.append(age))
    assert lifeapp.identify(lifeapp.load("acorn")).lifespan == 5206
    assert ages == [0]


def test_forgetting_shapes_changes_no_count(monkeypatch):
    soups, finder = [soup(number) for number in range(300)], AshFinder(rules.LIFE)
    first = settled(soups, finder=finder)
    monkeypatch.setattr(fast_census, "_MOST_SHAPES", 0)
    assert counts(settled(soups[::-1], finder=finder)) == counts(first)


def test_a_rule_that_explodes_is_counted_as_such_and_can_be_cancelled():
    assert counts(settled(map(soup, range(3)), "B2/S")) == {"zz_EXPLOSIVE": 3}

    def cancel():
        raise Cancelled

    finder = AshFinder(rules.parse_rule("B2/S"))
    with cancellable(cancel), pytest.raises(Cancelled):
        settled(map(soup, range(1000)), finder=finder)
    assert counts(settled([[(0, 0)]], finder=finder)) == {}


@pytest.mark.parametrize("rule", ["B3/S23:T200,200", "R1,C0,M0,S2..3,B3..3,NM", "LifeHistory"])
def test_other_worlds_give_the_same_ash_for_a_pattern_that_stays_small(rule):
    ashes = settled([lifeapp.parse("3o$bo!")], rule)
    assert (counts(ashes), ashes.lifespan(0)) == ({"xp2_7": 4}, 9)
