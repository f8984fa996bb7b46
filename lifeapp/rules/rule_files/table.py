"""The @TABLE section: a list of transitions, of which the first that matches applies."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import prod

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MAX_TABLE_LINES, MAX_TRANSITIONS, MAX_VARIABLE_STATES
from lifeapp.core.progress import checked
from lifeapp.rules.rule_files.sections import BadLine, Section, number_in, quoted
from lifeapp.rules.rule_files.symmetries import LAYOUTS, PERMUTE, Layout, offsets

_DESCRIPTOR = re.compile(r"(n_states|neighborhood|symmetries)\s*:\s*(.*)", re.IGNORECASE)
_VARIABLE = re.compile(r"var\s+([^\s={},]+)(.*)", re.IGNORECASE)
#: Golly stops at 4,000 characters.
_MAX_LINE_LENGTH = 10_000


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
    parser = None
    for count, (number, line) in enumerate(section.lines()):
        if count >= MAX_TABLE_LINES:
            raise LimitError(f"A table may have at most {MAX_TABLE_LINES:,} lines.")
        if len(line) > _MAX_LINE_LENGTH:
            raise BadLine(number, f"a line may have at most {_MAX_LINE_LENGTH:,} characters")
        if descriptor := _DESCRIPTOR.match(line):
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
    if not 2 <= states <= 256:
        raise BadLine(descriptors["n_states"][0], "n_states must be from 2 to 256")
    layout = LAYOUTS[chosen("neighborhood", LAYOUTS)]
    return states, layout, chosen("symmetries", layout.symmetries)


class _Parser:
    """Collects variables and transitions, with a row for each value of the bound variables."""

    def __init__(self, states: int, layout: Layout, symmetry: str) -> None:
        self._states, self._layout, self._size = states, layout, layout.size
        self._copies = len(layout.orders(symmetry))
        self._sets = {frozenset([state]): state for state in range(states)}
        #: Each variable's states, in the order given.
        self._variables: dict[str, tuple[int, ...]] = {}
        self._set_of_variable: dict[str, int] = {}
        self._listed = 0
        self._rows: list[Sequence[int]] = []
        self._lines: list[tuple[int, str]] = []
        self._number = cache(number_in)

    def add(self, number: int, line: str) -> None:
        if variable := _VARIABLE.match(line):
            self._define(number, variable[1], re.findall(r"[^\s={},]+", variable[2]))
            return
        words = line.replace(",", " ").split()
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
            for state in self._variables.get(word) or [self._state(number, word)]
        ]
        self._listed += len(states)
        if self._listed > MAX_VARIABLE_STATES:
            raise LimitError(
                f"A table's variables may list at most {MAX_VARIABLE_STATES:,} states."
            )
        self._variables[name] = tuple(dict.fromkeys(states))
        self._set_of_variable[name] = self._sets.setdefault(frozenset(states), len(self._sets))

    def _state(self, number: int, word: str) -> int:
        state = self._number(word)
        if state is None:
            raise BadLine(number, f"{quoted(word)} is neither a state nor a variable defined above")
        if state >= self._states:
            raise BadLine(number, f"there is no state {state}, as n_states is {self._states}")
        return state

    def _add_transition(self, number: int, words: list[str]) -> None:
        sets = self._set_of_variable
        row = [sets[word] if word in sets else self._state(number, word) for word in words]
        used = [word for word in words if word in sets]
        # Golly tries the values with the first name in the alphabet changing fastest.
        repeated = Counter(used).items() if len(set(used)) < len(used) else ()
        bound = sorted((name for name, count in repeated if count > 1), reverse=True)
        if row[-1] >= self._states and words[-1] not in bound:
            fault = f"the next state {quoted(words[-1])} is a variable that no input has"
            raise BadLine(number, fault)
        row.append(len(self._lines))
        choices = [self._variables[name] for name in bound]
        _check_count((len(self._rows) + prod(map(len, choices))) * self._copies)
        places = [(place, bound.index(word)) for place, word in enumerate(words) if word in bound]
        for values in checked(product(*choices)):
            for place, index in places:
                row[place] = values[index]
            self._rows.append(tuple(row))

    def table(self, symmetry: str) -> TransitionTable:
        size = self._size
        orders = [[*order, size, size + 1] for order in self._layout.orders(symmetry)]
        _check_count(len(self._rows) * len(orders))
        rows = np.array(self._rows, np.int32).reshape(-1, size + 2)[:, orders]
        sets = np.zeros((len(self._sets), self._states), np.bool_)
        for states, index in self._sets.items():
            sets[index, list(states)] = True
        rows = rows.reshape(-1, size + 2)
        return TransitionTable(self._layout, symmetry == PERMUTE, sets, rows, self._lines)


def _check_count(transitions: int) -> None:
    if transitions > MAX_TRANSITIONS:
        raise LimitError(
            f"A table may have at most {MAX_TRANSITIONS:,} transitions, "
            "counting each value of a repeated variable and each turn or reflection."
        )
