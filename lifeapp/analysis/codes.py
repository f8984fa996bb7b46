"""Canonical apgcodes, and the names that go with them."""

from functools import lru_cache

from lifeapp.analysis.names import GROUPS, IN_LIFE
from lifeapp.analysis.orbit import Orbit
from lifeapp.core.motion import Kind
from lifeapp.engines.light.logic import logic_of
from lifeapp.formats.apgcode import wechsler
from lifeapp.rules import LIFE

#: The most cells, in all phases together, for which a code is worth finding.
_MAX_CELLS = 100_000
_LETTERS = {Kind.STILL_LIFE: "s", Kind.OSCILLATOR: "p", Kind.SPACESHIP: "q"}
OVERSIZED = "ov_"


@lru_cache(maxsize=4096)
def apgcode_of(orbit: Orbit) -> str:
    """The canonical apgcode; or, as on Catagolue, one like ov_p30 if the object is too large."""
    kind, populations = orbit.motion.kind, [board.bits.bit_count() for board in orbit.boards]
    prefix = f"{_LETTERS[kind]}{populations[0] if kind is Kind.STILL_LIFE else orbit.period}"
    if sum(populations) > _MAX_CELLS:
        return OVERSIZED + prefix
    spellings = []
    # Where the background flashes, only the even generations show the cells as they are.
    for age in range(orbit.parity, orbit.period, orbit.logic.background_period):
        for symmetry in orbit.logic.symmetries:
            points = orbit.points(age) @ symmetry
            spellings.append(wechsler((points - points.min(axis=0)).tolist()))
    return f"x{prefix}_{min(spellings, key=lambda spelling: (len(spelling), spelling))}"


@lru_cache(maxsize=4096)
def name_of(orbit: Orbit) -> str | None:
    """A name from Life holds in any rule where the object goes through the same phases."""
    code = apgcode_of(orbit)
    name = IN_LIFE.get(code) or GROUPS.get(code)
    return name if name and _runs_as_in_life(orbit) else None


def _runs_as_in_life(orbit: Orbit) -> bool:
    life = logic_of(LIFE)
    assert life
    return orbit.logic.rule.grid is LIFE.grid and all(
        life.step(bits, stride, 0) == orbit.logic.step(bits, stride, orbit.parity + age)
        for age, (bits, stride, _, _) in enumerate(orbit.boards)
    )
