from itertools import product

from lifeapp.core.rect import Rect


def test_a_rectangle_covers_those_that_it_does_not_cut():
    outer = Rect(-1, 0, 3, 2)
    for x, y, width, height in product(range(-2, 3), range(-2, 3), range(1, 5), range(1, 5)):
        inner = Rect(x, y, width, height)
        assert outer.covers(inner) == (outer.intersection(inner) == inner)
