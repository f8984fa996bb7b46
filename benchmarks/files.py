"""Times reading and writing pattern files beside bgolly: python benchmarks/files.py

Figures are CPU seconds, the best of several runs. bgolly's are the time for the whole process
less the time for one that does everything but the step in question.
"""

import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import reduce
from operator import or_
from pathlib import Path

import numpy as np

import lifeapp
from lifeapp import formats
from lifeapp.core.arrays import from_array
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.rules import LIFE

GALAXY = Path("/usr/share/golly/Patterns/HashLife/metapixel-galaxy.mc.gz")
RUNS = 7


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        start = cpu_time()
        work()
        times.append(cpu_time() - start)
    return min(times)


def bgolly(algorithm: str, *arguments: str | os.PathLike[str]) -> str:
    command = ["bgolly", "-a", algorithm, "-m", "0", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def compare(label: str, source: Path, algorithm: str, folder: Path) -> None:
    tiny, ending = folder / "tiny.rle", ".mc" if algorithm == "HashLife" else ".rle"
    tiny.write_text("x = 1, y = 1\no!\n")
    ours, theirs = folder / f"ours{ending}", folder / f"theirs{ending}"
    pattern = formats.read(source).pattern

    idle = best(lambda: bgolly(algorithm, "-q", "-q", tiny))
    reading = best(lambda: bgolly(algorithm, "-q", "-q", source))
    both = best(lambda: bgolly(algorithm, "-q", "-q", "-o", theirs, source))
    report(f"read {label}", best(lambda: formats.read(source)), reading - idle)
    report(f"write {label}", best(lambda: formats.write(pattern, ours)), both - reading)

    populations = {formats.read(path).pattern.population for path in (source, ours, theirs)}
    if len(populations) > 1 or f"0: {pattern.population:,}" not in bgolly(algorithm, ours):
        raise SystemExit(f"{label}: the populations disagree")


def report(label: str, ours: float, theirs: float) -> None:
    ratio = f"{ours / theirs:.1f}×" if theirs >= 0.001 else "-"
    print(f"{label:38}{ours:9.3f}{theirs:9.3f}{ratio:>8}")


def larger_patterns() -> dict[str, Pattern]:
    """Each is over 1 MB as macrocell. The Demonoids are not in step, so they share few nodes."""
    soup = lifeapp.Pattern.from_array(np.random.RandomState(1).rand(4096, 4096) < 0.5)
    demonoid = lifeapp.load(GALAXY.with_name("demonoid-c512-hashlife-friendly.mc.gz"))
    row = reduce(or_, (demonoid.moved(n * (2**22 + 37), n * 11) for n in range(8)))
    return {"the ash of a 4096² soup": soup.advanced(3000), "eight Demonoids": row}


def main() -> None:
    soup = Cells.flat(from_array(np.random.RandomState(1).rand(2048, 2048) < 0.5))
    print(f"{'':38}{'lifeapp':>9}{'bgolly':>9}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for ending, algorithm in ((".rle", "QuickLife"), (".mc", "HashLife")):
            source = folder / f"soup{ending}"
            formats.write(Pattern(soup, LIFE), source)
            compare(f"the 2048² soup as {ending}", source, algorithm, folder)
        for label, pattern in larger_patterns().items():
            formats.write(pattern, folder / "large.mc")
            compare(f"{label} as .mc", folder / "large.mc", "HashLife", folder)
        compare(GALAXY.name, GALAXY, "HashLife", folder)


if __name__ == "__main__":
    main()
