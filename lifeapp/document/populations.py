"""The population through one era, in a log that grows only with the logarithm of its length."""

from collections import deque

#: Each doubling of an era's age has 2^10 buckets, so the first 2,048 generations have one each.
_BUCKET_BITS = 11
_RECENT_SAMPLES = 1024
_SAMPLE_BYTES = 130


def bucket_width(age: int) -> int:
    return 1 << max(0, age.bit_length() - _BUCKET_BITS)


class PopulationLog:
    """Keeps the lowest and the highest sample of each bucket, and every recent one.

    An age counts generations from the start of the era.
    """

    def __init__(self) -> None:
        self.furthest = 0
        self._lowest: dict[int, tuple[int, int]] = {}
        self._highest: dict[int, tuple[int, int]] = {}
        self._recent: deque[tuple[int, int]] = deque(maxlen=_RECENT_SAMPLES)

    @property
    def size(self) -> int:
        """In bytes."""
        return _SAMPLE_BYTES * (len(self._lowest) + len(self._highest) + len(self._recent))

    def record(self, age: int, population: int) -> None:
        bucket, sample = age - age % bucket_width(age), (population, age)
        self._lowest[bucket] = min(self._lowest.get(bucket, sample), sample)
        self._highest[bucket] = max(self._highest.get(bucket, sample), sample)
        self._recent.append(sample)
        self.furthest = max(self.furthest, age)

    def samples(self) -> list[tuple[int, int]]:
        """(age, population), in order."""
        kept = (*self._lowest.values(), *self._highest.values(), *self._recent)
        return sorted({age: population for population, age in kept}.items())
