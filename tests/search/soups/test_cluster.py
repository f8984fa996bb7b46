"""A real Dask scheduler and two workers, on loopback."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client

import lifeapp
from lifeapp.search.soups.batches import SoupBatch, count_batch

SOUPS = 1500
ON_LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and the processes of the scheduler and the workers."""
    file, root = tmp_path / "scheduler.json", Path(lifeapp.__file__).parents[1]
    environment = os.environ | {"PYTHONPATH": str(root), "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *ON_LOOPBACK]
            command += ["--scheduler-file", str(file)]
            process = stack.enter_context(subprocess.Popen(command, env=environment))
            stack.callback(process.kill)
            return process

        processes = [start("scheduler", "--port", "0")]
        processes += [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        while not (file.exists() and file.read_text().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.05)
        address = json.loads(file.read_text())["address"]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes


def test_a_lost_worker_loses_no_soup_and_a_lost_scheduler_is_reported(cluster):
    address, (scheduler, worker, _) = cluster

    def killing(process):
        return lambda fraction: fraction > 0 and fraction < 1 and process.kill()

    tally = lifeapp.soups(SOUPS, "k_test", scheduler=address, progress=killing(worker))
    assert worker.wait(5)
    assert tally.counts == count_batch(SoupBatch(tally.search, range(SOUPS))).counts
    with pytest.raises(lifeapp.LifeError, match="has gone"):
        lifeapp.soups(1e9, scheduler=address, progress=killing(scheduler))


def test_what_is_no_address_is_refused():
    with pytest.raises(lifeapp.LifeError, match="No Dask scheduler"):
        lifeapp.soups(1, scheduler="nonsense://")
