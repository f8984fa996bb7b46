import json
from collections import Counter

import pytest
from click.testing import CliRunner

import lifeapp
from lifeapp import formats
from lifeapp.analysis import objects_in
from lifeapp.analysis.collisions import CONTACT, catalogue
from lifeapp.analysis.contact import contact_with
from lifeapp.analysis.objects import is_moving
from lifeapp.analysis.pieces import canonical_form
from lifeapp.cli import main
from lifeapp.rules import LIFE
from tests import golly


@pytest.fixture(scope="module")
def collisions():
    return catalogue()


def test_the_published_counts(collisions):
    assert Counter(each.angle for each in collisions) == {"right-angle": 38, "head-on": 33}
    results = Counter(each.result for each in collisions)
    published = {"nothing": 28, "block": 6, "honey farm": 5, "pond": 2, "glider": 2}
    published |= {"blinker": 3, "traffic light": 3, "B-heptomino": 3, "pi-heptomino": 3}
    assert {name: results[name] for name in published} == published


def test_they_are_the_ones_in_gollys_collection(collisions):
    sheet = formats.read(golly.pattern_file("Life/Syntheses/two-glider-collisions.rle")).pattern
    gliders = [each for each in objects_in(sheet.cells, LIFE) if each.name == "glider"]
    theirs = set()
    for glider in gliders:
        others = (each for each in gliders if each.displacement != glider.displacement)
        near = [each for each in others if each.bounds.intersection(glider.bounds.grown(20))]
        contacts = filter(None, (contact_with(glider, [each], 0) for each in near))
        theirs.add(canonical_form(min(contacts, key=lambda each: each.generation).before))
    ours = {
        canonical_form(contact_with(each.gliders[0], each.gliders[1:], 0).before)
        for each in collisions
    }
    # One pair on the sheet is tangled with cells that were added to tame its explosion.
    assert (len(ours), len(theirs), len(ours & theirs)) == (71, 70, 70)


def test_each_is_two_gliders_shortly_before_contact_that_end_as_it_says(collisions):
    for each in collisions:
        pattern = lifeapp.parse(each.as_dict()["rle"])
        assert [is_moving(part) for part in objects_in(pattern.cells, LIFE)] == [True, True]
        ending = golly.run(pattern.cells, each.verdict.lifespan, LIFE)
        assert ending == golly.at_origin(each.ending.cells)


def test_the_command_prints_json_and_a_table(collisions, monkeypatch):
    monkeypatch.setattr("lifeapp.cli.collisions.catalogue", lambda progress: collisions)
    listed = json.loads(CliRunner().invoke(main, ["collisions", "--json"]).stdout)
    pond = next(each for each in listed if each["result"] == "pond")
    assert pond["census"] == [{"apgcode": "xs8_6996", "name": "pond", "count": 1}]
    assert (len(listed), len(lifeapp.parse(pond["rle"])), pond["contact"]) == (71, 10, CONTACT)
    _, *rows = CliRunner().invoke(main, ["collisions"]).stdout.splitlines()
    assert [len(lifeapp.parse(row.split()[-1])) for row in rows] == [10] * 71
