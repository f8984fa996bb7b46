"""The symmetries that an oscillator or a spaceship can be asked to have, about its box's middle."""

import numpy as np

from lifeapp.core.errors import LifeError
from lifeapp.core.grid import SQUARE, Symmetry
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.engines.light.logic import logic_of

_HALF_TURN = Symmetry(-1, 0, 0, -1)

#: Each is a whole group, but for the identity.
SYMMETRIES: dict[str, tuple[Symmetry, ...]] = {
    "none": (),
    "left-right": (SQUARE.mirror_x,),
    "top-bottom": (SQUARE.mirror_y,),
    "both-mirrors": (SQUARE.mirror_x, SQUARE.mirror_y, _HALF_TURN),
    "diagonal": (Symmetry(0, 1, 1, 0),),
    "antidiagonal": (Symmetry(0, -1, -1, 0),),
    "half-turn": (_HALF_TURN,),
    "quarter-turn": (SQUARE.rotation, _HALF_TURN, SQUARE.rotation.then(_HALF_TURN)),
    "full": tuple(SQUARE.symmetries),
}


def symmetries_called(
    name: str, rule: Rule, box: Rect, shift: tuple[int, int]
) -> tuple[Symmetry, ...]:
    """Refuses those that the rule, the box or the shift does not have."""
    if name not in SYMMETRIES:
        raise LifeError(f"There is no symmetry “{name}”; choose from {', '.join(SYMMETRIES)}.")
    for each in SYMMETRIES[name]:
        if each.apply(*shift) != shift:
            raise LifeError(f"A spaceship that moves that way cannot have {name} symmetry.")
        if each.b and box.width != box.height:
            raise LifeError(f"For {name} symmetry the box must be square.")
        if not _is_symmetry_of(rule, each):
            raise LifeError(f"The rule itself does not have {name} symmetry.")
    return SYMMETRIES[name]


def _is_symmetry_of(rule: Rule, symmetry: Symmetry) -> bool:
    logic = logic_of(rule)
    assert logic
    return any(np.array_equal(each.ravel(), symmetry) for each in logic.symmetries)
