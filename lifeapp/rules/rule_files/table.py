"""The @TABLE section: a list of transitions, of which the first that matches applies."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.cells import MAX_STATES
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MAX_TABLE_LINES, MAX_TRANSITIONS, MAX_VARIABLE_STATES
from lifeapp.core.progress import check_cancelled, checked
from lifeapp.rules.rule_files.sections import BadLine, Section, number_in, quoted
from lifeapp.rules.rule_files.symmetries import LAYOUTS, PERMUTE, Layout, offsets

_DESCRIPTOR = re.compile(r"(n_states|neighborhood|symmetries)\s*:\s*(.*)", re.IGNORECASE)
_VARIABLE = re.compile(r"var\s+([^\s={},]+)(.*)", re.IGNORECASE)
_WORD = re.compile(r"[^\s={},]+")
#: Golly stops at 4,000 characters.
_MAX_LINE_LENGTH = 10_000

#: For each variable that a line repeats: which entries it is in, and its states.
Bindings = tuple[tuple[tuple[bool, ...], tuple[int, ...]], ...]


@dataclass(frozen=True, eq=False)
class TransitionTable:
    layout: Layout
    #: If so, a transition's neighbours match in any order. Other symmetries are written out.
    permutes: bool
    #: By [set, state], whether the set holds the state. Set n is state n alone, for each state.
    sets: NDArray[np.bool_]
    #: A row for each transition: a set for each input, the next state, and an index into `lines`.
    rows: NDArray[np.int32]
    lines: Sequence[tuple[int, str]]

    @property
    def states(self) -> int:
        return int(self.sets.shape[1])

    def line_for(self, cells: Mapping[tuple[int, int], int]) -> tuple[int, str] | None:
        """The first line that matches these states, given by (dx, dy)."""
        rows, states = self.rows, [cells[place] for place in offsets(self.layout.points)]
        for index, state in enumerate(states):
            places = slice(1, len(states)) if self.permutes and index else slice(index, index + 1)
            rows = rows[self.sets[rows[:, places], state].any(axis=1)]
        for row in rows:
            if not self.permutes or _can_pair(self.sets[row[1:-2]][:, states[1:]]):
                return self.lines[int(row[-1])]
        return None


def _can_pair(fits: NDArray[np.bool_]) -> bool:
    """Whether each row can be given a column of its own that it fits."""
    taken = {0}
    for row in fits:
        bits = [1 << column for column, fit in enumerate(row) if fit]
        taken = {used | bit for used in taken for bit in bits if not used & bit}
    return bool(taken)


def parse_table(section: Section) -> TransitionTable:
    descriptors: dict[str, tuple[int, str]] = {}
    parser, lines = None, list(section.lines())
    if len(lines) > MAX_TABLE_LINES:
        raise LimitError(f"A table may have at most {MAX_TABLE_LINES:,} lines.")
    for number, line in checked(lines):
        if len(line) > _MAX_LINE_LENGTH:
            raise BadLine(number, f"a line may have at most {_MAX_LINE_LENGTH:,} characters")
        if descriptor := ":" in line and _DESCRIPTOR.match(line):
            key, value = descriptor[1].lower(), descriptor[2]
            if parser and key != "symmetries" and value != descriptors[key][1]:
                raise BadLine(number, f"{key} cannot change after the first variable or transition")
            descriptors[key] = number, value
        else:
            parser = parser or _Parser(*_described(descriptors, number))
            parser.add(number, line)
    # As in Golly, the last symmetry named applies to the whole table.
    states, layout, symmetry = _described(descriptors, section.line)
    return (parser or _Parser(states, layout, symmetry)).table(symmetry)


def _described(descriptors: dict[str, tuple[int, str]], number: int) -> tuple[int, Layout, str]:
    for key in ("n_states", "neighborhood", "symmetries"):
        if key not in descriptors:
            raise BadLine(number, f"the table needs a line “{key}:” before its transitions")

    def chosen(key: str, choices: Collection[str]) -> str:
        number, value = descriptors[key]
        for choice in choices:
            if choice.lower() == value.lower():
                return choice
        raise BadLine(number, f"{key} must be one of {', '.join(choices)}, not {quoted(value)}")

    states = number_in(descriptors["n_states"][1]) or 0
    if not 2 <= states <= MAX_STATES:
        raise BadLine(descriptors["n_states"][0], f"n_states must be from 2 to {MAX_STATES}")
    layout = LAYOUTS[chosen("neighborhood", LAYOUTS)]
    return states, layout, chosen("symmetries", layout.symmetries)


class _Parser:
    """Collects variables and transitions. Bound variables are written out only at the end."""

    def __init__(self, states: int, layout: Layout, symmetry: str) -> None:
        self._states, self._layout, self._size = states, layout, layout.size
        self._copies = len(layout.orders(symmetry))
        self._sets = {frozenset([state]): state for state in range(states)}
        #: The set that each variable, and each usual spelling of a state, stands for.
        self._set_of = {str(state): state for state in range(states)}
        #: Each variable's states, in the order given.
        self._variables: dict[str, tuple[int, ...]] = {}
        self._listed_states = self._transitions = 0
        self._lines: list[tuple[int, str]] = []
        #: The sets of each line's entries, end to end.
        self._entries: list[int] = []
        #: The indices into `_lines` of those that bind variables alike.
        self._bound: dict[Bindings, list[int]] = defaultdict(list)

    def add(self, number: int, line: str) -> None:
        if variable := line[0] in "vV" and _VARIABLE.match(line):
            self._define(number, variable[1], _WORD.findall(variable[2]))
            return
        words = line.replace(",", " ").split(maxsplit=self._size + 1)
        if "," not in line and self._states <= 10 and len(words) <= self._size:
            words = list(words[0])
        if len(words) <= self._size:
            needed = f"{self._size + 1} entries ({self._layout.points} and the next state)"
            raise BadLine(number, f"a transition needs {needed}, but this has {len(words)}")
        self._add_transition(number, words[: self._size + 1])
        self._lines.append((number, line))

    def _define(self, number: int, name: str, words: list[str]) -> None:
        if not words:
            raise BadLine(number, f"the variable {quoted(name)} has no states")
        states = [
            state
            for word in words
            for state in self._variables.get(word) or [self._set(number, word)]
        ]
        self._listed_states += len(states)
        if self._listed_states > MAX_VARIABLE_STATES:
            raise LimitError(
                f"A table's variables may list at most {MAX_VARIABLE_STATES:,} states."
            )
        self._variables[name] = tuple(dict.fromkeys(states))
        self._set_of[name] = self._sets.setdefault(frozenset(states), len(self._sets))

    def _set(self, number: int, word: str) -> int:
        if word in self._set_of:
            return self._set_of[word]
        state = number_in(word)
        if state is None:
            raise BadLine(number, f"{quoted(word)} is neither a state nor a variable defined above")
        if state >= self._states:
            raise BadLine(number, f"there is no state {state}, as n_states is {self._states}")
        self._set_of[word] = state
        return state

    def _add_transition(self, number: int, words: list[str]) -> None:
        try:
            row = itemgetter(*words)(self._set_of)
        except KeyError:
            row = [self._set(number, word) for word in words]
        if row[-1] >= self._states and words[-1] not in words[:-1]:
            fault = f"the next state {quoted(words[-1])} is a variable that no input has"
            raise BadLine(number, fault)
        self._entries += row
        count = 1
        if used := self._variables.keys() & words:
            # Golly tries the values with the first name in the alphabet changing fastest.
            bindings: Bindings = ()
            for name in sorted(used, reverse=True):
                if words.count(name) > 1:
                    values = self._variables[name]
                    bindings += ((tuple(map(name.__eq__, words)), values),)
                    count *= len(values)
            if bindings:
                self._bound[bindings].append(len(self._lines))
        self._transitions += count
        _check_count(self._transitions * self._copies)

    def _rows(self) -> NDArray[np.int32]:
        """A row for each line and each value of its bound variables."""
        entries = np.array(self._entries, np.int32).reshape(-1, self._size + 1)
        counts = np.ones(len(entries), int)
        for bindings, lines in checked(self._bound.items()):
            counts[lines] = prod(len(values) for _, values in bindings)
        rows = np.column_stack([entries, np.arange(len(entries), dtype=np.int32)]).repeat(counts, 0)
        starts = np.cumsum(counts) - counts
        for bindings, lines in self._bound.items():
            check_cancelled()
            steps = np.arange(counts[lines[0]])
            own = starts[lines][:, None] + steps
            for places, values in reversed(bindings):
                steps, choices = np.divmod(steps, len(values))
                rows[own[..., None], np.flatnonzero(places)] = np.array(values)[choices, None]
        return rows

    def table(self, symmetry: str) -> TransitionTable:
        size = self._size
        orders = [[*order, size, size + 1] for order in self._layout.orders(symmetry)]
        _check_count(self._transitions * len(orders))
        rows = self._rows()[:, orders].reshape(-1, size + 2)
        sets = np.zeros((len(self._sets), self._states), np.bool_)
        for states, index in self._sets.items():
            sets[index, list(states)] = True
        return TransitionTable(self._layout, symmetry == PERMUTE, sets, rows, self._lines)


def _check_count(transitions: int) -> None:
    if transitions > MAX_TRANSITIONS:
        raise LimitError(
            f"A table may have at most {MAX_TRANSITIONS:,} transitions, "
            "counting each value of a repeated variable and each turn or reflection."
        )
