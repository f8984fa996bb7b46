"""Investigator: live cells in state 1, among 19 kinds of fixed cell that act on them."""

from lifeapp.core.appearance import Appearance
from lifeapp.core.cells import Cells
from lifeapp.rules.marked.marked import Marked, Seen

#: "On" counts as a live neighbour, and "off" as a dead one.
_STATES = (
    ("Empty", ""),
    ("Live", ""),
    ("On, kills", "#12aef0"),
    ("Off, kills", "#e0413a"),
    ("On", "#b4b4bc"),
    ("Off", "#606068"),
    ("Blinking, on, kills", "#dd44ea"),
    ("Blinking, off, kills", "#7a45c2"),
    ("On, gives birth", "#dcbc00"),
    ("Off, gives birth", "#968000"),
    ("Blinking, on", "#82c014"),
    ("Blinking, off", "#1f8540"),
    ("Blinking, on, gives birth", "#f08c14"),
    ("Blinking, off, gives birth", "#a05a1a"),
    ("Off, kills and gives birth", "#4a5cf0"),
    ("On, gives no birth alone", "#9c9c9c"),
    ("On, kills, gives no birth alone", "#7d7d7d"),
    ("On for empty cells", "#f0708c"),
    ("On for live cells", "#b430ae"),
    ("Blinking, on for empty cells", "#10a890"),
    ("Blinking, on for live cells", "#1c7464"),
)
_KILLING = frozenset({2, 3, 6, 7, 14, 16})
_GIVING_BIRTH = frozenset({8, 9, 12, 13, 14})
#: Next to one of these, a birth needs a neighbour in state 1 as well.
_NEEDING_LIVE = frozenset({15, 16})
_ON = frozenset({1, 2, 4, 6, 8, 10, 12, 15, 16})
_ON_FOR_EMPTY, _ON_FOR_LIVE = _ON | {17, 19}, _ON | {18, 20}
_BLINKING = {6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19}
#: State 3 acts just as a boundary cell of History does.
_TO_HISTORY = {1: 1, 3: 6}


class Investigator(Marked):
    TO_HISTORY = _TO_HISTORY
    FROM_HISTORY = (0, 1, 0, 1, 0, 1, 3)

    @property
    def states(self) -> int:
        return len(_STATES)

    @property
    def appearance(self) -> Appearance:
        names, colours = zip(*_STATES, strict=True)
        return Appearance(colours, names)

    def counts_as_live(self, neighbour: int, state: int) -> int:
        return int(neighbour in (_ON_FOR_LIVE if state else _ON_FOR_EMPTY))

    def outcome(self, state: int, lives: int, seen: Seen) -> int:
        if state > 1:
            return _BLINKING.get(state, state)
        if seen & (_KILLING if state else _GIVING_BIRTH):
            return 1 - state
        return 0 if not state and seen & _NEEDING_LIVE and 1 not in seen else lives

    def relevant(self, state: int, seen: Seen) -> Seen:
        kinds = {0: (_GIVING_BIRTH, _NEEDING_LIVE, frozenset({1})), 1: (_KILLING,)}.get(state, ())
        return frozenset(min(kind) for kind in kinds if seen & kind)

    def plain(self, cells: Cells) -> Cells:
        return cells.below_state(2)

    def obstacles(self, cells: Cells) -> Cells:
        return cells - self.plain(cells)
