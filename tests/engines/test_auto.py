"""Which engine auto runs. That its results are exact is in the conformance suite too."""

import gc
import subprocess
import sys
import weakref
from concurrent.futures import Future

import pytest

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError, RuleError
from lifeapp.core.limits import MEGABYTE
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.document.soups import soup_for
from lifeapp.engines import auto, choice, warmup
from lifeapp.rules import LIFE, parse_rule
from tests import pictures
from tests.engines.running import advanced, after, loaded, soup
from tests.engines.test_known_results import GOSPER_GUN

GLIDER = pictures.cells(pictures.GLIDER)


class Drift(Rule):
    """No kernel runs it."""

    def neighbours(self, cell):
        x, y, z = cell
        return [(x - 5, y, z), (x + 5, y, z)]

    def next_state(self, state, neighbours, generation):
        return neighbours[0]

    def __str__(self):
        return "Drift"


@pytest.fixture
def kernels(monkeypatch):
    """They are on their way until this is given a result."""
    loading = Future()
    monkeypatch.setattr(warmup, "load_in_background", lambda name: loading)
    return loading


def test_a_tiny_job_imports_no_numba():
    program = """if True:
        import sys
        from lifeapp import engines
        from lifeapp.core.cells import Cells
        from lifeapp.rules import LIFE
        engine = engines.create()
        engine.load(Cells.of({(x, 0, 0): 1 for x in range(3)}), LIFE)
        print(engine.advance(1), engine.population, "numba" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [
        b"1",
        b"3",
        b"False",
    ]


@pytest.mark.parametrize(
    ("name", "then"), [("auto", "tiles"), ("tiles", "tiles"), ("hashlife", "hashlife")]
)
def test_cells_stands_in_while_kernels_compile(kernels, name, then):
    engine = advanced(loaded(name, GLIDER, interactive=True), 4)
    assert engine.name == "cells"
    kernels.set_result(None)
    assert advanced(engine, 4).name == then
    assert engine.cells() == GLIDER.moved(2, 2)


def test_an_engine_that_is_left_is_freed_without_the_garbage_collector(monkeypatch):
    made, create = [], choice.new_engine

    def watched(*arguments, **options):
        made.append(weakref.ref(engine := create(*arguments, **options)))
        return engine

    engine = loaded("auto", soup(600, 600), parse_rule("B2/S"), memory_budget=4 * MEGABYTE)
    monkeypatch.setattr(choice, "new_engine", watched)
    monkeypatch.setattr(auto.SpeedComparison, "favours", lambda *_: True)
    monkeypatch.setattr(auto.SpeedComparison, "can_afford", lambda *_: True)
    monkeypatch.setattr(auto, "_IDLE_SHARE", 0)
    gc.disable()
    try:
        while len(made) < 6:
            engine.advance(1000, seconds=0)
        assert [each() for each in made[:-1]] == [None] * (len(made) - 1)
    finally:
        gc.enable()


def test_the_usual_soup_plays_while_kernels_compile(kernels):
    assert loaded("auto", soup_for(LIFE, seed=1), interactive=True).advance(1) == 1


def test_an_engine_that_cannot_run_the_new_rule_is_no_longer_named(kernels):
    kernels.set_result(None)
    engine = advanced(loaded("auto", GLIDER, interactive=True), 4)
    assert engine.name == "tiles"
    engine.load(GLIDER, parse_rule("3D4,5/5"))
    assert engine.name == "cells"


def test_a_large_pattern_waits_for_kernels_without_blocking(kernels):
    engine = loaded("auto", soup(200, 200), interactive=True)
    assert engine.advance(5) == 0
    kernels.set_result(None)
    assert engine.advance(5) > 0


def test_a_pinned_engine_stays_and_keeps_refusing(kernels):
    kernels.set_result(None)
    engine = advanced(loaded("tiles", GLIDER, interactive=True), 400_000)
    assert engine.name == "tiles"
    engine.load(GLIDER, Drift())
    for _ in range(2):
        with pytest.raises(RuleError):
            engine.advance(1)


def test_a_rule_without_kernels_runs_on_cells_at_any_size():
    start = soup(120, 120)
    engine = advanced(loaded("auto", start, Drift()), 3)
    assert (engine.name, engine.cells()) == ("cells", start.moved(15, 0))


def test_a_far_goal_goes_to_hashlife():
    engine = advanced(loaded("auto", pictures.cells(GOSPER_GUN)), 30 * 10**100)
    assert (engine.name, engine.population) == ("hashlife", 36 + 5 * 10**100)


@pytest.mark.parametrize(
    "start", [Cells.flat(Bitmap.filled(Rect(0, 0, 2**14, 2**14))), GLIDER | GLIDER.moved(10**30, 0)]
)
def test_what_tiles_cannot_hold_well_starts_on_hashlife(start):
    engine = loaded("auto", start)
    engine.advance(10**4, seconds=0)
    assert engine.name == "hashlife"


def test_hashlife_takes_over_when_tiles_meets_the_budget(monkeypatch):
    monkeypatch.setattr(auto.SpeedComparison, "favours", lambda *_: False)
    replicator, start = parse_rule("B1357/S1357"), soup(3, 3, density=1)
    with pytest.raises(LimitError):
        advanced(loaded("tiles", start, replicator, memory_budget=MEGABYTE), 4096)
    engine = advanced(loaded("auto", start, replicator, memory_budget=MEGABYTE), 4096)
    assert (engine.name, engine.population) == ("hashlife", 8 * 9)


def test_changing_engine_at_every_chance_is_exact(monkeypatch):
    monkeypatch.setattr(auto.SpeedComparison, "favours", lambda *_: True)
    monkeypatch.setattr(auto.SpeedComparison, "can_afford", lambda *_: True)
    start = soup(100, 100)
    engine, names = loaded("auto", start), set()
    for generations in range(3, 40):
        names.add(advanced(engine, generations).name)
    assert names == {"tiles", "hashlife"}
    assert engine.cells() == after("tiles", start, engine.generation, LIFE)


def test_a_few_cells_at_long_range_are_no_tiny_job():
    engine = advanced(loaded("auto", soup(3, 3), parse_rule("R100,C0,S1,B1")), 1)
    assert engine.name == "tiles"


def test_a_far_goal_goes_to_hashlife_though_a_steady_pattern_crowds_tiles(monkeypatch):
    monkeypatch.setattr(auto, "_MOST_FOR_TRIAL", 0)
    engine = loaded("auto", GLIDER)
    for _ in range(200):
        engine.advance(4 * 10**100 - engine.generation, seconds=0.05)
    assert engine.cells() == GLIDER.moved(10**100, 10**100)


def test_many_short_requests_add_up_to_a_reason_for_loading_hashlife(monkeypatch):
    record = auto.SpeedComparison.record

    def record_a_millisecond_each(speeds, name, generations, seconds, growth):
        record(speeds, name, generations, generations / 1000, growth)

    monkeypatch.setattr(auto.SpeedComparison, "record", record_a_millisecond_each)
    monkeypatch.setattr(auto.SpeedComparison, "favours", lambda _, other, __: other == "hashlife")
    monkeypatch.setattr(warmup, "is_loaded", lambda _: False)
    engine = loaded("auto", soup(100, 100))
    names = [advanced(engine, 100).name for _ in range(4)]
    assert names == ["tiles", "tiles", "hashlife", "hashlife"]


def test_a_rule_without_kernels_is_offered_to_one_engine_only(monkeypatch):
    asked, create = [], choice.new_engine
    monkeypatch.setattr(choice, "new_engine", lambda name: asked.append(name) or create(name))
    advanced(loaded("auto", soup(120, 120), Drift()), 3)
    assert asked == ["tiles"]


def test_the_stand_in_has_the_whole_budget(kernels):
    rule = parse_rule("B2/S")
    engine = loaded("auto", soup(40, 40), rule, memory_budget=MEGABYTE, interactive=True)
    with pytest.raises(LimitError, match="budget of 1 MB"):
        advanced(engine, 100)


@pytest.mark.parametrize("side", [600, 3000], ids=["outgrows it", "never fits"])
def test_an_error_names_the_whole_budget_and_not_an_engines_share(side):
    engine = loaded("auto", soup(side, side), parse_rule("B2/S"), memory_budget=2 * MEGABYTE)
    with pytest.raises(LimitError, match="budget of 2 MB"):
        advanced(engine, 10**6)
    assert (engine.generation > 0) == (side == 600)
