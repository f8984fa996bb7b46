"""Putting off Ctrl+C while an engine is between two generations."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

from lifeapp import engines


@contextmanager
def interrupt_held() -> Iterator[None]:
    """Delay Ctrl+C until the block ends, so that it cannot land in the middle of a generation."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    held = False

    def hold(number: int, frame: FrameType | None) -> None:
        nonlocal held
        # A Ctrl+C that is passed on is also raised again at the end: numba can swallow it.
        pressed_twice, held = held, True
        if pressed_twice or _is_loading_kernels(frame):
            handler(number, frame)

    signal.signal(signal.SIGINT, hold)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if held:
            handler(signal.SIGINT, None)


def _is_loading_kernels(frame: FrameType | None) -> bool:
    """Whether kernels are compiling. That takes seconds, and is safe to interrupt."""
    modules = (outer for outer, _ in walk_stack(frame) if outer.f_code.co_name == "<module>")
    innermost = next(modules, None)
    return bool(innermost and innermost.f_globals.get("__name__", "").startswith(engines.__name__))
