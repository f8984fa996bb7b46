import os
import subprocess
import sys

import pytest

PROGRAM = """
import multiprocessing, sys, threading, time
import lifeapp
from lifeapp.engines import warmup

def lifespan():
    return lifeapp.identify(lifeapp.load("acorn"), seconds=100).lifespan

def helper_runs():
    from lifeapp.engines.tiles.thread_tuner import _helpers
    return _helpers().submit(bool, 1).result()

{before}
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(helper_runs).get(120), pool.apply_async(lifespan).get(120), lifespan())
"""
BEFORE = {
    "as loading starts": "warmup.load_in_background('tiles')",
    "while numba is imported": (
        "warmup.load_in_background('tiles')\nwhile 'numba' not in sys.modules: time.sleep(0.001)"
    ),
    "after threads have helped": "warmup.load('tiles'); helper_runs(); time.sleep(0.1)",
}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("moment", BEFORE)
def test_a_forked_process_and_its_parent_both_run_kernels(moment):
    command = [sys.executable, "-W", "ignore", "-c", PROGRAM.format(before=BEFORE[moment])]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (done.stdout, done.stderr) == ("True 5206 5206\n", "")
