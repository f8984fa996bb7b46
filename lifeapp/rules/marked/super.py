"""Super: History's seven states, and 19 more for coloured signals and labels. Odd ones are live."""

from lifeapp.core.appearance import Appearance
from lifeapp.rules.marked import history
from lifeapp.rules.marked.marked import Seen

_STATES = (
    *history.STATES,
    ("Removable mark, live", "#f060ac"),
    ("Removable mark, dead", "#9b3fa5"),
    ("Blue, live", "#12aef0"),
    ("Blue trail", "#2c6a9e"),
    ("Turquoise, live", "#22bfb0"),
    ("Turquoise trail", "#27805a"),
    ("No trail, live", "#9fa8c4"),
    ("Vanishing label", "#f2684a"),
    ("No trail, salmon", "#ec8577"),
    ("Label that vanishes when touched", "#c9648a"),
    ("No trail, orange", "#ee9412"),
    ("Cycling label 1", "#c4a56a"),
    ("No trail, cyan", "#00bcd4"),
    ("Cycling label 2", "#9c9c9c"),
    ("No trail, lime", "#8cc63f"),
    ("Cycling label 3", "#dd9aa8"),
    ("No trail, green", "#00c274"),
    ("Label that cycles when touched", "#5c6070"),
    ("No trail, rose", "#f0287f"),
)
_LIVE = frozenset(range(1, len(_STATES), 2))
_WITH_TRAIL = frozenset({9, 11})
_NO_TRAIL = frozenset(state for state in _LIVE if state >= 13)
#: Any other live state leaves nothing.
_AFTER_DEATH = {1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}
#: Any other cell takes its state from its parents.
_AFTER_BIRTH = {4: 3, 6: 6, 8: 7}
#: For each label: the neighbours that change it, and what it then becomes.
_LABELS = {
    16: (_LIVE | {14}, 14),
    18: (frozenset({22}), 22),
    20: (frozenset({18}), 18),
    22: (frozenset({20}), 20),
    24: (_LIVE | {14, 18}, 18),
}


class Super(history.OddStatesLive):
    TRAILS = (2, 10, 12)
    TO_HISTORY = dict.fromkeys(_LIVE, 1) | {2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 3, 8: 4, 10: 2, 12: 2}

    @property
    def states(self) -> int:
        return len(_STATES)

    @property
    def appearance(self) -> Appearance:
        names, colours = zip(*_STATES, strict=True)
        return Appearance(colours, names)

    def outcome(self, state: int, lives: int, seen: Seen) -> int:
        if history.BOUNDARY in seen:
            if state in (7, 8) or state >= 13:
                return 0
            if state & 1:
                return _AFTER_DEATH[state]
        if state & 1:
            return state if lives else _AFTER_DEATH.get(state, 0)
        if lives:
            return _AFTER_BIRTH.get(state) or _newborn(seen & _LIVE)
        if state in _LABELS and seen & _LABELS[state][0]:
            return _LABELS[state][1]
        return 0 if state == 14 else state

    def relevant(self, state: int, seen: Seen) -> Seen:
        if history.BOUNDARY in seen and (state & 1 or state == 8 or state >= 13):
            return frozenset({history.BOUNDARY})
        if state & 1 or state in _AFTER_BIRTH:
            return frozenset()
        parents = seen & _LIVE
        if _newborn(parents) == 1 and parents - {3}:
            parents = frozenset({1})
        elif len(parents & _NO_TRAIL) > 1:
            parents = parents - _NO_TRAIL | {13, 15}
        return parents | (seen - _LIVE) & _LABELS[state][0] if state in _LABELS else parents


def _newborn(parents: Seen) -> int:
    """Parents of one colour pass it on. Marked parents count only against some colours."""
    for colours, ignored in ((_NO_TRAIL, 3), (_WITH_TRAIL, 7)):
        others = parents - {ignored}
        if len(others) == 1 and others <= colours:
            return min(others)
    return 13 if parents and parents <= _NO_TRAIL | {7} else 1
