"""Icons that are drawn from formulas: those that a .rule file can ask for by name, and others."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.appearance import Icon

SIDES = (7, 15, 31)

Coordinates = NDArray[np.float64]
#: Which points are inside. x runs to the right and y downwards, each from -1 to 1.
Shape = Callable[[Coordinates, Coordinates], NDArray[np.bool_]]

_SAMPLES = 3


def circle(x: Coordinates, y: Coordinates) -> NDArray[np.bool_]:
    return np.hypot(x, y) < 0.9


def diamond(x: Coordinates, y: Coordinates) -> NDArray[np.bool_]:
    return abs(x) + abs(y) < 1


#: The shapes of states 1, 2 and so on. Hexagons lean, as they do on a grid of squares.
NAMED: dict[str, tuple[Shape, ...]] = {
    "circles": (circle,),
    "diamonds": (diamond,),
    "hexagons": (lambda x, y: (np.maximum(abs(x), abs(y)) < 0.9) & (abs(x - y) < 0.9),),
    "triangles": (
        lambda x, y: y - x > 0.1,
        lambda x, y: x - y > 0.1,
        lambda x, y: abs(x - y) > 0.1,
    ),
}


def coverage(shape: Shape, side: int, turns: int = 0) -> NDArray[np.float64]:
    """By [y, x], how much of each pixel the shape covers, after quarter turns clockwise."""
    steps = (np.arange(side * _SAMPLES) + 0.5) * 2 / (side * _SAMPLES) - 1
    inside = shape(*np.meshgrid(steps, steps)).reshape(side, _SAMPLES, side, _SAMPLES)
    return np.asarray(np.rot90(inside.mean(axis=(1, 3)), -turns))


@cache
def grey(shape: Shape, side: int, turns: int = 0) -> Icon:
    """The shape, in the colour of whichever state has the icon."""
    levels = (coverage(shape, side, turns) * 255).round().astype(np.uint8)
    return Icon(side, levels.repeat(3).tobytes(), is_grey=True)


def named(name: str, side: int) -> list[Icon]:
    return [grey(shape, side) for shape in NAMED[name]]
