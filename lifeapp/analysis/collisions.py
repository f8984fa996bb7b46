"""Every way in which two gliders can collide in Life, found by trying them all."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product
from typing import Any

from lifeapp import formats
from lifeapp.analysis.contact import contact_with
from lifeapp.analysis.identification import identify
from lifeapp.analysis.objects import LifeObject, as_one_object, bitmap_after
from lifeapp.analysis.pieces import canonical_form
from lifeapp.analysis.verdict import Verdict
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress, unwatched
from lifeapp.core.words import listed
from lifeapp.rules import LIFE

NOTHING = "nothing"
#: The generation of first contact in each of the catalogue's patterns.
CONTACT = 20

_SOUTH_EAST = Bitmap.of([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
#: How far apart the gliders start, and how many lanes are tried to each side: more than can touch.
_DISTANCE, _LANES = 24, 14
_SEEDS = {"B-heptomino": "ob2o$3o$bo!", "pi-heptomino": "3o$obo$obo!"}


@dataclass(frozen=True, eq=False)
class Collision:
    #: "right-angle" or "head-on".
    angle: str
    gliders: tuple[LifeObject, LifeObject]
    verdict: Verdict

    @property
    def ending(self) -> Pattern:
        return Pattern(Cells.flat(bitmap_after(self.verdict.objects, 0)), LIFE)

    @cached_property
    def result(self) -> str:
        """What is left or, where that is a familiar reaction's ash, the reaction."""
        census = self.verdict.census
        if not census:
            return NOTHING
        if reaction := _reactions().get(canonical_form(self.ending.cells.occupied())):
            return reaction
        if len(census) == len(self.verdict.objects) > 1:
            return listed(tally.label for tally in census)
        return self.verdict.outcome

    @property
    def pattern(self) -> Pattern:
        cells = Cells.flat(bitmap_after(self.gliders, 0))
        return Pattern(cells, LIFE, name=f"Two gliders: {self.result}")

    def as_dict(self) -> dict[str, Any]:
        """Plain values, as `lifeapp collisions --json` prints them."""
        return {
            "rle": formats.to_text(formats.clipping(self.pattern.cells, LIFE)),
            "angle": self.angle,
            "result": self.result,
            "census": [tally.as_dict() for tally in self.verdict.census],
            "contact": CONTACT,
            "lifespan": self.verdict.lifespan,
        }


def catalogue(progress: Progress = unwatched) -> list[Collision]:
    """Each collision once, up to symmetry. Sorted by the size of the result, then by lifespan."""
    distinct: dict[bytes, tuple[str, tuple[LifeObject, LifeObject]]] = {}
    for angle, first, second in _approaches():
        progress(0)
        if contact := contact_with(first, [second], 0):
            lead = contact.generation - CONTACT
            distinct.setdefault(
                canonical_form(contact.before), (angle, (first.after(lead), second.after(lead)))
            )
    found: list[Collision] = []
    for angle, gliders in distinct.values():
        pattern = Pattern(Cells.flat(bitmap_after(gliders, 0)), LIFE)
        verdict = identify(pattern, lambda _: progress(len(found) / len(distinct)))
        found.append(Collision(angle, gliders, verdict))
    sizes = {each.result: each.verdict.final_population for each in found}
    return sorted(found, key=lambda c: (sizes[c.result], c.result, c.verdict.lifespan))


def _approaches() -> Iterator[tuple[str, LifeObject, LifeObject]]:
    """Pairs of gliders to try. They close by two columns a period, so two cover every timing."""
    south_west = _SOUTH_EAST.mirrored_x()
    courses = [("right-angle", south_west, 0), ("head-on", south_west.mirrored_y(), _DISTANCE)]
    first = _glider(_SOUTH_EAST)
    for angle, cells, row in courses:
        for phase, column, lane in product(range(4), range(2), range(-_LANES, _LANES + 1)):
            yield (
                angle,
                first,
                replace(_glider(cells).after(phase), x=_DISTANCE + column, y=row + lane),
            )


@cache
def _reactions() -> dict[bytes, str]:
    """The name of each familiar reaction, by the `canonical_form` of what it ends as."""
    return {
        canonical_form(bitmap_after(identify(formats.parse(rle).pattern).objects, 0)): name
        for name, rle in _SEEDS.items()
    }


def _glider(cells: Bitmap) -> LifeObject:
    glider = as_one_object(cells, LIFE, 0)
    assert glider
    return glider
