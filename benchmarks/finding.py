"""How long the SAT searches take, from the call in Python to its answer.

python benchmarks/finding.py

That includes starting the search's process, encoding, removing cells and checking the answer.
"""

import os
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np

import lifeapp
from lifeapp.search.answer import SearchAnswer

RUNS = 5
WORD = "o4b3ob4ob4o$o5bo2bo4bo$o5bo2b3o2b3o$o5bo2bo4bo$4ob3obo4b4o!"


def soup(side: int, density: float, seed: int) -> lifeapp.Pattern:
    return lifeapp.Pattern.from_array(np.random.default_rng(seed).random((side, side)) < density)


def processor_seconds() -> float:
    """Of this process and of its children that have ended. Windows does not count those."""
    return sum(os.times()[:4])


def measure(title: str, target: float | None, search: Callable[[int], SearchAnswer]) -> None:
    walls, processors, found = [], [], []
    for seed in range(RUNS):
        wall, processor = time.perf_counter(), processor_seconds()
        found.append(search(seed).found)
        walls.append(time.perf_counter() - wall)
        processors.append(processor_seconds() - processor)
    verdict = f"; {target} s {'met' if max(walls) <= target else 'missed'}" if target else ""
    print(
        f"{title}: {median(walls):.2f} s, at worst {max(walls):.2f}; of processor time "
        f"{median(processors):.2f} s, at worst {max(processors):.2f}; found {found}{verdict}",
        flush=True,
    )


def main() -> None:
    parent, eden = lifeapp.find_parent, lifeapp.load("garden-of-eden")
    oscillator = partial(lifeapp.find_oscillator, 3)
    measure("A parent of a 20² soup, 35% full", 1, lambda seed: parent(soup(20, 0.35, seed)))
    measure("An LWSS in 7×6", 1, lambda _: lifeapp.find_spaceship(4, (2, 0), (7, 6)))
    measure("A Garden of Eden", 2, lambda _: parent(eden))
    measure("Period 3 in 10²", 10, lambda _: oscillator((10, 10)))
    measure("A word, two generations back", None, lambda _: parent(lifeapp.parse(WORD), 2))
    measure("A parent of a 20² soup, half full", 1, lambda seed: parent(soup(20, 0.5, seed)))


if __name__ == "__main__":
    main()
