"""What a pattern does without the held object: its parts and its streams."""

from functools import lru_cache
from typing import NamedTuple

from lifeapp.analysis.budget import Clock
from lifeapp.analysis.circuits.circuit import Circuit, future_of
from lifeapp.analysis.circuits.parts import parts_among
from lifeapp.analysis.circuits.paths import Path
from lifeapp.analysis.contact import is_moving
from lifeapp.analysis.objects import find_objects
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.errors import LimitError
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rule import Rule

_SECONDS = 1.5
#: A pattern of more objects is ash or a large machine, and is too slow to watch part by part.
_MOST_OBJECTS = 400
_MOST_CELLS = 8000


class Survey(NamedTuple):
    #: Its parts are only those that last while nothing is added.
    circuit: Circuit
    paths: list[Path]

    @property
    def has_stream(self) -> bool:
        return any(path.period for path in self.paths) or any(
            part.name == "gun" for part in self.circuit.parts
        )


@lru_cache(maxsize=4)
def survey_of(live: Bitmap, rule: Rule, generation: int) -> Survey | None:
    """None for a pattern that is too large. It is remembered, as a drag asks again and again."""
    if live.population > _MOST_CELLS:
        return None
    objects = find_objects(live, rule, generation, check_cancelled)
    if len(objects) > _MOST_OBJECTS:
        return None
    parts = parts_among(objects, rule, generation, check_cancelled)
    circuit = Circuit(objects, parts, rule, generation)
    if not any(is_moving(each) or (each.period or 9) > 8 for each in objects):
        return Survey(circuit, [])
    try:
        future = future_of(circuit, None, Clock(lambda _: check_cancelled(), _SECONDS))
    except LimitError:
        return None
    # What is lost anyway may be a passing stage of a reaction. A gun is worth saving, though.
    lasting = [part for part in parts if part not in future.destroyed or part.name == "gun"]
    return Survey(circuit._replace(parts=lasting), future.paths)
