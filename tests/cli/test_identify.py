"""`lifeapp identify` and `lifeapp.identify`."""

import json

import pytest
from click.testing import CliRunner

import lifeapp
from lifeapp.cli import main


def identify(*arguments, text=None):
    return CliRunner().invoke(main, ["identify", *arguments], input=text)


def test_json_is_the_same_as_from_python():
    found = json.loads(identify("-", "--json", text="bo$2bo$3o!").stdout)
    assert found == lifeapp.identify(lifeapp.parse("bo$2bo$3o!")).as_dict()
    assert (found["kind"], found["period"], found["displacement"]) == ("spaceship", 4, [1, 1])


def test_the_census_is_a_table():
    assert identify("-", text="3o$bo!").stdout == (
        "Settles at generation 9, with 12 cells: traffic light.\n\n"
        "4  blinker  xp2_7\n\n"
        "Among them: 1 traffic light.\n"
    )


def test_a_group_is_named_once():
    assert identify("-", text="2ob2o$2ob2o!").stdout == (
        "Bi-block: a still life of 8 cells.\napgcode: xs8_rr\n\n2  block  xs4_33\n"
    )


def test_another_rule():
    assert identify("block", "-r", "B/S").stdout == "Dies at generation 1.\n"


def test_running_out_of_generations_is_no_error():
    result = identify("acorn", "-g", "1e2")
    assert (result.exit_code, result.stdout[:30]) == (0, "Unknown after 100 generations:")


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["no-such-pattern"], 1),
        (["glider", "-r", "B9"], 1),
        (["glider", "-g", "many"], 2),
        (["glider", "--seconds", "0"], 2),
        (["glider", "--seconds", "nan"], 2),
    ],
)
def test_bad_input(arguments, status):
    result = identify(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert "Error" in result.stderr


def test_bad_arguments_from_python():
    with pytest.raises(TypeError, match="takes a Pattern"):
        lifeapp.identify("glider")
    with pytest.raises(lifeapp.LifeError, match="seconds"):
        lifeapp.identify(lifeapp.load("glider"), seconds=0)


def test_a_non_totalistic_rule_adds_the_range_of_rules():
    # A block’s cells see 3a, and the dead cells round it see 1c or 2a.
    lines = identify("-", "-r", "tlife", text="2o$2o!").stdout.splitlines()
    assert lines[2:] == ["Least rule: B/S3a", "Greatest rule: B1e2-a345678/S012345678"]


def test_each_of_several_sources_has_its_table():
    assert identify("infinite-growth-1-row").stdout.split("\n\n")[1:] == [
        f"One is a puffer of period 288, moving {way} at c/12, that leaves 8 blocks each period.\n"
        f"8  block  xs4_33{end}"
        for way, end in (("north-east", ""), ("south-east", "\n"))
    ]
