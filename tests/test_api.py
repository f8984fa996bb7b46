import copy
import doctest
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import lifeapp
from lifeapp.engines.cells import CellsEngine
from tests.pictures import GLIDER, points
from tests.small_table import MARCH


def test_the_example_in_the_docstring():
    assert doctest.testmod(lifeapp) == (0, 4)


def test_importing_loads_nothing_heavy_and_running_loads_no_qt():
    script = """
import sys, lifeapp
assert not {"numpy", "numba", "click"} & set(sys.modules)
lifeapp.Universe(lifeapp.load("glider"), engine="cells").step(4)
assert "PySide6" not in sys.modules
print(lifeapp.__version__, *(getattr(lifeapp, name).__name__ for name in lifeapp.__all__))
"""
    version, *names = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert version[0].isdigit()
    assert names == lifeapp.__all__


def test_every_kind_of_source(tmp_path):
    (tmp_path / "a.cells").write_text(GLIDER)
    for source in ("glider", "Glider", tmp_path / "a.cells", str(tmp_path / "a.cells")):
        assert set(lifeapp.load(source)) == points(GLIDER)
    assert set(lifeapp.parse("bo$2bo$3o!")) == set(lifeapp.parse(b"bo$2bo$3o!")) == points(GLIDER)
    assert set(lifeapp.load("xs4_33")) == points("OO\nOO")


def test_a_saved_universe_resumes(tmp_path):
    universe = lifeapp.Universe(lifeapp.load("glider"), rule="HighLife")
    start = universe.pattern
    universe.step(40)
    universe.save(tmp_path / "later.rle")
    resumed = lifeapp.Universe(lifeapp.load(tmp_path / "later.rle"))
    resumed.step(4)
    assert (resumed.generation, str(resumed.rule)) == (44, "B36/S23")
    assert (resumed.pattern.name, resumed.bounds) == ("Glider", (11, 11, 3, 3))
    assert set(resumed.pattern) == points(GLIDER, 11, 11)
    assert set(start) == points(GLIDER)


def test_what_a_format_loses_is_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="rule") as caught:
        lifeapp.Universe(lifeapp.load("highlife-replicator")).save(tmp_path / "a.cells")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(("count", "value"), [(0, 0), (1e3, 1000), (1e30, 10**30), ("2^70", 2**70)])
def test_counts(count, value):
    universe = lifeapp.Universe(lifeapp.parse("o!"))
    universe.step(count)
    assert universe.generation == value


@pytest.mark.parametrize("count", [-1, 1.5, float("nan"), "soon", 10**10_000], ids=type)
def test_bad_counts(count):
    universe = lifeapp.Universe(lifeapp.load("glider"))
    with pytest.raises(lifeapp.LifeError):
        universe.step(count)
    assert universe.generation == 0


@pytest.mark.parametrize("name", ["~a\0.rle", "a\0.rle", "\ud800.rle"], ids=ascii)
def test_a_name_that_no_file_can_have(name):
    for use in lifeapp.load, lifeapp.Universe(lifeapp.load("glider")).save:
        with pytest.raises(lifeapp.LifeError, match="No file can have"):
            use(name)


def test_standard_input_that_cannot_be_read(monkeypatch, tmp_path):
    with open(os.open(tmp_path / "for writing", os.O_WRONLY | os.O_CREAT)) as wrong_way:
        monkeypatch.setattr("sys.stdin", wrong_way)
        with pytest.raises(lifeapp.LifeError, match="Cannot read standard input"):
            lifeapp.load("-")


def test_wrong_arguments():
    with pytest.raises(TypeError, match="takes a Pattern"):
        lifeapp.Universe("glider")
    with pytest.raises(TypeError, match="takes a path"):
        lifeapp.load(3)
    for wrong in ({"rule": "B9/S"}, {"rule": ""}, {"engine": "steam"}, {"memory_mb": 0}):
        with pytest.raises(lifeapp.LifeError):
            lifeapp.Universe(lifeapp.load("glider"), **wrong)


def test_ctrl_c_waits_for_a_whole_generation(monkeypatch):
    advance = CellsEngine.advance

    def interrupted(engine, generations):
        signal.raise_signal(signal.SIGINT)
        return advance(engine, 4, seconds=60)

    universe = lifeapp.Universe(lifeapp.load("glider"), engine="cells")
    monkeypatch.setattr(CellsEngine, "advance", interrupted)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        universe.step(10**9)
    assert signal.signal(signal.SIGINT, previous) is signal.default_int_handler
    assert (universe.generation, set(universe.pattern)) == (4, points(GLIDER, 1, 1))


def test_stepping_on_another_thread_with_progress():
    universe, fractions = lifeapp.Universe(lifeapp.load("glider")), []
    with ThreadPoolExecutor() as pool:
        pool.submit(universe.step, 8, progress=fractions.append).result()
    assert (set(universe.pattern), fractions[-1]) == (points(GLIDER, 2, 2), 1)


def unpickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, unpickled])
@pytest.mark.parametrize("rule", ["B3/S23", "B456/S34L", "B2/S34H:T8,8", "/2/3", "W45", "3D4,5/5"])
def test_a_pattern_survives_a_trip_to_another_process(duplicate, rule):
    pattern = lifeapp.parse(f"#N Slab\nx = 4, y = 2, rule = {rule}\n4o$b3o!")
    twin = duplicate(pattern)
    assert (twin, hash(twin)) == (pattern, hash(pattern))
    first, second = (lifeapp.Universe(each, engine="cells") for each in (pattern, twin))
    first.step(2)
    second.step(2)
    assert set(first.pattern) == set(second.pattern)


def test_a_pattern_far_from_the_origin_can_be_pickled():
    pattern = lifeapp.parse(f"#CXRLE Pos={'9' * 9000},0\nbo$2bo$3o!")
    assert set(unpickled(pattern)) == points(GLIDER, 10**9000 - 1, 0)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, unpickled])
def test_a_copy_of_a_universe_goes_its_own_way(duplicate):
    universe = lifeapp.Universe(lifeapp.load("glider"), engine="cells")
    universe.step(4)
    twin = duplicate(universe)
    twin.step(4)
    assert (universe.generation, set(universe.pattern)) == (4, points(GLIDER, 1, 1))
    assert (twin.generation, set(twin.pattern)) == (8, points(GLIDER, 2, 2))


def test_a_pattern_holds_just_what_its_set_holds():
    glider = lifeapp.parse("bo$2bo$3o!")
    for cell in (1, 0), (1.0, 0), (0, 0), (1.5, 0), (1, 0, 0), (1,), (1, 0, 0, 0), "10", None:
        assert (cell in glider) == (cell in points(GLIDER))


def test_a_population_beyond_len():
    doublings = "".join(f"{level}{f' {level - 3}' * 4}\n" for level in range(4, 41))
    square = lifeapp.parse(f"[M2]\n{'********$' * 8}\n{doublings}")
    assert square.population == 2**80
    with pytest.raises(OverflowError, match="population"):
        len(square)


def test_a_rule_shows_its_spelling():
    assert repr(lifeapp.load("glider").rule) == "<Rule B3/S23>"
    assert repr(lifeapp.parse("x=1,y=1,rule=/2/3:T8\no!").rule) == "<Rule /2/3:T8,8>"


def test_marks_are_among_the_states_but_are_not_live():
    universe = lifeapp.Universe(lifeapp.parse("3o!"), rule="LifeHistory", engine="cells")
    universe.step()
    pattern, column = universe.pattern, {(1, -1), (1, 0), (1, 1)}
    assert (universe.population, universe.bounds) == (3, (1, -1, 1, 3))
    assert (set(pattern), len(pattern), (0, 0) in pattern) == (column, 3, False)
    assert pattern.states() == dict.fromkeys(column, 1) | {(0, 0): 2, (2, 0): 2}


@pytest.mark.parametrize("given_as", [str, Path])
def test_a_rule_may_be_the_path_of_a_table(given_as, tmp_path):
    path = tmp_path / "Fade.rule"
    path.write_text(
        "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    )
    universe = lifeapp.Universe(lifeapp.parse("o!"), rule=given_as(path), engine="cells")
    universe.step()
    assert (str(universe.rule), universe.pattern.states()) == ("Fade", {(0, 0): 2})


def test_a_patterns_own_table_is_known_by_its_name():
    walker = lifeapp.parse(f"x = 1, y = 1, rule = March\nA!\n{MARCH}")
    universe = lifeapp.Universe(walker, rule="March:T4", engine="cells")
    universe.step(3)
    assert set(universe.pattern) == {(-1, 0)}


def test_a_pattern_of_marks_alone_is_false():
    universe = lifeapp.Universe(lifeapp.parse("x = 2, y = 1, rule = LifeHistory\n2A!"))
    universe.step(1)
    assert not universe.pattern
    assert universe.pattern.states() == {(0, 0): 2, (1, 0): 2}


def test_a_time_limit_may_be_too_large_for_a_float():
    assert lifeapp.identify(lifeapp.load("glider"), seconds=10**400).period == 4
