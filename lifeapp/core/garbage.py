"""Pausing Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For a block that makes many lasting objects and no reference cycles, such as a quadtree.

    The collector would search them again and again as they grow in number, which takes as long as
    making them. It searches them once at the end instead. The pause holds for every thread.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
        gc.collect(1)  # Left to itself, it would search them once for each young generation.
    finally:
        gc.enable()
