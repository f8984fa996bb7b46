"""What a pattern does without the held object: its parts and its streams."""

from functools import cached_property, lru_cache

from lifeapp.analysis.budget import Clock
from lifeapp.analysis.circuits.circuit import Assembly, Future, future_of
from lifeapp.analysis.circuits.parts import parts_among
from lifeapp.analysis.circuits.paths import Path
from lifeapp.analysis.circuits.shapes import middle
from lifeapp.analysis.objects import find_objects, is_moving
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule

_SECONDS = 1.5
#: A pattern of more objects is ash or a large machine, and is too slow to watch part by part.
_MOST_OBJECTS = 400
_MOST_CELLS = 8000
#: An oscillator of a shorter period has no spaceship flying inside it.
_SHORTEST_LOOP = 14


class Survey:
    """The pattern is run when that is first needed, which may raise LimitError."""

    def __init__(self, circuit: Assembly) -> None:
        self._circuit = circuit
        self.has_gun = any(part.is_gun for part in circuit.parts)

    @cached_property
    def paths(self) -> list[Path]:
        """Without those that are within a gun."""
        guns = [part.body.bounds.grown(2) for part in self._circuit.parts if part.is_gun]

        def is_within(path: Path, area: Rect) -> bool:
            ends = (path.ship.after(age) for age in (0, path.length or 0))
            return path.length is not None and all(area.holds(*middle(end)) for end in ends)

        paths = self._future.paths if self._future else []
        return [path for path in paths if not any(is_within(path, gun) for gun in guns)]

    @cached_property
    def circuit(self) -> Assembly:
        """Without the parts that are lost anyway, as they may be a passing stage of a reaction."""
        lost = self._future.destroyed if self._future else {}
        parts = [part for part in self._circuit.parts if part.is_machine or part not in lost]
        return self._circuit._replace(parts=parts)

    @cached_property
    def _future(self) -> Future | None:
        objects = self._circuit.objects
        if all(
            each.period and each.period < _SHORTEST_LOOP and not is_moving(each) for each in objects
        ):
            return None
        return future_of(self._circuit, None, Clock(lambda _: check_cancelled(), _SECONDS))


@lru_cache(maxsize=4)
def survey_of(live: Bitmap, rule: Rule, generation: int) -> Survey | None:
    """None for a pattern that is too large. It is remembered, as a drag asks again and again."""
    if live.population > _MOST_CELLS:
        return None
    objects = find_objects(live, rule, generation, check_cancelled)
    if len(objects) > _MOST_OBJECTS:
        return None
    parts = parts_among(objects, rule, generation, check_cancelled)
    return Survey(Assembly(objects, parts, rule, generation))
