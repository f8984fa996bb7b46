"""What one core can do at best, and how near the engines come: python benchmarks/limits.py"""

import os
import time
from collections.abc import Callable

import numba
import numpy as np
import workloads

from lifeapp import engines, formats
from lifeapp.engines.evolution import advance_to
from lifeapp.engines.hashlife import base_case
from lifeapp.engines.hashlife.step import PAUSED
from lifeapp.engines.logic import next_generation, program_for
from lifeapp.engines.pages import aligned_zeros
from lifeapp.engines.vectors import pointer_to, prefetch
from lifeapp.rules import LIFE

ROWS, PASSES = 1024, 100_000
#: As large as the tables of the larger workloads: 64 MB, in lines of eight words.
LINES, READS, AHEAD = 2**20, 2**23, 32
#: A result takes ten look-ups, each of an entry and a record.
READS_FOR_A_RESULT = 20


@numba.njit
def step_in_cache(program, strip):
    for _ in range(PASSES):
        next_generation(program, 0, pointer_to(strip), 0, ROWS, pointer_to(strip))


@numba.njit
def read_in_a_chain(words):
    place = 0
    for _ in range(READS):
        place = words[place]
    return place


@numba.njit
def read_overlapped(words, places):
    total = 0
    for index in range(READS):
        prefetch(pointer_to(words), places[index + AHEAD])
        total += words[places[index]]
    return total


def best(work: Callable[[], object]) -> float:
    times = []
    for _ in range(4):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def arithmetic() -> None:
    strip, program = aligned_zeros(ROWS + 16), program_for(LIFE)
    limit = 64 * ROWS * PASSES / best(lambda: step_in_cache(program, strip))
    pattern, engine = formats.read(workloads.SOUP.path).pattern, engines.create("tiles")
    loading = best(lambda: engine.load(pattern.cells, LIFE))
    both = best(lambda: (engine.load(pattern.cells, LIFE), advance_to(engine, 200)))
    rate = 2048**2 * 200 / (both - loading)
    print(f"Life in the fastest cache: {limit / 1e9:.0f} billion cells a second")
    print(f"tiles on a soup that is all awake: {rate / 1e9:.0f} billion, {rate / limit:.0%}")


def memory() -> None:
    random, words = np.random.default_rng(0), aligned_zeros(8 * LINES)
    order = 8 * random.permutation(LINES)
    words[order] = np.roll(order, 1)
    places = 8 * random.integers(LINES, size=READS + AHEAD)
    chained = best(lambda: read_in_a_chain(words)) / READS
    overlapped = best(lambda: read_overlapped(words, places)) / READS
    print(f"A random read: {chained * 1e9:.0f} ns alone, {overlapped * 1e9:.1f} ns among others")
    print(f"One result's reads, none cached: {READS_FOR_A_RESULT * overlapped * 1e9:.0f} ns")
    for work in workloads.HASHLIFE[3:] + workloads.MORE_HASHLIFE[2:4]:
        each = seconds_for_a_result(work)
        print(f"hashlife, {work}: {each * 1e9:.0f} ns a result")


def seconds_for_a_result(work: workloads.Workload) -> float:
    """Results are estimated from the calls of the kernel that did their full share."""
    pattern, engine, calls = formats.read(work.path).pattern, engines.create("hashlife"), []
    kernel = base_case._run
    base_case._run = lambda *arguments: calls.append(kernel(*arguments)) or calls[-1]
    engine.load(pattern.cells, LIFE)
    start = time.process_time()
    advance_to(engine, work.generations)
    base_case._run = kernel
    return (time.process_time() - start) / (calls.count(PAUSED) * base_case.NODES_PER_CALL)


if __name__ == "__main__":
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-1:])
    arithmetic()
    memory()
