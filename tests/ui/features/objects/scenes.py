"""Patterns to ask about, at known places."""

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.formats import Reading
from lifeapp.rules import LIFE
from lifeapp.ui.common.opening import show_reading

#: It moves south-east.
GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
BLOCK = [(0, 0), (1, 0), (0, 1), (1, 1)]
R_PENTOMINO = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]
#: Generation 9 is a traffic light.
T_TETROMINO = [(0, 0), (1, 0), (2, 0), (1, 1)]


def at(cells, dx, dy):
    return [(x + dx, y + dy) for x, y in cells]


def show(user, cells):
    show_reading(user.context, Reading(Pattern(Cells.flat(Bitmap.of(cells)), LIFE)), preview=True)
    user.pattern()


def go_to(user, generation):
    user.session.go_to(generation)
    user.wait(lambda: user.frame.generation == generation, timeout=60_000)
