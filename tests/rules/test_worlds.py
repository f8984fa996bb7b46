import pytest

from lifeapp.core.edges import Edges, Surface
from lifeapp.core.errors import RuleError
from lifeapp.rules import NAMED_RULES, parse_rule
from lifeapp.rules.tables import Counts, counts, tables
from lifeapp.rules.worlds import WORLDS, RuleChoices, choices_of, world_of


def test_every_named_rule_is_offered_in_one_world():
    assert sum(len(world.named_rules) for world in WORLDS) == len(NAMED_RULES)
    assert [world_of(world.default) for world in WORLDS] == list(WORLDS)


def test_the_neighbourhoods_have_their_published_sizes():
    sizes = [[each.size for each in world.neighbourhoods] for world in WORLDS]
    assert sizes == [[8, 4], [6], [12, 3, 9, 6, 6, 9, 3], [], [26, 6, 8, 12, 12]]


@pytest.mark.parametrize("text", ["B3/S23", "B03/S23V:S9", "34/2/5H", "B4x/S3L", "3D4,5/5E:T9"])
def test_a_recipe_makes_its_rule_again(text):
    assert choices_of(parse_rule(text)).rule() == parse_rule(text)


def test_choices_make_a_rule_or_say_why_not():
    choices = RuleChoices({2}, {3, 4, 5}, states=4, edges=Edges(Surface.TORUS, 30, 20))
    assert str(choices.rule()) == "345/2/4:T30,20"
    with pytest.raises(RuleError, match="birth on 0"):
        choices._replace(birth={0}).rule()
    assert choices_of(parse_rule("B2-a/S12")) is choices_of(parse_rule("W30")) is None


def test_a_strobing_rule_is_two_ordinary_ones_to_a_kernel():
    even, odd = Counts({1, 2, 4, 5, 6, 7, 8}, {0, 1, 4, 5, 6, 7, 8}), Counts({5, 6}, {5, 8})
    assert counts(parse_rule("B03/S23")) == (even, odd)
    assert counts(parse_rule("B2-a/S12")) is None


def test_a_table_is_indexed_from_the_north_west():
    even, odd = tables(parse_rule("W16"))
    assert [block for block in (256, 128, 64, 32, 16, 1) if even[block]] == [256, 16]
    assert odd == even
