"""The view, the speed and the end of play that a LifeViewer script asks for."""

from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from lifeapp.formats.scripts import number, words_in

#: The commands after one of these describe a later view, not the first.
_WAYPOINTS = ("T", "PAUSE", "POI")
_MOST_STEPS_PER_SECOND = 1000


class ViewerSettings(NamedTuple):
    """Each is None unless the script gives it a usable value."""

    #: In pixels to a cell.
    zoom: Fraction | None
    x: Fraction | None
    y: Fraction | None
    steps_per_second: int | None
    stride: int | None
    stop: int | None
    loop: int | None


@lru_cache(maxsize=8)
def viewer_settings(comments: str) -> ViewerSettings:
    found: dict[str, Fraction] = {}
    is_first_view = True
    for command, argument in pairwise(words_in(comments)):
        value = number(argument)
        if command in _WAYPOINTS and value != 0:
            is_first_view = False
        elif value is not None and (is_first_view or command in ("STOP", "LOOP")):
            found["ZOOM" if command == "Z" else command] = value

    def count(command: str) -> int | None:
        return int(found[command]) if found.get(command, 0) >= 1 else None

    zoom, rate = found.get("ZOOM") or None, count("GPS")
    return ViewerSettings(
        -1 / zoom if zoom and zoom < 0 else zoom,  # ZOOM -4 is four cells to a pixel.
        found.get("X"),
        found.get("Y"),
        rate and min(rate, _MOST_STEPS_PER_SECOND),
        count("STEP"),
        count("STOP"),
        count("LOOP"),
    )
