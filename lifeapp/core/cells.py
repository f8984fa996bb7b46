"""The contents of a universe: which cells are in which state, in up to three dimensions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, reduce
from types import MappingProxyType
from typing import NamedTuple

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.progress import checked
from lifeapp.core.rect import Rect

#: (x, y, z). z is 0 in flat worlds.
Cell = tuple[int, int, int]


class Layer(NamedTuple):
    z: int = 0
    state: int = 1


class Cells:
    """Immutable: one Bitmap for each slice and state in use. No cell is in two of them.

    Ordinary Life uses just Layer(z=0, state=1). Bounds and cropping apply to all slices alike.
    """

    def __init__(self, layers: Mapping[Layer, Bitmap] = MappingProxyType({})) -> None:
        self.layers = MappingProxyType({key: bits for key, bits in layers.items() if bits})

    @classmethod
    def flat(cls, live: Bitmap) -> Cells:
        return cls({Layer(): live})

    @classmethod
    def of(cls, states: Mapping[Cell, int]) -> Cells:
        places = defaultdict(list)
        for (x, y, z), state in checked(states.items()):
            if state:
                places[Layer(z, state)].append((x, y))
        return cls({layer: Bitmap.of(cells) for layer, cells in places.items()})

    @property
    def population(self) -> int:
        return sum(bits.population for bits in self.layers.values())

    @cached_property
    def bounds(self) -> Rect | None:
        boxes = [bits.bounds for bits in self.layers.values() if bits.bounds]
        return reduce(Rect.union, boxes) if boxes else None

    @property
    def slices(self) -> list[int]:
        """The z of every slice that holds cells, in order."""
        return sorted({layer.z for layer in self.layers})

    def occupied(self, z: int = 0) -> Bitmap:
        """The cells of one slice that are not in state 0."""
        in_slice = [bits for layer, bits in self.layers.items() if layer.z == z]
        return reduce(Bitmap.__or__, in_slice) if in_slice else Bitmap()

    def state_at(self, x: int, y: int, z: int = 0) -> int:
        layers = self.layers.items()
        return next((layer.state for layer, bits in layers if layer.z == z and (x, y) in bits), 0)

    def states(self) -> Iterator[tuple[Cell, int]]:
        for (z, state), bits in self.layers.items():
            for x, y in bits:
                yield (x, y, z), state

    def mapped(self, change: Callable[[Bitmap], Bitmap]) -> Cells:
        """Apply one move, reflection or mask to every layer."""
        return Cells({layer: change(bits) for layer, bits in self.layers.items()})

    def moved(self, dx: int, dy: int) -> Cells:
        return self.mapped(lambda bits: bits.moved(dx, dy))

    def lifted(self, dz: int) -> Cells:
        return Cells({Layer(z + dz, state): bits for (z, state), bits in self.layers.items()})

    def cropped(self, rect: Rect) -> Cells:
        return self.mapped(lambda bits: bits.cropped(rect))

    def painted(self, where: Bitmap, state: int, z: int = 0) -> Cells:
        """With the given cells of one slice set to a state, which may be 0."""
        brush = Cells({Layer(z, state or 1): where})
        return self | brush if state else self - brush

    def __sub__(self, other: Cells) -> Cells:
        """Without the cells that `other` occupies, whatever their states."""
        masks = {z: other.occupied(z) for z in self.slices}
        return Cells({layer: bits - masks[layer.z] for layer, bits in self.layers.items()})

    def __or__(self, other: Cells) -> Cells:
        """With `other` laid on top."""
        layers = dict((self - other).layers)
        for layer, bits in other.layers.items():
            layers[layer] = layers[layer] | bits if layer in layers else bits
        return Cells(layers)

    def __bool__(self) -> bool:
        return bool(self.layers)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cells):
            return NotImplemented
        return self.layers == other.layers

    def __hash__(self) -> int:
        return hash(frozenset(self.layers.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return Cells, (dict(self.layers),)
