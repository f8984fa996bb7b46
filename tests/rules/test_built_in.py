import pickle
import subprocess
import sys

import numpy as np
import pytest

from lifeapp.core.errors import RuleError
from lifeapp.rules import built_in, parse_rule, read_rule_file
from tests import golly
from tests.rules.test_table_reader import assert_runs_as_golly


def outcomes(diagram, states):
    nodes = 0
    for place, level in zip(diagram.inputs, diagram.levels, strict=True):
        nodes = level[nodes, states[place]]
    return nodes


def test_they_agree_with_the_tables_that_golly_ships():
    paths = golly.pattern_file("../Rules").glob("*.rule")
    pairs = [(rule, read_rule_file(path)) for path in paths if (rule := built_in.parse(path.stem))]
    assert len(pairs) >= 12
    for ours, theirs in pairs:
        assert (str(ours), ours.states) == (str(theirs), theirs.states)
        samples = np.random.RandomState(1).randint(0, ours.states, (9, 400_000))
        states = dict(zip(theirs.diagram.inputs, samples, strict=False))
        assert (outcomes(ours.diagram, states) == outcomes(theirs.diagram, states)).all(), ours


@pytest.mark.parametrize("name", ["JvN29", "Nobili32", "Hutton32"])
def test_von_neumanns_rules_run_as_in_golly(name):
    assert_runs_as_golly(parse_rule(name), side=150, algorithm="JvN")


@pytest.mark.parametrize(
    ("typed", "spelling", "states"),
    [
        ("wireworld", "WireWorld", 4),
        ("Langton's Ant", "Langtons-Ant", 10),
        ("langtons-loops", "Langtons-Loops", 8),
        ("JvN-32", "Nobili32", 32),
        ("langtonsant_rlr", "LangtonsAnt_RLR", 15),
        ("LangtonsAnt_" + "LR" * 25, "LangtonsAnt_" + "LR" * 25, 250),
        ("Turmite_1A0010", "Turmite_1a0010", 10),
        ("Turmite_180280320020", "Turmite_180280320020", 20),
        ("triturmite_120010", "TriTurmite_120010", 64),
        ("AbsoluteTurmite_1E11W11W010", "AbsoluteTurmite_1E11W11W010", 6),
    ],
)
def test_a_name_needs_no_file(typed, spelling, states):
    rule = parse_rule(typed)
    assert (str(rule), rule.states, rule.text, rule.path) == (spelling, states, "", None)
    assert [len(each) for each in rule.appearance] == [states] * 3
    assert len(set(rule.appearance.names)) == states
    assert rule == parse_rule(spelling) == pickle.loads(pickle.dumps(rule))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Turmite_1200", "three digits for each action"),
        ("Turmite_520080", "one action for each colour"),
        ("AbsoluteTurmite_N10", "a colour, a direction and an inner state"),
        ("LangtonsAnt_" + "LR" * 26, "needs 260 states"),
    ],
)
def test_an_impossible_turmite_is_refused(name, cause):
    with pytest.raises(RuleError, match=cause):
        parse_rule(name)


def test_no_table_code_is_loaded_for_life():
    program = "import sys, lifeapp; lifeapp.load('glider'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "lifeapp.rules" in loaded
    assert [name for name in loaded if ".rule_files" in name or ".built_in." in name] == []
