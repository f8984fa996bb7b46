"""History: seven states, which keep a trail and a few marks. The odd ones are live."""

from lifeapp.core.appearance import Appearance
from lifeapp.core.cells import Cells
from lifeapp.core.rule import Rule
from lifeapp.rules.marked.marked import Marked, Seen, only

#: Each state's name and colour. The colours show on both light and dark backgrounds.
STATES = (
    ("Empty", ""),
    ("Live", ""),
    ("Trail", "#4f74d9"),
    ("Marked, live", "#3dbb6c"),
    ("Marked, dead", "#e0413a"),
    ("Start, live", "#dcae00"),
    ("Boundary", "#7d7d7d"),
)
#: This state is never born, and kills its live neighbours.
BOUNDARY = 6
_SAME = {state: state for state in range(len(STATES))}
_AFTER_DEATH = {1: 2, 3: 4, 5: 4}
_AFTER_BIRTH = {0: 1, 2: 1, 4: 3}


class OddStatesLive(Marked):
    """History and Super, in which only boundary cells change what the base rule does."""

    FROM_HISTORY = range(len(STATES))
    #: The states that live cells leave behind, other than marks that were put there on purpose.
    TRAILS: tuple[int, ...]

    @property
    def unmarked(self) -> Rule:
        return self.base

    def counts_as_live(self, neighbour: int, state: int) -> int:
        return neighbour & 1

    def plain(self, cells: Cells) -> Cells:
        return self.live(cells)

    def obstacles(self, cells: Cells) -> Cells:
        return only(cells, BOUNDARY)


class History(OddStatesLive):
    TRAILS = (2,)
    TO_HISTORY = _SAME

    @property
    def states(self) -> int:
        return len(STATES)

    @property
    def appearance(self) -> Appearance:
        names, colours = zip(*STATES, strict=True)
        return Appearance(colours, names)

    def outcome(self, state: int, lives: int, seen: Seen) -> int:
        if state & 1:
            return state if lives and BOUNDARY not in seen else _AFTER_DEATH[state]
        return _AFTER_BIRTH.get(state, state) if lives else state

    def relevant(self, state: int, seen: Seen) -> Seen:
        return seen & {BOUNDARY} if state & 1 else frozenset()
