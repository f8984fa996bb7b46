"""Time the engines beside Golly and lifelib, and check that the populations agree.

    python benchmarks/engines.py [GROUP ...] [--repeat N]

It ends with each target beside its worst figure.
Needs Linux and Debian's golly package; lifelib (python-lifelib) is left out if it is missing.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean

import click
import contenders
import workloads
from contenders import Result
from workloads import Workload

from lifeapp import formats
from lifeapp.core.limits import MEGABYTE
from lifeapp.engines import warmup
from lifeapp.engines.kernels import PACKAGES

CORES = len(os.sched_getaffinity(0))


class Bench:
    """Keeps the fastest of several runs, and every population to compare the next with."""

    def __init__(self, repeat: int) -> None:
        self.repeat = repeat
        #: For each target: what it is, the figure, the bound, and whether that is kept.
        self.verdicts: list[tuple[str, str, str, str]] = []
        self._populations: dict[Workload, int] = {}

    def at_least(self, bound: float, label: str, figure: float) -> None:
        self._judge(label, figure, f"≥ {bound:,}", figure >= bound)

    def at_most(self, bound: float, label: str, figure: float) -> None:
        self._judge(label, figure, f"≤ {bound:,}", figure <= bound)

    def _judge(self, label: str, figure: float, bound: str, is_met: bool) -> None:
        self.verdicts.append((label, f"{figure:,.2f}", bound, "met" if is_met else "MISSED"))

    def run(self, name: str, work: Workload, cores: int = CORES, limit: float = 300) -> Result:
        def once() -> Result:
            if name in contenders.ALGORITHMS:
                return contenders.bgolly(name, work.path, work.generations, limit)
            return contenders.in_python(name, work.path, work.generations, cores, limit)

        best = min(once() for _ in range(self.repeat))
        expected = self._populations.setdefault(work, best.population)
        if best.population != expected:
            raise click.ClickException(
                f"{work}: {name} has {best.population} cells, not {expected}"
            )
        return best

    def time(self, action: Callable[[], object]) -> float:
        def once() -> float:
            start = time.perf_counter()
            action()
            return time.perf_counter() - start

        return min(once() for _ in range(self.repeat))


def row(label: object, *columns: str) -> None:
    click.echo(f"{label!s:44}" + "".join(f"{column:>15}" for column in columns))


def heading(title: str, *columns: str) -> None:
    click.echo()
    row(title, *columns)


def seconds(result: Result) -> str:
    return f"{result.seconds:.3f} s"


def megabytes(result: Result) -> str:
    return f"{result.peak_bytes / MEGABYTE:.1f} MB"


def times(*ratios: float) -> list[str]:
    return [f"{ratio:.2f}×" for ratio in ratios]


def summary(ratios: list[list[float]], skipped_columns: int) -> None:
    for label, reduce in ("  geometric mean", geometric_mean), ("  least", min):
        row(label, *[""] * skipped_columns, *times(*map(reduce, zip(*ratios, strict=True))))


def against_quicklife(bench: Bench, title: str, works: list[Workload]) -> list[list[float]]:
    """Returns each one's ratios, on one core and on all."""
    heading(title, "population", "QuickLife", "tiles, 1 core", "1 core", f"{CORES} cores")
    ratios = []
    for work in works:
        golly, one = bench.run("QuickLife", work), bench.run("tiles", work, cores=1)
        ratios.append([golly.seconds / ours.seconds for ours in (one, bench.run("tiles", work))])
        row(work, f"{one.population:,}", seconds(golly), seconds(one), *times(*ratios[-1]))
    summary(ratios, skipped_columns=3)
    return ratios


def tiles(bench: Bench) -> None:
    ratios = against_quicklife(bench, "tiles", workloads.TILES)
    ratios += against_quicklife(bench, "tiles, more patterns", workloads.MORE_TILES)
    for cores, column in zip(("one core", "all cores"), zip(*ratios, strict=True), strict=True):
        bench.at_least(10, f"tiles on {cores} vs QuickLife, mean", geometric_mean(column))
        bench.at_least(4, f"tiles on {cores} vs QuickLife, least", min(column))


def rules(bench: Bench) -> None:
    ratios = against_quicklife(bench, "tiles, other rules", workloads.OTHER_RULES)
    bench.at_least(4, "other B/S rules vs QuickLife, least", min(map(min, ratios)))


def worlds(bench: Bench) -> None:
    heading("tiles, other worlds", "population", "Golly's best", "in", "tiles, 1 core", "ratio")
    for family, works in workloads.WORLDS.items():
        ratios = []
        for work in works:
            (golly, best), ours = gollys_best(bench, work), bench.run("tiles", work, cores=1)
            ratios.append(golly.seconds / ours.seconds)
            columns = f"{ours.population:,}", best, seconds(golly), seconds(ours)
            row(work, *columns, *times(ratios[-1]))
        bench.at_least(3, f"{family} soups vs Golly's best, least", min(ratios))


def gollys_best(bench: Bench, work: Workload) -> tuple[Result, str]:
    """Its HashLife is stopped once it is clearly slower than its QuickLife."""
    if formats.read(work.path).pattern.rule.states > 2:
        return bench.run("Generations", work), "Generations"
    best = bench.run("QuickLife", work), "QuickLife"
    with suppress(subprocess.TimeoutExpired):
        best = min(best, (bench.run("HashLife", work, limit=1 + 1.5 * best[0].seconds), "HashLife"))
    return best


def cubes(bench: Bench) -> None:
    sys.path.append(str(Path(__file__).parents[1]))  # It is checked by the tests' plain count.
    from cubes import measure_all

    click.echo()
    bench.at_least(1000, "100³ soups, generations a second, least", measure_all())


def threads(bench: Bench) -> None:
    heading("tiles, threads", "1 core", "2 cores", "gain")
    for bound, size, works in (1.6, "large", workloads.LARGE), (1, "small", workloads.SMALL):
        gains = []
        for work in works:
            one, two = (bench.run("tiles", work, cores) for cores in (1, 2))
            gains.append(one.seconds / two.seconds)
            row(work, seconds(one), seconds(two), *times(gains[-1]))
        bench.at_least(bound, f"two cores vs one, {size} patterns, least", min(gains))


def scaling(bench: Bench) -> None:
    heading("tiles, ten times the area", "1 core", f"{CORES} cores", "memory", "for each tile")
    figures, kilobytes = [], []
    for work in workloads.SOUP, workloads.TENFOLD_SOUP:
        one, every = bench.run("tiles", work, cores=1), bench.run("tiles", work)
        kilobytes.append(every.peak_bytes / every.tiles / 1024)
        row(work, seconds(one), seconds(every), megabytes(every), f"{kilobytes[-1]:.2f} KB")
        figures.append((one.seconds, every.seconds, every.peak_bytes))
    *slowing, swelling = (large / small for small, large in zip(*figures, strict=True))
    row("  ratio", *times(*slowing, swelling))
    bench.at_most(1.5, "tiles' memory, KB a tile, most", max(kilobytes))
    bench.at_most(12, "ten times the area, time, most", max(slowing))
    bench.at_most(12, "ten times the area, memory", swelling)


def hashlife(bench: Bench) -> None:
    peers = ["HashLife", "lifelib"] if find_spec("lifelib") else ["HashLife"]
    speeds, memories = [], []
    for title, works in (
        ("hashlife", workloads.HASHLIFE),
        ("more patterns", workloads.MORE_HASHLIFE),
    ):
        heading(title, "hashlife", "memory", "Golly's memory", *[f"vs {peer}" for peer in peers])
        ratios = []
        for work in works:
            ours, theirs = bench.run("hashlife", work), [bench.run(peer, work) for peer in peers]
            ratios.append([peer.seconds / ours.seconds for peer in theirs])
            row(work, seconds(ours), megabytes(ours), megabytes(theirs[0]), *times(*ratios[-1]))
            memories.append(ours.peak_bytes / theirs[0].peak_bytes)
        summary(ratios, skipped_columns=3)
        speeds += ratios
    golly, *others = zip(*speeds, strict=True)
    bench.at_least(8, "hashlife vs Golly's, mean", geometric_mean(golly))
    bench.at_least(3, "hashlife vs Golly's, least", min(golly))
    for lifelib in others:
        bench.at_least(1.5, "hashlife vs lifelib, mean", geometric_mean(lifelib))
    bench.at_most(1, "hashlife's memory ÷ Golly's, most", max(memories))


def auto(bench: Bench) -> None:
    heading("auto", "auto", "tiles", "hashlife", "auto ÷ better")
    ratios = []
    for work in workloads.AUTO:
        chosen, pinned = bench.run("auto", work), {}
        for name in "tiles", "hashlife":
            with suppress(subprocess.TimeoutExpired, subprocess.CalledProcessError):
                pinned[name] = bench.run(name, work, limit=4 + 1.5 * chosen.seconds)
        columns = [seconds(pinned[n]) if n in pinned else "gave up" for n in ("tiles", "hashlife")]
        ratio = [chosen.seconds / min(pinned.values()).seconds] if pinned else []
        row(work, seconds(chosen), *columns, *times(*ratio))
        ratios += ratio
    bench.at_most(2, "auto ÷ the better engine, most", max(ratios))


def memory(bench: Bench) -> None:
    """`lifeapp run` of a soup that explodes until it meets the budget, against a short run."""
    heading("memory, with a budget of 64 MB", "above idle", "÷ budget")
    ratios = []
    for work in workloads.EXPLODING:
        idle, peak = (contenders.peak_of_run(work.path, n, 64) for n in (100, work.generations))
        ratios.append((peak - idle) / (64 * MEGABYTE))
        row(work, f"{(peak - idle) / MEGABYTE:.0f} MB", *times(ratios[-1]))
    bench.at_most(1.5, "memory above idle ÷ the budget, most", max(ratios))


def states(bench: Bench) -> None:
    for title, works in ("many states", workloads.STATES), ("more patterns", workloads.MORE_STATES):
        heading(title, "Golly", "auto", "faster by", "Golly's memory", "memory")
        speeds, memories = [], []
        for work, algorithm in works.items():
            golly, ours = bench.run(algorithm, work), bench.run("auto", work)
            speeds.append([golly.seconds / ours.seconds])
            memories.append(ours.peak_bytes / golly.peak_bytes)
            sizes = megabytes(golly), megabytes(ours)
            row(work, seconds(golly), seconds(ours), *times(*speeds[-1]), *sizes)
        summary(speeds, skipped_columns=2)
        bench.at_least(3, f"{title} vs Golly, mean", geometric_mean(each for [each] in speeds))
        bench.at_least(1, f"{title} vs Golly, least", *min(speeds))
        bench.at_most(1, f"{title}, memory ÷ Golly's, most", max(memories))


def history(bench: Bench) -> None:
    heading("LifeHistory, with auto", "Life", "LifeHistory", "slower by")
    ratios = []
    for work in workloads.HISTORY:
        life, marked = bench.run("auto", work), bench.run("auto", work._replace(has_envelope=True))
        if life.population != marked.population:
            raise click.ClickException(f"{work}: the live cells differ in LifeHistory")
        ratios.append([marked.seconds / life.seconds])
        row(work, seconds(life), seconds(marked), *times(*ratios[-1]))
    summary(ratios, skipped_columns=2)
    bench.at_most(2, "LifeHistory's time ÷ Life's, most", *max(ratios))


def files(bench: Bench) -> None:
    """bgolly is timed as a whole process; its writing is what an output file adds to that."""
    heading("2048² soup as RLE", "Golly", "lifeapp", "ours ÷ Golly")
    source, copy = workloads.SOUP.path, Path(workloads.SCRATCH.name, "copy.rle")
    pattern = formats.read(source).pattern

    def golly(*options: str | Path) -> float:
        command = ["bgolly", "-q", "-q", "-m", "0", *options, source]
        return bench.time(lambda: subprocess.run(command, check=True, capture_output=True))

    golly_reads = golly()
    for label, theirs, ours in [
        ("read", golly_reads, bench.time(lambda: formats.read(source))),
        (
            "write",
            golly("-o", copy) - golly_reads,
            bench.time(lambda: formats.write(pattern, copy)),
        ),
    ]:
        row(label, f"{theirs:.3f} s", f"{ours:.3f} s", *times(ours / theirs))
        bench.at_most(3, f"time to {label} RLE ÷ Golly's", ours / theirs)


GROUPS = {
    run.__name__: run
    for run in (
        tiles,
        rules,
        worlds,
        cubes,
        threads,
        scaling,
        hashlife,
        auto,
        memory,
        states,
        history,
        files,
    )
}


@click.command(help=__doc__)
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
@click.option("--repeat", default=1, type=click.IntRange(1), help="Keep the best of so many runs.")
def main(groups: tuple[str, ...], repeat: int) -> None:
    for package in PACKAGES:
        warmup.load(package)  # Compiles its kernels, once for all the runs.
    bench = Bench(repeat)
    for group in groups or GROUPS:
        GROUPS[group](bench)
    heading("targets", "measured", "target")
    for verdict in bench.verdicts:
        row(*verdict)


if __name__ == "__main__":
    main()
