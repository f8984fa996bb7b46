from lifeapp.analysis import objects_in
from lifeapp.analysis.spaceships import Ship, nearest_ship
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.motion import Motion
from lifeapp.core.pattern import Pattern
from lifeapp.document.document import Document
from lifeapp.rules import LIFE
from tests.pictures import GLIDER, points


def flat(cells):
    return Cells.flat(Bitmap.of(cells))


def test_the_nearest_is_judged_where_the_ships_have_got_to():
    gliders = objects_in(flat(points(GLIDER) | points(GLIDER, 100, 100)), LIFE)
    ship = nearest_ship(gliders, 0, (100, 100), later=400)
    assert (ship.generation, ship.phases[0]) == (400, flat(points(GLIDER, 100, 100)))


def test_a_vast_ship_with_an_empty_corner_is_missed_when_it_is_gone():
    fleet = flat(points(GLIDER, 2000, 0) | points(GLIDER, 0, 2000))
    ship, document = Ship("fleet", 0, Motion(4, (1, 1)), [fleet]), Document("cells")
    assert not ship.is_in(document.engine, LIFE)
    document.load(Pattern(fleet, LIFE))
    assert ship.is_in(document.engine, LIFE)
