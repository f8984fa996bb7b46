import json

import pytest
from click.testing import CliRunner

import lifeapp
from lifeapp.analysis.names import GROUPS, IN_LIFE
from lifeapp.cli import main
from lifeapp.search.syntheses import table
from lifeapp.search.syntheses.gliders import cells_of, clear_generation

#: The published least costs.
COSTS = {
    2: "block, boat, beehive, loaf, eater, pond, blinker",
    3: "tub, ship, barge, long boat, mango, long barge, very long boat, hat, half-bakery, "
    "paperclip, bi-pond, toad, beacon, lightweight spaceship, middleweight spaceship, "
    "heavyweight spaceship, pulsar, pentadecathlon",
    4: "snake, aircraft carrier, ship-tie",
}
CODES = {name: code for code, name in IN_LIFE.items()}


def gliders_at(gliders, generation):
    return lifeapp.Pattern.from_cells(cells_of(gliders, generation).tolist())


@pytest.mark.parametrize(("cost", "names"), COSTS.items())
def test_objects_are_made_at_their_published_cost(cost, names):
    for name in names.split(", "):
        wanted = lifeapp.load(CODES[name]).rotated(1).moved(10**12, -40)
        answer = lifeapp.find_synthesis(wanted)
        facts = answer.as_dict()
        assert (name, facts["gliders"], len(answer.pattern)) == (name, cost, 5 * cost)
        assert set(answer.pattern.advanced(facts["generations"])) == set(wanted)


def test_every_entry_comes_from_afar_and_leaves_its_object_alone():
    assert len(table.read().keys() - GROUPS.keys()) >= 150
    for code, gliders in table.read().items():
        near = clear_generation(gliders)
        universe = lifeapp.Universe(gliders_at(gliders, near - 4000), engine="tiles")
        universe.step(4000)
        assert set(universe.pattern) == set(gliders_at(gliders, near)), code
        universe.step(3000)
        assert lifeapp.identify(universe.pattern).apgcode == code


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        (lifeapp.load("acorn"), "listed for still lifes"),
        (lifeapp.Pattern.from_cells([]), "listed for still lifes"),
        (lifeapp.load("copperhead"), "not in lifeapp’s table"),
        (lifeapp.load("block").with_rule("B3/S3"), "does not work in B3/S3"),
        (lifeapp.load("block").with_rule("B3/S23:T8,8"), "does not work in"),
    ],
)
def test_it_says_none_known_rather_than_guess(pattern, reason):
    answer = lifeapp.find_synthesis(pattern)
    assert (answer.found, answer.pattern) == (False, None)
    assert answer.summary.startswith("None known.") and reason in answer.summary


@pytest.mark.parametrize("rule", ["HighLife", "LifeHistory"])
def test_a_synthesis_that_works_in_another_rule_is_given_in_it(rule):
    block = lifeapp.load("block").with_rule(rule)
    answer = lifeapp.find_synthesis(block)
    assert answer.pattern.rule == block.rule
    universe = lifeapp.Universe(answer.pattern, engine="cells")
    universe.step(answer.as_dict()["generations"] + 10)
    assert set(universe.pattern) == set(block)


def test_the_command_gives_the_gliders():
    result = CliRunner().invoke(main, ["find", "synthesis", "lwss", "--json"])
    facts = json.loads(result.stdout)
    assert (facts["found"], facts["gliders"]) == (True, 3)
    assert lifeapp.identify(lifeapp.parse(facts["rle"]).advanced(500)).apgcode == "xq4_6frc"
