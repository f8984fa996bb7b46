"""Langton's loops: C. G. Langton, Self-reproduction in cellular automata, Physica D 10 (1984)."""

import numpy as np

from lifeapp.core.appearance import Appearance
from lifeapp.core.diagram import Diagram
from lifeapp.rules import icons

_STATES = 8
_INPUTS = ((0, 0), (0, -1), (1, 0), (0, 1), (-1, 0))

#: For a state and its successor, the neighbours that cause the change, clockwise from any side.
#: The rest of Langton's 219 transitions change nothing, and neither do those that he left out.
_CHANGES = {
    (0, 1): "0007 1232 1242 1262 1272 1275 1422 1432 1442 1472 1625 1722 1752 1762 1772 2527",
    (0, 2): "0001 0011 0012 0013 0021 0026 0027 0062 0072 0102 0232 0522",
    (0, 3): "0006",
    (0, 5): "0052 0212 1252 1725",
    (1, 0): "0271",
    (1, 2): "1152",
    (1, 3): "0226",
    (1, 4): "0024 0124 0224 0242 0264 1124 1224 1242 2224 2243 2324",
    (1, 5): "2425 2527",
    (1, 6): "0202 0262",
    (1, 7): "0007 0027 0127 0227 0232 0267 0272 0542 1127 1227 1272 2227 2254 2327 2426",
    (2, 0): "0025 0252",
    (2, 1): "0007 0232 0552 1126",
    (2, 3): "0042 0207",
    (2, 5): "0057 0572",
    (2, 6): "0032 0321 0322",
    (2, 7): "0051",
    (3, 0): "0122",
    (3, 1): "0004 0042 0102 0251",
    (3, 2): "0002 0062",
    (3, 6): "0007",
    (4, 0): "0112 0122 0125 0212 0252",
    (4, 1): "0222 0322",
    (4, 6): "0232",
    (5, 0): "0052 0222 1222",
    (5, 2): "0002 0023 0027 0202 0212 0215 0272 1212 1242 1272",
    (5, 4): "0224",
    (6, 0): "0212",
    (6, 1): "0001 0002 1213",
    (6, 5): "1212 1222",
    (7, 0): "0112 0122 0125 0212 0272",
    (7, 1): "0222 0225 0232",
    (7, 5): "0252",
}


def diagram() -> Diagram:
    outcomes = np.indices([_STATES] * len(_INPUTS), np.int32)[0]
    for (state, successor), rings in _CHANGES.items():
        for ring in rings.split():
            for turn in range(4):
                outcomes[(state, *map(int, ring[turn:] + ring[:turn]))] = successor
    branches = [np.arange(_STATES**depth, dtype=np.int32) for depth in range(1, len(_INPUTS))]
    return Diagram.reduced(_INPUTS, [each.reshape(-1, _STATES) for each in (*branches, outcomes)])


def appearance() -> Appearance:
    signal, structure = icons.grey(icons.diamond), icons.grey(icons.square)
    return Appearance(
        ("", "#4f7fe0", "#b5564f", "#3fae6a", "#e0b020", "#c65fd1", "#f08a3c", "#2fc4d6"),
        (
            "empty",
            "core",
            "sheath",
            "turning",
            "signal: turn left",
            "signal: detach",
            "signal: start an arm",
            "signal: extend",
        ),
        ((), structure, structure, *[signal] * 5),
    )
