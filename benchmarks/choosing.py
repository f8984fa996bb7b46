"""How `auto` compares with the better engine, on Golly's Life patterns and on soups.

    python benchmarks/choosing.py [SHARE]

Each pattern is run for 2^10 generations, then for four times as many, and so on, while the better
engine needs under a quarter of a second. Jumps of under 20 ms are left out. With SHARE, only every
SHARE-th pattern is run. It takes about ten minutes, on one core, and needs Debian's golly package.
"""

import math
import os
import sys
import time
from collections.abc import Iterator
from statistics import geometric_mean, quantiles

from workloads import GOLLY_PATTERNS, Soup, Workload

from lifeapp import engines, formats
from lifeapp.core.errors import LimitError
from lifeapp.core.pattern import Pattern
from lifeapp.engines import warmup
from lifeapp.engines.kernels import HASHLIFE, TILES, engines_for

SHORTEST, LONGEST = 0.02, 0.25
#: A pinned engine is given up after so many seconds.
PATIENCE = 1.0
SOUPS = [Soup(512), Soup(2048), Soup(1024, "Day & Night"), Soup(256, "Seeds"), Soup(64, "B34/S34")]


def seconds_for(name: str, pattern: Pattern, generations: int, limit: float) -> float:
    """With loading the pattern, which `auto` does as it advances. Infinite if it is given up."""
    engine, start = engines.create(name), time.perf_counter()
    try:
        engine.load(pattern.cells, pattern.rule)
        while engine.generation < generations:
            engine.advance(generations - engine.generation)
            if time.perf_counter() - start > limit:
                return math.inf
    except LimitError:
        return math.inf
    return time.perf_counter() - start


def jumps(source: Soup | str) -> Iterator[tuple[float, float, Workload]]:
    """For each jump, `auto`'s time and the better engine's, each the best of two runs."""
    pattern = formats.read(Workload(source, 0).path).pattern
    rivals = [TILES, HASHLIFE] if HASHLIFE in engines_for(pattern.rule) else []
    for generations in (4**power for power in range(5, 13) if rivals):
        times = {name: seconds_for(name, pattern, generations, PATIENCE) for name in rivals}
        better = min(times, key=times.__getitem__)
        if times[better] == math.inf:
            return
        if times[better] > SHORTEST:
            chosen = min(seconds_for("auto", pattern, generations, math.inf) for _ in range(2))
            again = seconds_for(better, pattern, generations, PATIENCE)
            yield chosen, min(times[better], again), Workload(source, generations)
        if times[better] > LONGEST:
            return
        rivals = [name for name in rivals if times[name] < math.inf]


def main() -> None:
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    for package in TILES, HASHLIFE:
        warmup.load(package)
    files = sorted(
        str(path.relative_to(GOLLY_PATTERNS))
        for folder in ("Life", "HashLife")
        for path in (GOLLY_PATTERNS / folder).rglob("*")
        if path.suffix in (".rle", ".lif", ".mc", ".gz")
    )
    sources = [*files[:: int(sys.argv[1]) if sys.argv[1:] else 1], *SOUPS]
    rows = [(ours / best, ours, best, work) for each in sources for ours, best, work in jumps(each)]
    rows.sort(key=lambda row: -row[0])
    print(f"{'The worst jumps':52}{'auto':>8}{'better':>8}{'ratio':>8}")
    for ratio, ours, best, work in rows[:15]:
        print(f"{work!s:52}{ours:8.3f}{best:8.3f}{ratio:8.2f}")
    ratios = [row[0] for row in rows]
    print(
        f"\n{len(rows)} jumps: geometric mean {geometric_mean(ratios):.2f}, "
        f"95th percentile {quantiles(ratios, n=20)[-1]:.2f}, worst {ratios[0]:.2f} (target: 2)"
    )


if __name__ == "__main__":
    main()
