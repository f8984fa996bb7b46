"""WireWorld, by Brian Silverman (1987), as A. K. Dewdney gave it in Scientific American, 1990."""

from lifeapp.core.appearance import Appearance
from lifeapp.core.diagram import Diagram
from lifeapp.core.neighbourhood import MOORE
from lifeapp.rules import icons

_STATES = _EMPTY, _HEAD, _TAIL, _WIRE = range(4)

#: The cell's state, and the electron heads seen around it so far.
Summary = tuple[int, int]


def diagram() -> Diagram:
    def successors(summary: Summary, index: int) -> list[Summary]:
        state, heads = summary
        return [(state, heads + (each == _HEAD)) if index else (each, 0) for each in _STATES]

    def outcome(summary: Summary) -> int:
        state, heads = summary
        if state == _WIRE:
            return _HEAD if heads in (1, 2) else _WIRE
        return {_EMPTY: _EMPTY, _HEAD: _TAIL, _TAIL: _WIRE}[state]

    inputs = [(0, 0), *((dx, dy) for dx, dy, _ in MOORE.offsets)]
    return Diagram.explored(inputs, (_EMPTY, 0), successors, outcome)


def appearance() -> Appearance:
    electron = icons.grey(icons.circle)
    return Appearance(
        ("", "#38b6ff", "#e5484d", "#c98f2b"),
        ("empty", "electron head", "electron tail", "wire"),
        ((), electron, electron, icons.grey(icons.square)),
    )
