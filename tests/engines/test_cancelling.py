"""Each call of each engine, cancelled at one check after another."""

from contextlib import suppress
from itertools import count

import pytest

from lifeapp.core.cells import Cells
from lifeapp.core.progress import Cancelled, cancellable
from lifeapp.core.raster import Viewport
from lifeapp.engines import choice, create
from lifeapp.rules import LIFE, parse_rule
from tests.cancelling import cancel_after
from tests.engines.running import advanced, after, soup

RULES = dict.fromkeys(["auto", "cells", "tiles", "hashlife", "board"], LIFE)
RULES |= {"row": parse_rule("W30"), "cubes": parse_rule("3D4,5/5")}


def started(name, cells):
    engine = create(name) if name == "auto" else choice.new_engine(name)
    engine.load(cells, RULES[name])
    return engine


@pytest.mark.parametrize("name", RULES)
def test_a_cancelled_load_keeps_the_old_contents(name):
    old, new = soup(20, 20), soup(90, 90, 500, 500, seed=2)
    expected = advanced(started(name, old), 2).cells()
    for checks in count():
        engine = started(name, old)
        with suppress(Cancelled), cancellable(cancel_after(checks)):
            engine.load(Cells(new.layers), RULES[name], 100)
            break
        assert engine.generation == 0
        assert advanced(engine, 2).cells() == expected


@pytest.mark.parametrize("name", RULES)
def test_an_engine_goes_on_after_any_cancelled_call(name):
    cells = soup(12, 12, -5, -5)
    expected = advanced(started(name, cells), 4).cells()
    for checks in count():
        engine, was_cancelled = started(name, cells), True
        with suppress(Cancelled), cancellable(cancel_after(checks)):
            advanced(engine, 2).raster(Viewport(0, 0, 9, 9))
            engine.cells()
            was_cancelled = False
        assert advanced(engine, 4 - engine.generation).cells() == expected
        if not was_cancelled:
            break
    assert checks


def test_auto_offers_the_cells_again_to_an_engine_whose_loading_was_cancelled():
    cells = soup(200, 200)
    expected = after("tiles", cells, 1)
    engine = started("auto", cells)
    for _ in range(3):
        with pytest.raises(Cancelled), cancellable(cancel_after(0)):
            engine.advance(1)
    assert (advanced(engine, 1).cells(), engine.name) == (expected, "tiles")


@pytest.mark.parametrize("name", RULES)
def test_asking_for_no_generations_changes_nothing(name):
    engine = started(name, soup(20, 20))
    before = engine.cells()
    assert (engine.advance(0), engine.generation, engine.cells()) == (0, 0, before)
