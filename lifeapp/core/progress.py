"""Progress reports from slow work, and how that work is cancelled."""

from collections.abc import Callable

#: Called now and then with the fraction done. It stops the work by raising Cancelled.
Progress = Callable[[float], None]


class Cancelled(Exception):
    """The user no longer wants the result."""


def unwatched(fraction: float) -> None:
    """A Progress that ignores reports and never cancels."""
