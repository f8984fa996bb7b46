"""Which processes a test has left behind."""

import time

import psutil


def descendants(process_id=None):
    return set(psutil.Process(process_id).children(recursive=True))


def survivors(processes, seconds=20):
    """An orphan that has ended stays a zombie where nothing waits for it, as in a container."""
    deadline = time.perf_counter() + seconds
    while (running := [*filter(_is_running, processes)]) and time.perf_counter() < deadline:
        time.sleep(0.01)
    return running


def _is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
