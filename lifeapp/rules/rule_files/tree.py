"""The @TREE section: a decision diagram, listed from its leaves to its root."""

import re

import numpy as np
from numpy.typing import NDArray

from lifeapp.core.cells import MAX_STATES
from lifeapp.core.diagram import Diagram, check_branches
from lifeapp.core.neighbourhood import MOORE, VON_NEUMANN, Neighbourhood
from lifeapp.core.progress import checked
from lifeapp.rules.rule_files.sections import BadLine, Section, number_in
from lifeapp.rules.rule_files.symmetries import offsets

_SETTING = re.compile(r"(num_states|num_neighbors|num_nodes)\s*=(.*)")
#: A depth, and that many branches.
_NODE = r"[0-9]{1,9}+(?:[ \t]++[0-9]{1,9}+){%d}+"
_LAYOUTS = {4: (VON_NEUMANN, "N,W,E,S,C"), 8: (MOORE, "NW,NE,SW,SE,N,W,E,S,C")}


def parse_tree(section: Section) -> tuple[Diagram, Neighbourhood]:
    settings: dict[str, tuple[int, int]] = {}
    lines: list[tuple[int, str]] = []
    for number, line in section.lines():
        if setting := _SETTING.match(line):
            settings[setting[1]] = number, number_in(setting[2]) or 0
        else:
            lines.append((number, line))
    states, neighbours = _checked_settings(settings, section.line, len(lines))
    is_node = re.compile(_NODE % states).fullmatch
    for number, line in checked(lines):
        if not is_node(line):
            raise BadLine(number, f"a node needs {states + 1} numbers: its depth and its branches")
    nodes = np.fromstring(" ".join(line for _, line in lines), np.int32, sep=" ")
    nodes = nodes.reshape(-1, states + 1)
    depths, branches = nodes[:, 0], nodes[:, 1:]
    _check_nodes(depths, branches, neighbours + 1, [number for number, _ in lines])

    levels, reached = [], np.array([len(nodes) - 1])
    for _ in range(neighbours):
        reached, numbers = np.unique(branches[reached], return_inverse=True)
        levels.append(numbers.reshape(-1, states).astype(np.int32))
    neighbourhood, points = _LAYOUTS[neighbours]
    return Diagram.reduced(offsets(points), [*levels, branches[reached]]), neighbourhood


def _checked_settings(
    settings: dict[str, tuple[int, int]], heading: int, nodes: int
) -> tuple[int, int]:
    def value(key: str) -> int:
        if key not in settings:
            raise BadLine(heading, f"the tree needs a line “{key}=”")
        return settings[key][1]

    if not 2 <= value("num_states") <= MAX_STATES:
        raise BadLine(settings["num_states"][0], f"num_states must be from 2 to {MAX_STATES}")
    if value("num_neighbors") not in _LAYOUTS:
        raise BadLine(settings["num_neighbors"][0], "num_neighbors must be 4 or 8")
    if value("num_nodes") != nodes or not nodes:
        fault = f"num_nodes is {value('num_nodes'):,}, but the tree lists {nodes or 'none'}"
        raise BadLine(settings["num_nodes"][0], fault)
    check_branches(nodes * value("num_states"))
    return value("num_states"), value("num_neighbors")


def _check_nodes(
    depths: NDArray[np.int32], branches: NDArray[np.int32], height: int, numbers: list[int]
) -> None:
    def refuse(faulty: NDArray[np.bool_], fault: str) -> None:
        if faulty.any():
            raise BadLine(numbers[faulty.argmax()], fault)

    states, highest, inner = branches.shape[1], branches.max(axis=1), depths > 1
    refuse((depths < 1) | (depths > height), f"a node's depth must be from 1 to {height}")
    refuse(~inner & (highest >= states), f"a next state must be below {states}")
    refuse(inner & (highest >= np.arange(len(depths))), "a branch leads to a node not listed above")
    skips = (depths.take(branches, mode="clip") != depths[:, None] - 1).any(axis=1)
    refuse(inner & skips, "each branch must lead to a node whose depth is one less")
    if depths[-1] != height:
        raise BadLine(numbers[-1], f"the last node is the root, so its depth must be {height}")
