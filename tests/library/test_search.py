import pytest

from lifeapp import library


def found(query):
    return [entry.id for entry in library.search(query, library.entries())]


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("gosper", "gosper-glider-gun"),
        ("GOS", "gosper-glider-gun"),
        ("gun glider", "gosper-glider-gun"),
        ("gospr", "gosper-glider-gun"),
        ("glider", "glider"),
        ("gli", "glider"),
        ("block", "block"),
        ("lwss", "lwss"),
        ("lightweight", "lwss"),
        ("r pentomino", "r-pentomino"),
        ("die hard", "diehard"),
        ("5×5", "infinite-growth-5x5"),
        ("23/36", "highlife-replicator"),
        ("oscillator", "blinker"),
        ("spaceships", "glider"),
        ("gun", "gosper-glider-gun"),
        ("guns", "gosper-glider-gun"),
        ("puffer", "puffer-train"),
        ("methuselah", "r-pentomino"),
        ("fishhook", "eater"),
        ("koks galaxy", "koks-galaxy"),
        ("period 3", "pulsar"),
        ("p30 gun", "gosper-glider-gun"),
        ("c/4", "glider"),
        ("c/4 orthogonal", "119p4h1v0"),
        ("(2,1)c/6", "sir-robin"),
        ("HighLife", "highlife-replicator"),
        ("4555", "3d-glider"),
    ],
)
def test_best_match_first(query, best):
    assert found(query)[0] == best


def test_an_empty_query_keeps_all_and_nonsense_none():
    assert found(" ") == [entry.id for entry in library.entries()]
    assert found("zzzz") == found("(*") == []


def test_a_period_or_a_velocity_matches_as_a_whole():
    assert "gosper-glider-gun" in set(found("p30")) - set(found("p3"))
    assert "30p5h2v0" in set(found("2c/5")) - set(found("c/5"))


@pytest.mark.parametrize("spelling", ["B3/S245", "245/3", "b3/s245"])
def test_a_spelt_rule_finds_only_its_own_patterns(spelling):
    assert {library.find(id).rule for id in found(spelling)} == {"B3/S245"}


def test_a_table_that_is_too_large_does_not_stop_a_search_for_its_name(tmp_path, monkeypatch):
    (tmp_path / "acorn.rule").write_text("@RULE acorn" + "\n" * 500_001)
    monkeypatch.setenv("LIFEAPP_RULES", str(tmp_path))
    assert library.search("acorn", library.entries())[0].id == "acorn"
