from dataclasses import replace

import pytest

import lifeapp
from lifeapp import library
from lifeapp.analysis.budget import Clock
from lifeapp.analysis.recognition import library_name
from lifeapp.analysis.run import Run
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.grid import SQUARE
from lifeapp.core.motion import Motion
from lifeapp.core.progress import unwatched
from lifeapp.core.rect import Rect
from lifeapp.rules import parse_rule
from tests.pictures import BLOCK, points

GUN = library.find("gosper-glider-gun").pattern()


def name_of(pattern):
    return library_name(pattern, lifeapp.identify(pattern).motion, unwatched)


def aged(pattern, generations):
    return Run(pattern, Clock(unwatched)).cells(generations)


@pytest.mark.parametrize("id", ["simkin-glider-gun", "space-rake", "blinker-puffer"])
def test_an_entry_is_known_turned_moved_and_later(id):
    entry = library.find(id)
    cells = SQUARE.turn(aged(entry.pattern(), 207), clockwise=True).moved(10**20, -3)
    assert name_of(replace(entry.pattern(), cells=cells)) == entry.name


def test_the_gun_is_known_without_its_first_glider():
    cells = aged(GUN, 29)
    bare = cells.cropped(Rect(0, 0, 36, 9))
    assert cells.population - bare.population == 5
    assert name_of(replace(GUN, cells=bare)) == "Gosper glider gun"


@pytest.mark.parametrize("extra", [[(0, 20)], points(BLOCK, 0, 20)])
def test_with_other_cells_it_is_not_that_gun(extra):
    assert name_of(replace(GUN, cells=GUN.cells | Cells.flat(Bitmap.of(extra)))) is None


def test_nor_is_it_in_another_rule():
    assert library_name(replace(GUN, rule=parse_rule("B38/S23")), Motion(30), unwatched) is None
