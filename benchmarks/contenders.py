"""One run of one program on one workload, in a process of its own. Needs Linux.

Times leave out starting and loading, which prepares the rule, and include counting the final
population. Memory is the peak above the idle process.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from lifeapp import engines, formats
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MEGABYTE
from lifeapp.engines import warmup
from lifeapp.engines.kernels import engines_for, package_for

BUDGET_MB = DEFAULT_MEMORY_BUDGET // MEGABYTE
GOLLY_RULES = "/usr/share/golly/Rules/"
ALGORITHMS = ("QuickLife", "HashLife", "Generations", "RuleLoader", "JvN", "Larger than Life")


class Result(NamedTuple):
    seconds: float
    population: int
    peak_bytes: int
    #: The 64×64 squares that hold cells at the start or at the end, whichever are more.
    tiles: int = 0


def in_python(name: str, path: Path, generations: int, cores: int, limit: float) -> Result:
    """One of our engines, or lifelib. Raises TimeoutExpired after `limit` seconds."""
    command = [sys.executable, __file__, name, path, str(generations), str(cores)]
    chatter = subprocess.DEVNULL if name == "lifelib" else None
    done = subprocess.run(
        command, check=True, stdout=subprocess.PIPE, stderr=chatter, timeout=limit
    )
    return Result(*json.loads(done.stdout.splitlines()[-1]))


def peak_of_run(path: Path, generations: int, budget_mb: int) -> int:
    """The most memory that `lifeapp run` takes, whether or not it reaches that generation."""
    options = f"-g {generations} --memory {budget_mb}".split()
    return _watched([sys.executable, "-m", "lifeapp", "run", path, *options], limit=300)[1]


def bgolly(algorithm: str, path: Path, generations: int, limit: float) -> Result:
    count = str(generations)
    options = "-a", algorithm, "-s", GOLLY_RULES, "-M", str(BUDGET_MB), "-m", count, "-i", count
    output, peak = _watched(["bgolly", "-b", *options, path], limit)
    first, *_, last = re.findall(r"(?m)^([\d.e-]+) pop ([\d,]+)$", output)
    population = int(last[1].replace(",", ""))
    return Result(float(last[0]) - float(first[0]), population, peak - _idle_bgolly())


def _watched(command: list[str | Path], limit: float) -> tuple[str, int]:
    """A child's ru_maxrss starts at its parent's size, so the peak is watched instead."""
    peak, deadline = 0, time.perf_counter() + limit
    # On a bounded grid it reports every generation, which would fill a pipe.
    with (
        TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=log) as child,
    ):
        while child.poll() is None:
            if time.perf_counter() > deadline:
                child.kill()
                raise subprocess.TimeoutExpired(child.args, limit)
            with suppress(OSError, TypeError):  # It has just ended.
                peak = _memory("VmHWM", child.pid)
            time.sleep(0.005)
        log.seek(0)
        return log.read(), peak


@cache
def _idle_bgolly() -> int:
    with subprocess.Popen(
        ["bgolly", "-m", "0", "/dev/stdin"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as child:
        time.sleep(0.2)
        return _memory("VmHWM", child.pid)


def _memory(field: str, process: int | str = "self") -> int:
    status = Path(f"/proc/{process}/status").read_text()
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", status)[1])


def _measure(load: Callable[[], object], run: Callable[[], int]) -> Result:
    Path("/proc/self/clear_refs").write_text("5")  # Forgets the peak so far.
    idle = _memory("VmRSS")
    load()
    start = time.perf_counter()
    population = run()
    return Result(time.perf_counter() - start, population, _memory("VmHWM") - idle)


def _ours(name: str, path: str, generations: int) -> Result:
    pattern = formats.read(path).pattern
    for other in engines_for(pattern.rule):
        warmup.load(package_for(other, pattern.rule))
    engine = engines.create(name)

    def run() -> int:
        while engine.generation < generations:
            engine.advance(generations - engine.generation, seconds=0.1)
        return engine.population

    result = _measure(lambda: engine.load(pattern.cells, pattern.rule), run)
    if name != "tiles":
        return result
    return result._replace(
        tiles=max(c.occupied().tile_count for c in (pattern.cells, engine.cells()))
    )


def _lifelib(path: str, generations: int) -> Result:
    import lifelib

    tree, loaded = lifelib.load_rules("b3s23").lifetree(memory=BUDGET_MB, n_layers=1), []
    return _measure(
        lambda: loaded.append(tree.load(path)), lambda: loaded[0][generations].population
    )


def _main(name: str, path: str, generations: str, cores: str) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-int(cores) :])
    count = int(generations)
    print(json.dumps(_lifelib(path, count) if name == "lifelib" else _ours(name, path, count)))


if __name__ == "__main__":
    _main(*sys.argv[1:])
