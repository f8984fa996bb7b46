"""Progress reports from slow work, and how that work is cancelled."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")

#: Called now and then with the fraction done. It stops the work by raising Cancelled.
Progress = Callable[[float], None]

_SECONDS_BETWEEN_REPEATS = 0.02
_ITEMS_BETWEEN_CHECKS = 2048


class Cancelled(Exception):
    """The user no longer wants the result."""


class _ThreadState(threading.local):
    check: Callable[[], object] | None = None


_thread = _ThreadState()


def unwatched(fraction: float) -> None:
    """A Progress that ignores reports and never cancels."""


@contextmanager
def cancellable(check: Callable[[], object] | None) -> Iterator[None]:
    """Make `check` this thread's cancellation check for the block. None shields the block.

    Any operation on cells may call it, however small, so it should be quick.
    """
    outer, _thread.check = _thread.check, check
    try:
        yield
    finally:
        _thread.check = outer


def check_cancelled() -> None:
    """Call this thread's cancellation check, if it has one. The check raises Cancelled."""
    if check := _thread.check:
        check()


def is_cancellable() -> bool:
    return _thread.check is not None


def checked(items: Iterable[Item]) -> Iterable[Item]:
    """The items, with cancellation checks among them. For loops of microseconds an item."""
    return chain.from_iterable(_checked_batches(iter(items))) if _thread.check else items


def _checked_batches(items: Iterator[Item]) -> Iterator[list[Item]]:
    while batch := list(islice(items, _ITEMS_BETWEEN_CHECKS)):
        check_cancelled()
        yield batch


@contextmanager
def reporting(progress: Progress) -> Iterator[Progress]:
    """A Progress to use in place of the given one, so that either way of cancelling is prompt.

    Each report also checks for cancellation, and checks in the block repeat the latest report.
    """
    outer, latest, reported_at = _thread.check, 0.0, time.perf_counter()

    def report(fraction: float) -> None:
        nonlocal latest, reported_at
        latest, reported_at = fraction, time.perf_counter()
        # Under the outer check, `progress` can work on cells without being called again.
        with cancellable(outer):
            check_cancelled()
            progress(fraction)

    def check() -> None:
        if time.perf_counter() - reported_at > _SECONDS_BETWEEN_REPEATS:
            report(latest)
        elif outer:
            outer()

    with cancellable(outer if progress is unwatched else check):
        yield report
