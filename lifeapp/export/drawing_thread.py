"""Keeps progress reports coming while a large picture is drawn.

One call of numpy or Pillow on 50 million pixels takes seconds, and cannot be interrupted.
"""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from lifeapp.core.progress import Cancelled, Progress, reporting
from lifeapp.export.request import Plan

Result = TypeVar("Result")

#: No step of drawing this many pixels takes much over 0.1 s.
_FEW_PIXELS = 1_000_000
_SECONDS_BETWEEN_REPORTS = 0.02


def drawn(planned: Plan, draw: Callable[[Progress], Result], progress: Progress) -> Result:
    """The result of `draw`. `progress` is always called on the caller's thread."""
    with reporting(progress) as report:
        is_small = math.prod(planned.camera.device_size) <= _FEW_PIXELS
        return draw(report) if is_small else _on_thread(draw, report)


def _on_thread(draw: Callable[[Progress], Result], progress: Progress) -> Result:
    """If `progress` raises, the thread is left to end by itself, after its present step."""
    result: Future[Result] = Future()
    latest, is_wanted, reported_at = 0.0, True, time.perf_counter()

    def note(fraction: float) -> None:
        nonlocal latest
        latest = fraction
        if not is_wanted:
            raise Cancelled
        # A loop of short numpy calls can keep the GIL from the caller's thread for seconds.
        if time.perf_counter() - reported_at > 2 * _SECONDS_BETWEEN_REPORTS:
            time.sleep(0.001)

    def work() -> None:
        try:
            with reporting(note) as report:
                result.set_result(draw(report))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=work, name="draw a picture", daemon=True).start()
    try:
        while wait([result], _SECONDS_BETWEEN_REPORTS).not_done:
            reported_at = time.perf_counter()
            progress(latest)
    finally:
        is_wanted = False
    return result.result()
