"""The kernels as they are compiled for other processors."""

import os
import platform
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lifeapp.engines.warmup import cache_folder

PROCESSORS = {"generic": ""} | ({"haswell": "+avx2"} if platform.machine() == "x86_64" else {})
#: Between them they run every kernel that uses vectors, with B3/S23 and with circuits.
CHOSEN = {
    "conformance": "(tiles or hashlife) and (soups or seam or (pictures and corner2))",
    "worlds": "(random_rules and (letters or countsH)) or K131 or T114 or (wolfram and W45)",
    "many_states": "random_tables and tiles",
    "ranges": "golly_5",
    "cubes": "asleep or endless",
    "ash": "methuselahs or (plain_engine and HighLife)",
}


@pytest.fixture(scope="module")
def runs():
    """Each is mostly compiling, so they run side by side."""
    files = [Path(__file__).with_name(f"test_{name}.py") for name in CHOSEN if name != "ash"]
    files.append(Path(__file__).parents[1] / "analysis" / "test_ash.py")
    chosen = " or ".join(f"(test_{name} and ({words}))" for name, words in CHOSEN.items())

    def run(processor):
        # A cache of its own, as other processes are using the usual one meanwhile.
        cache = cache_folder("tiles").parents[1] / f"tests-{processor}"
        return subprocess.run(
            [sys.executable, "-m", "pytest", "-qx", "-p", "no:cacheprovider", *files, "-k", chosen],
            env=os.environ
            | {"NUMBA_CACHE_DIR": str(cache)}
            | {"NUMBA_CPU_NAME": processor, "NUMBA_CPU_FEATURES": PROCESSORS[processor]},
            capture_output=True,
            text=True,
        )

    with ThreadPoolExecutor() as threads:
        return dict(zip(PROCESSORS, threads.map(run, PROCESSORS), strict=True))


@pytest.mark.parametrize("processor", PROCESSORS)
def test_other_processors_conform(runs, processor):
    assert runs[processor].returncode == 0, runs[processor].stdout
