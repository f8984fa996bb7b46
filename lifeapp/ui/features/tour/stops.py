"""What the tour shows and says."""

from typing import NamedTuple

from lifeapp import library
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.library import Entry
from lifeapp.rules import LIFE

_GAP = 6


class Stop(NamedTuple):
    title: str
    text: str
    #: The one thing to try, as it goes on from "Click the marked button".
    task: str
    #: Library ids. One is opened as the library would open it; several stand in a row.
    ids: tuple[str, ...]
    #: Generations a second, and the cells of room to show on each side, where not the entry's own.
    speed: int | None = None
    room: int = 0
    #: Whether the cells that are about to change are marked.
    explained: bool = False
    #: The action that the task begins with.
    button: str = "play"

    @property
    def entry(self) -> Entry | None:
        return library.find(self.ids[0]) if len(self.ids) == 1 else None

    def pattern(self) -> Pattern:
        if self.entry:
            return self.entry.pattern()
        row, left = Cells(), 0
        for id in self.ids:
            cells = library.resolve(id).reading.pattern.cells
            bounds = cells.bounds
            assert bounds
            row |= cells.moved(left - bounds.x, -bounds.y - bounds.height // 2)
            left += bounds.width + _GAP
        return Pattern(row, LIFE, name=self.title)


STOPS = (
    Stop(
        "The rules",
        "Each cell has eight neighbours. A live cell survives with two or three live ones, "
        "and an empty cell is born with exactly three. That is all.",
        "to go one generation on.",
        ("r-pentomino",),
        speed=2,
        room=3,
        explained=True,
        button="forward",
    ),
    Stop(
        "Still lifes",
        "Here every live cell has two or three neighbours and no empty cell has three, "
        "so nothing changes.",
        "to play. Then click right beside one to upset it.",
        ("block", "beehive", "loaf", "boat"),
        speed=10,
    ),
    Stop(
        "Oscillators",
        "Some patterns return to where they began. The blinker and the toad take two "
        "generations; the pulsar takes three.",
        "to play.",
        ("blinker", "toad", "pulsar"),
        speed=2,
        room=1,
    ),
    Stop(
        "The glider",
        "These five cells return to their shape every four generations, one step further on. "
        "So a glider can carry a signal.",
        "to let it fly.",
        ("glider",),
        speed=5,
        room=12,
    ),
    Stop(
        "The gun",
        "Bill Gosper’s gun makes a glider every 30 generations, for ever. "
        "Read a stream of gliders as 1, and no stream as 0.",
        "to fire it.",
        ("gosper-glider-gun",),
        speed=30,
        room=16,
    ),
    Stop(
        "A collision",
        "Two gliders that meet just so leave nothing behind. So one stream can switch another off.",
        "and watch them cancel.",
        ("two-gliders-vanish",),
        speed=5,
    ),
    Stop(
        "A gate",
        "Guns and collisions make an AND gate: gliders come out only while both inputs are 1. "
        "Enough gates make a computer.",
        "to play. Then click an input’s label to switch it.",
        ("and-gate",),
    ),
)
