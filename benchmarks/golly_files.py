"""Opens each of Golly's patterns, runs it with `auto` and compares every cell with bgolly's.

python benchmarks/golly_files.py [-g GENERATIONS] [WORD]

WORD keeps the files with it in their path. Positions are compared too, where bgolly reads and
writes them. Reading times are processor seconds, and include preparing the rule.
"""

import argparse
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from files import cpu_time

from lifeapp import LifeError, Universe, formats
from lifeapp.core.cells import Cells

GOLLY = Path("/usr/share/golly")
SCRIPTS = (".lua", ".py")
#: Each algorithm with the ending of its output. A file goes to the first that can open it.
ALGORITHMS = {
    "HashLife": ".mc",
    "QuickLife": ".rle",
    "Generations": ".mc",
    "JvN": ".mc",
    "Larger than Life": ".rle",
    "RuleLoader": ".mc",
}


def patterns(word: str) -> Iterator[tuple[Path, str | None]]:
    """Every file, and each pattern of an archive. Archives of nothing but scripts are left out."""
    for path in sorted((GOLLY / "Patterns").rglob("*.*")):
        if word not in str(path) or path.suffix in SCRIPTS:
            continue
        if path.suffix != ".zip":
            yield path, None
            continue
        with zipfile.ZipFile(path) as archive:
            yield from ((path, n) for n in archive.namelist() if n.endswith((".rle", ".mc")))


def bgolly(algorithm: str, folder: Path, *arguments: str | Path) -> bool:
    """Whether it succeeded. It finds tables in the folder, and in Rules/ where it is started."""
    command = ["bgolly", "-q", "-q", "-a", algorithm, "-s", f"{folder}/", *arguments]
    return not subprocess.run(command, cwd=GOLLY, capture_output=True, check=False).returncode


def at_origin(cells: Cells) -> Cells:
    return cells.moved(-cells.bounds.x, -cells.bounds.y) if cells.bounds else cells


def compare(path: Path, member: str | None, generations: int, folder: Path) -> tuple[float, float]:
    """Our reading time and bgolly's. Raises a LifeError if anything disagrees."""
    start = time.process_time()
    pattern = formats.read(path, member=member).pattern
    ours = time.process_time() - start
    if member:
        with zipfile.ZipFile(path) as archive:
            archive.extractall(folder)
        path = folder / member
    for algorithm in ALGORITHMS:
        start = cpu_time()
        if bgolly(algorithm, folder, "-m", "0", path):
            break
    else:
        raise LifeError("bgolly cannot open it.")
    theirs = cpu_time() - start

    # Golly skips this line unless it is the first.
    has_late_position = b"\n#CXRLE" in path.read_bytes()
    universe, result = Universe(pattern), folder / f"result{ALGORITHMS[algorithm]}"
    for steps in (0, generations):
        universe.step(steps)
        if not bgolly(algorithm, folder, "-m", str(universe.generation), "-o", result, path):
            raise LifeError("bgolly cannot run it.")
        found, expected = universe.pattern.cells, formats.read(result).pattern.cells
        if result.suffix == ".rle" or has_late_position:
            found, expected = at_origin(found), at_origin(expected)
        if found != expected:
            raise LifeError(
                f"After {steps} generations of {pattern.rule}: {found.population:,} cells in "
                f"{found.bounds}, but {expected.population:,} in {expected.bounds} with bgolly."
            )
    return ours, theirs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="")
    parser.add_argument("-g", "--generations", type=int, default=32)
    options = parser.parse_args()
    times, failures = {}, 0
    for path, member in patterns(options.word):
        name = Path(path.relative_to(GOLLY / "Patterns"), member or "")
        with tempfile.TemporaryDirectory() as folder:
            try:
                times[name] = compare(path, member, options.generations, Path(folder))
            except LifeError as error:
                failures += 1
                print(f"{name}: {error}", flush=True)
    print(f"{len(times)} patterns agree, and {failures} do not.\n")
    print(f"{'Reading':72}{'lifeapp':>9}{'bgolly':>9}")
    slowest = sorted(times.items(), key=lambda item: item[1], reverse=True)[:10]
    totals = [sum(pair[side] for pair in times.values()) for side in (0, 1)]
    for name, (ours, theirs) in [*slowest, ("All", totals)]:
        print(f"{name!s:72}{ours:9.3f}{theirs:9.3f}")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
