"""History, Super and Investigator, against Golly 3.3's table and soups that Golly 5.1 ran."""

import json
import random
from pathlib import Path

import pytest

from lifeapp import formats
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError, RuleError
from lifeapp.core.pattern import Pattern
from lifeapp.document.document import Document
from lifeapp.document.stored_rules import restored_rule, stored_rule
from lifeapp.rules import LIFE, parse_rule
from lifeapp.rules.birth_on_zero import is_flashing
from lifeapp.rules.captions import rule_caption
from lifeapp.rules.marked import cleared_envelope, with_envelope
from tests import golly
from tests.rules.sampling import after, soup, spellings

SOUPS = json.loads(Path(__file__).with_name("marked_soups.json").read_text())
SUFFIXES = "History", "Super", "Investigator"


def row(*states):
    return Cells.of({(x, 0, 0): state for x, state in enumerate(states)})


def mixed(rule, seed=1, side=14):
    """Every state, among enough empty and plain cells for things to happen."""
    chance = random.Random(seed)
    states = [0] * rule.states + [1] * (rule.states // 3) + list(range(rule.states))
    places = [(x - side // 2, y - side // 2, 0) for x in range(side) for y in range(side)]
    return Cells.of({place: chance.choice(states) for place in places})


@pytest.mark.parametrize("case", SOUPS, ids=lambda case: f"{case['rule']}-{case['generations']}")
def test_soups_end_as_in_golly_5(case):
    rule = parse_rule(case["rule"])
    assert str(rule) == case["rule"]
    result = after(golly.decoded(case["start"]), rule, int(case["generations"]), "cells")
    assert golly.at_origin(result) == golly.at_origin(golly.decoded(case["end"]))


@pytest.mark.parametrize("grid", ["", ":T14,14", ":K14*,14", ":P14,14"])
def test_life_history_agrees_with_gollys_table(grid):
    rule = parse_rule(f"LifeHistory{grid}")
    start = mixed(rule) | Cells.of({(-7, -7, 0): 2})
    expected = golly.run(start, 9, rule, "RuleLoader")
    assert golly.at_origin(after(start, rule, 9, "cells")) == expected


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    "base", ["B03/S23", "B0123478/S01234678", "W30", "W45", "B45/S34L", "3D4,5/5", "B2/S34H"]
)
def test_without_special_states_the_live_cells_follow_any_base_rule(base, suffix):
    plain, rule = parse_rule(base), parse_rule(base + suffix)
    assert parse_rule(str(rule)) == rule
    start = plain.admit(soup(plain, side=6), LIFE)[0]
    assert plain.admit(after(start, rule, 3, "cells"), rule)[0] == after(start, plain, 3, "cells")


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("base", ["Life", "B2/S34H", "B13/S012V", *spellings("map", 1)])
def test_the_diagram_agrees_with_the_definition(base, suffix):
    rule, chance = parse_rule(base + suffix), random.Random(base)
    places = [(0, 0), *(offset[:2] for offset in rule.neighbourhood.offsets)]
    for _ in range(4000):
        few = [0, *chance.sample(range(rule.states), chance.randint(1, 4))]
        states = [chance.choice(few) for _ in places]
        read = [states[places.index(place)] for place in rule.diagram.inputs]
        assert rule.diagram.outcome(read) == rule.next_state(states[0], states[1:], 0), states


@pytest.mark.parametrize("base", ["B03/S23", "W45", "B45/S34L", "3D4,5/5"])
def test_there_is_no_diagram_where_one_block_does_not_decide(base):
    assert parse_rule(base + "History").diagram is None


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("History", "LifeHistory"),
        ("b3/s23 super", "LifeSuper"),
        ("HighLifeHistory:t30", "B36/S23History:T30,30"),
    ],
)
def test_spellings(text, spelling):
    assert str(parse_rule(text)) == spelling


@pytest.mark.parametrize(
    ("old", "before", "new", "expected", "notice"),
    [
        ("LifeHistory", (1, 2, 3, 4, 5), "Life", (1, 0, 1, 0, 1), "Dropped the marks of 4 cells."),
        ("LifeHistory:T40", (1, 6), "/2/3", (1,), "evolve differently"),
        ("LifeHistory", (1, 0, 1), "Life", (1, 0, 1), None),
        ("LifeHistory", range(7), "HighLifeHistory:T40", range(7), None),
        ("LifeHistory", range(7), "LifeSuper", range(7), None),
        ("LifeSuper", range(5, 16), "LifeHistory", (5, 6, 3, 4, 1, 2, 1, 2, 1, 0, 1), "9 cells."),
        ("LifeHistory", (1, 6), "LifeInvestigator", (1, 3), None),
        ("LifeInvestigator", (1, 3, 5), "LifeSuper", (1, 6), "evolve differently"),
        ("LifeInvestigator", (1, 3, 5), "Life", (1,), "marks of 2 cells"),
        ("345/2/4", (1, 2, 3), "LifeHistory", (1,), "Cut off 2 cells in states above 1."),
    ],
)
def test_a_change_of_rule_keeps_the_live_cells(old, before, new, expected, notice):
    cells, said = parse_rule(new).admit(row(*before), parse_rule(old))
    assert cells == row(*expected)
    assert notice in said if notice else said is None


def test_the_envelope_goes_on_and_off_on_a_bounded_grid():
    plain, start = parse_rule("HighLife:T9,8"), row(1, 1, 1)
    rule, cells = with_envelope(plain, start)
    assert str(rule) == "B36/S23History:T9,8"
    assert with_envelope(rule, cells) == (rule, cells)
    later = after(cells, rule, 2, "cells")
    assert later.population == 5
    assert (rule.unmarked, rule.live(later)) == (plain, start)


def test_clearing_the_envelope_keeps_deliberate_marks():
    assert cleared_envelope(parse_rule("LifeHistory:T30"), row(1, 2, 3, 4)) == row(1, 0, 3, 4)
    assert cleared_envelope(parse_rule("LifeSuper"), row(8, 9, 10, 12, 16)) == row(8, 9, 0, 0, 16)
    assert cleared_envelope(parse_rule("/2/3"), row(1, 2)) == row(1, 2)


def test_a_rule_of_many_states_has_no_envelope():
    with pytest.raises(RuleError, match="two states"):
        with_envelope(parse_rule("/2/3"), row(1))


def test_the_envelope_over_a_table_survives_saving_and_recovery():
    table = "@RULE Grow\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n"
    plain = formats.parse(f"x = 1, y = 1, rule = Grow:T9\no!\n{table}0,1,0,0,0,1\n").pattern
    rule, cells = with_envelope(plain.rule, plain.cells)
    assert formats.parse(formats.to_text(Pattern(cells, rule))).pattern.rule == rule
    assert restored_rule(stored_rule(rule, lambda _: 0), [plain.rule.unbounded.text]) == rule


def test_a_chain_of_suffixes_is_refused():
    with pytest.raises(RuleError, match="two states before"):
        parse_rule("Super" * 99)


@pytest.mark.parametrize("edges", ["", ":T20,20"])
@pytest.mark.parametrize("suffix", ["", *SUFFIXES])
def test_marks_and_edges_do_not_hide_a_flashing_background(suffix, edges):
    flashing = [is_flashing(parse_rule(base + suffix + edges)) for base in ("B03/S23", "B03/S238")]
    assert flashing == [True, False]


def test_a_flashing_base_rule_keeps_its_caption_and_its_even_start():
    document, rule = Document("cells"), parse_rule("B03/S23History")
    assert rule_caption(rule) == rule_caption(rule.base) != ""
    document.load(Pattern(row(1, 1, 1), rule))
    document.go_to(1)
    with pytest.raises(LifeError, match="even generation"):
        document.make_start()


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_marks_leave_a_long_range_with_its_own_grids(suffix):
    base = "R3,C0,S6-9,B7-8"
    assert str(parse_rule(f"{base}{suffix}:T4,20")) == f"{base}{suffix}:T6,20"
    for grid in "K20*,20", "S20", "T20+1,20":
        with pytest.raises(RuleError, match="or a plain torus"):
            parse_rule(f"{base}{suffix}:{grid}")
