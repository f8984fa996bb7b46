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


def square(x: Coordinates, y: Coordinates) -> NDArray[np.bool_]:
    return np.maximum(abs(x), abs(y)) < 1


def cross(x: Coordinates, y: Coordinates) -> NDArray[np.bool_]:
    return np.minimum(abs(x), abs(y)) < 0.3


def arrowhead(x: Coordinates, y: Coordinates) -> NDArray[np.bool_]:
    """Pointing up, as the arrow does."""
    return (y > 2.2 * abs(x) - 0.9) & (y < 0.4 + 0.6 * abs(x))


def arrow(x: Coordinates, y: Coordinates) -> NDArray[np.bool_]:
    return (y > 1.2 * abs(x) - 1) & ((y < 0) | (abs(x) < 0.22))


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


@cache
def grey(shape: Shape, turns: int = 0) -> tuple[Icon, ...]:
    """The shape in every size, turned clockwise. It takes the colour of the state that has it."""
    return tuple(each._replace(is_grey=True) for each in coloured(shape, turns, "#ffffff", ""))


def coloured(shape: Shape, turns: int, colour: str, ground: str) -> tuple[Icon, ...]:
    """The same in fixed colours. A ground of "" is see-through."""
    front, back = (np.array(list(bytes.fromhex(c[1:] or "000000"))) for c in (colour, ground))
    layers = (np.rot90(_coverage(shape, side), -turns)[..., None] for side in SIDES)
    pictures = ((back + (front - back) * layer).round().astype(np.uint8) for layer in layers)
    return tuple(Icon(len(picture), picture.tobytes(), is_grey=False) for picture in pictures)


@cache
def _coverage(shape: Shape, side: int) -> NDArray[np.float64]:
    """By [y, x], how much of each pixel the shape covers."""
    steps = (np.arange(side * _SAMPLES) + 0.5) * 2 / (side * _SAMPLES) - 1
    inside = shape(*np.meshgrid(steps, steps)).reshape(side, _SAMPLES, side, _SAMPLES)
    return np.asarray(inside.mean(axis=(1, 3)))
