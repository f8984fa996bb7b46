"""Claims that a machine does its job, each checked against a plain model of that job."""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import product

import lifeapp
from lifeapp.core.cells import Cells
from lifeapp.core.rect import Rect
from tests.golly import at_origin
from tests.library.claims.running import universes

_LWSS = lifeapp.parse("b2o$2ob2o$b4o$2b2o!").cells


def check_primes(entry, primes):
    """A lightweight spaceship is at the gate for each prime, and its label has caught up."""
    numbers, gate = range(1, primes["below"]), Rect(*primes["gate"])
    labelled = [label for label in entry.labels if label.text.isdigit()]
    runs = universes(entry, [n * primes["every"] for n in numbers], "hashlife")
    for n, universe in zip(numbers, runs, strict=True):
        is_prime = n > 1 and all(n % factor for factor in range(2, n))
        seen = at_origin(universe.pattern.cells.cropped(gate))
        here = [label.text for label in labelled if label.area_at(universe.generation) == gate]
        assert (seen, here) == ((_LWSS, [str(n)]) if is_prime else (Cells(), []))
    for label in labelled:
        area = label.area_at(universe.generation)
        assert at_origin(universe.pattern.cells.cropped(area)) == _LWSS


def check_unit_cell(entry, unit):
    """A tiling takes two steps of Life, from a start with every case of the rule in it."""
    side, state, pattern = unit["side"], Rect(*unit["state"]), entry.pattern()
    glider = pattern.cells.cropped(state)
    board = list(product(range(9), repeat=2))
    rng = random.Random(8)
    live = {(x, y) for x, y in board if rng.random() < x / 8}
    assert len({(cell in live, _neighbours(cell, live)) for cell in board}) == 2 * 9

    def tiling():
        cells = Cells()
        for x, y in board:
            tile = pattern.cells if (x, y) in live else pattern.cells - glider
            cells |= tile.moved(x * side, y * side)
        return cells

    universe = lifeapp.Universe(replace(pattern, cells=tiling()), engine="hashlife")
    for _ in range(2):
        universe.step(unit["every"])
        live = {cell for cell in board if _neighbours(cell, live) in (3, 2 if cell in live else 3)}
        assert universe.pattern.cells.cropped(Rect(0, 0, 9 * side, 9 * side)) == tiling()


def _neighbours(cell, live):
    return sum(max(abs(x - cell[0]), abs(y - cell[1])) == 1 for x, y in live)


def check_turing_machine(entry, machine):
    """At each step, and after it halts, the stacks hold the tape to either side of the head."""
    program = {(state, read): action for state, read, *action in machine["program"]}
    tape, head, state, moves = defaultdict(int, enumerate(machine["tape"])), 0, 0, 0
    generations = [n * machine["every"] for n in range(1, machine["steps"] + 3)]
    for universe in universes(entry, generations, "hashlife"):
        pattern = universe.pattern
        stored = {(place, symbol) for place, symbol, *cell in machine["stacks"] if cell in pattern}
        assert stored == {(at - head, each) for at, each in tape.items() if each and at != head}
        if action := program.get((state, tape[head])):
            tape[head], move, state = action
            head, moves = head + move, moves + 1
    assert moves + 1 == machine["steps"], "The last step is the one that halts."
    assert [tape[at] for at in sorted(tape) if tape[at]] == machine["result"]


def check_builds(entry, builds):
    site, stops = Rect(*builds["site"]), builds["stops"]
    start, almost, end, later = (
        universe.pattern.cells for universe in universes(entry, [0, stops - 1, stops, stops + 1])
    )
    assert at_origin(start.cropped(site)) == lifeapp.parse(builds["start"]).cells
    assert at_origin(end.cropped(site)) == lifeapp.parse(builds["result"]).cells
    assert almost != end == later
