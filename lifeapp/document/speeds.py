"""The positions of the speed control, and the pace of play at each."""

import math
from dataclasses import dataclass

from lifeapp.core.numbers import readable

FRAME_RATE = 60


@dataclass(frozen=True)
class Speed:
    steps_per_second: int = FRAME_RATE
    #: Generations in a step. Powers of two suit HashLife.
    stride: int = 1
    #: For a speed that is not steady.
    name: str = ""

    @property
    def label(self) -> str:
        rate = self.steps_per_second * self.stride
        for word, size in (("billion", 10**9), ("million", 10**6)):
            if size <= rate < 1000 * size:
                return f"{round(rate / size, 1 if rate < 10 * size else 0):g} {word} gen/s"
        return self.name or f"{readable(rate)} gen/s"

    def next_stride(self, stride: int, seconds: float, steps: int) -> int:
        """The stride to follow one that took so many seconds, after so many steps of play."""
        return self.stride


class _Fastest(Speed):
    def next_stride(self, stride: int, seconds: float, steps: int) -> int:
        if seconds < 1 / FRAME_RATE:
            return min(2 * stride, 2**32)
        return max(1, stride // 2) if seconds > 6 / FRAME_RATE else stride


class _Accelerating(Speed):
    def next_stride(self, stride: int, seconds: float, steps: int) -> int:
        return 2 * stride if steps % (FRAME_RATE // 4) == 0 else stride


#: Over half of them show every generation.
SPEEDS = (
    *(Speed(rate) for rate in (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 60)),
    *(Speed(stride=2**power) for power in (1, 2, 3, 4, 6, 10, 14, 19, 24)),
    _Accelerating(name="Accelerating"),
    _Fastest(steps_per_second=1000, name="Fastest"),
)


def nearest_speed(generations_per_second: int) -> Speed:
    """The steady speed of the control that is closest to that rate."""

    def mismatch(speed: Speed) -> float:
        rate = speed.steps_per_second * speed.stride
        return abs(math.log(rate) - math.log(generations_per_second))

    return min((speed for speed in SPEEDS if not speed.name), key=mismatch)


def position_of(speed: Speed) -> int:
    """Its place on the control. A speed that was typed takes that of the nearest."""
    listed = speed if speed in SPEEDS else nearest_speed(speed.steps_per_second * speed.stride)
    return SPEEDS.index(listed)


DEFAULT_SPEED = nearest_speed(10)
