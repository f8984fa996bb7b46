"""The top of the tree."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from lifeapp.core.bitmap import SMALLEST_LEVEL
from lifeapp.engines.hashlife.nodes import SE
from lifeapp.engines.hashlife.store import Store


class Root(NamedTuple):
    """A square centred on the origin, like a Bitmap, given by the ids of its quarters."""

    quarters: tuple[int, ...]
    level: int

    @classmethod
    def of(cls, store: Store, node: int, level: int) -> Root:
        """The root for a node, with any empty border removed."""
        fields = store.fields
        quarters = fields[node, :4].tolist()
        while level > SMALLEST_LEVEL:
            parts = [fields[quarter, :4].tolist() for quarter in quarters]
            inner = [part.pop(SE - corner) for corner, part in enumerate(parts)]
            if any(map(any, parts)):
                break
            quarters, level = inner, level - 1
        return cls(tuple(quarters), level)

    def level_for(self, generations: int) -> int:
        """The level of a square whose centre holds all that the pattern can reach by then."""
        return max(self.level, (generations - 1).bit_length() + 1) + 2

    def padded_to(self, store: Store, level: int) -> int:
        """The id of this square, padded. The store needs room for 4 nodes a level, and one more."""
        keys, quarters = np.zeros((4, 4), np.int32), np.array(self.quarters, np.int32)
        for _ in range(level - self.level):
            keys.ravel()[3:13:3] = quarters  # Each goes in the corner that touches the origin.
            quarters = store.nodes.numbered(keys)
        return int(store.nodes.numbered(quarters.reshape(1, 4))[0])
