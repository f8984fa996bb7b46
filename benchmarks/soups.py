"""Times the soup search: python benchmarks/soups.py [rules] [workers] [memory]

It needs psutil. Run `workers` on a machine with two idle cores.
"""

import subprocess
import sys
import time
from collections import defaultdict

import psutil

from lifeapp.core.limits import MEGABYTE
from lifeapp.rules import parse_rule
from lifeapp.search.soups.running import search_soups
from lifeapp.search.soups.search import SoupSearch
from lifeapp.search.soups.tally import SoupTally

#: Processor seconds for each rule, after the worker's first report.
SECONDS = 10
CASES = [
    ("Life", "C1"),
    ("Life", "D8_1"),
    ("HighLife", "C1"),
    ("Day & Night", "C1"),
    ("Seeds", "C1"),
]
SOUPS_FOR_EACH_WORKER = 100_000
SOUPS_FOR_MEMORY = 10_000_000


def start(rule: str = "Life", symmetry: str = "C1") -> SoupTally:
    return SoupTally(SoupSearch("k_test", parse_rule(rule), symmetry))


def processor_seconds() -> float:
    this = psutil.Process()
    return sum(sum(each.cpu_times()[:2]) for each in [this, *this.children()])


def rules() -> None:
    for rule, symmetry in CASES:
        tallies = search_soups(start(rule, symmetry), 10**9, workers=1)
        first, began = next(tally for tally in tallies if tally.soups), processor_seconds()
        last = next(tally for tally in tallies if processor_seconds() > began + SECONDS)
        rate = (last.soups - first.soups) / (processor_seconds() - began)
        tallies.close()
        print(f"{rule}, {symmetry}: {rate:,.0f} soups a processor second", flush=True)


def workers() -> None:
    for what, counts in ("one search with two workers", [2]), ("two searches with one", [1, 1]):
        began, runs = time.perf_counter(), []
        for seed, count in zip("ab", counts, strict=False):
            options = f"-n {count * SOUPS_FOR_EACH_WORKER} --workers {count} --seed {seed}"
            command = [sys.executable, "-m", "lifeapp", "soups", *options.split()]
            runs.append(subprocess.Popen(command, stdout=subprocess.DEVNULL))
        assert all(run.wait() == 0 for run in runs)
        rate = 2 * SOUPS_FOR_EACH_WORKER / (time.perf_counter() - began)
        print(f"{what}: {rate:,.0f} soups a second, start included", flush=True)


def memory() -> None:
    this, peaks, shown = psutil.Process(), defaultdict[str, int](int), 0
    for tally in search_soups(start(), SOUPS_FOR_MEMORY):
        for name, processes in ("a worker", this.children()), ("the search", [this]):
            peaks[name] = max([peaks[name], *(each.memory_info().rss for each in processes)])
        if (tenths := 10 * tally.soups // SOUPS_FOR_MEMORY) > shown:
            sizes = ", ".join(f"{name} {size // MEGABYTE} MB" for name, size in peaks.items())
            print(f"{tally.soups:,} soups, {len(tally.census):,} kinds: {sizes}", flush=True)
            shown = tenths


if __name__ == "__main__":
    parts = {part.__name__: part for part in (rules, workers, memory)}
    for name in sys.argv[1:] or parts:
        parts[name]()
