"""Circuits for the tests to build on, and an engine to check them with."""

import lifeapp
from lifeapp.analysis import objects_in
from lifeapp.analysis.objects import is_moving
from lifeapp.analysis.outcome import prospects
from lifeapp.analysis.picking import held_object
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.rules import LIFE


def load(name, x=0, y=0):
    return lifeapp.load(name).cells.moved(x, y)


def evolved(cells, generations, rule=LIFE, engine="tiles"):
    universe = lifeapp.Universe(Pattern(cells, rule), engine=engine)
    universe.step(generations)
    return universe.pattern.cells


def hold(cells, rule=LIFE):
    return held_object(cells, rule, 0)


def cells_of(found):
    return Cells.flat(found.bitmap)


def forecast(held, rest, rule=LIFE):
    return [*prospects(hold(held, rule), Pattern(rest, rule))][-1]


def escaped(cells, generations):
    """The headings of the spaceships that are then well clear of where the cells were."""
    later = evolved(cells, generations)
    far = later - later.cropped(cells.bounds.grown(60))
    return [each.motion.direction for each in objects_in(far, LIFE) if is_moving(each)]
