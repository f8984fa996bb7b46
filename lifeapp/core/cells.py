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

MAX_STATES = 256
_WEIGHTS = tuple(1 << bit for bit in range((MAX_STATES - 1).bit_length()))


class Layer(NamedTuple):
    z: int = 0
    state: int = 1


class Cells:
    """Immutable. Each slice has a Bitmap, called a plane, for each bit of its cells' states.

    Ordinary Life uses just Layer(z=0, state=1). Bounds and cropping apply to all slices alike.
    """

    def __init__(self, layers: Mapping[Layer, Bitmap] = MappingProxyType({})) -> None:
        """A cell in several layers gets the bits of all their states, so planes may be given."""
        planes: dict[Layer, Bitmap] = {}
        for (z, state), bits in layers.items():
            for weight in bits_in(state) if bits else ():
                key = Layer(z, weight)
                planes[key] = planes[key] | bits if key in planes else bits
        #: The cells whose state has a bit set, by slice and by that bit's value: 1, 2, 4 …
        self.planes = MappingProxyType(planes)
        self._occupied: dict[int, Bitmap] = {}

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
    def layers(self) -> Mapping[Layer, Bitmap]:
        """The cells of each state. With many states this is slow and large; prefer `planes`."""
        if self.state_bits <= 1:
            return self.planes
        layers = {}
        for z in self.slices:
            parts = {0: self.occupied(z)}
            for weight in bits_in(self.state_bits):
                plane = self.plane(weight, z)
                parts = {
                    state + added: part
                    for state, bits in parts.items()
                    for added, part in ((0, bits - plane), (weight, bits & plane))
                    if part
                }
            layers.update({Layer(z, state): bits for state, bits in parts.items()})
        return layers

    @property
    def state_bits(self) -> int:
        """The bits that are set in any cell's state."""
        return sum({layer.state for layer in self.planes})

    @property
    def population(self) -> int:
        return sum(self.occupied(z).population for z in self.slices)

    @property
    def tile_count(self) -> int:
        return sum(bits.tile_count for bits in self.planes.values())

    @cached_property
    def bounds(self) -> Rect | None:
        boxes = [bits.bounds for bits in self.planes.values() if bits.bounds]
        return reduce(Rect.union, boxes) if boxes else None

    @property
    def slices(self) -> list[int]:
        """The z of every slice that holds cells, in order."""
        return sorted({layer.z for layer in self.planes})

    def plane(self, weight: int, z: int = 0) -> Bitmap:
        return self.planes.get(Layer(z, weight)) or Bitmap()

    def occupied(self, z: int = 0) -> Bitmap:
        """The cells of one slice that are not in state 0."""
        if z not in self._occupied:
            planes = [self.planes.get(Layer(z, weight)) for weight in _WEIGHTS]
            self._occupied[z] = reduce(Bitmap.__or__, list(filter(None, planes)) or [Bitmap()])
        return self._occupied[z]

    def in_state(self, state: int, z: int = 0) -> Bitmap:
        """The cells of one slice in a state other than 0."""
        found = reduce(Bitmap.__and__, (self.plane(weight, z) for weight in bits_in(state)))
        for weight in bits_in(self.state_bits & ~state):
            found -= self.plane(weight, z)
        return found

    def below_state(self, limit: int) -> Cells:
        """Without the cells whose states are `limit` or more."""
        if self.state_bits < limit:
            return self
        too_high = {}
        for z in self.slices:
            # From the lowest bit up: whether the state's bits so far are at least the limit's.
            at_least = self.occupied(z)
            for weight in bits_in(self.state_bits | limit):
                plane = self.plane(weight, z)
                at_least = at_least & plane if limit & weight else at_least | plane
            too_high[Layer(z)] = at_least
        return self - Cells(too_high)

    def state_at(self, x: int, y: int, z: int = 0) -> int:
        planes = self.planes.items()
        return sum(layer.state for layer, bits in planes if layer.z == z and (x, y) in bits)

    def states(self) -> Iterator[tuple[Cell, int]]:
        for (z, state), bits in self.layers.items():
            for x, y in bits:
                yield (x, y, z), state

    def mapped(self, change: Callable[[Bitmap], Bitmap]) -> Cells:
        """Apply one move, reflection or mask to every plane."""
        return Cells({layer: change(bits) for layer, bits in self.planes.items()})

    def moved(self, dx: int, dy: int) -> Cells:
        return self.mapped(lambda bits: bits.moved(dx, dy))

    def lifted(self, dz: int) -> Cells:
        return Cells({Layer(z + dz, state): bits for (z, state), bits in self.planes.items()})

    def cropped(self, rect: Rect) -> Cells:
        return self.mapped(lambda bits: bits.cropped(rect))

    def painted(self, where: Bitmap, state: int, z: int = 0) -> Cells:
        """With the given cells of one slice set to a state, which may be 0."""
        brush = Cells({Layer(z, state or 1): where})
        return self | brush if state else self - brush

    def __sub__(self, other: Cells) -> Cells:
        """Without the cells that `other` occupies, whatever their states."""
        masks = {z: other.occupied(z) for z in self.slices}
        return Cells({layer: bits - masks[layer.z] for layer, bits in self.planes.items()})

    def __and__(self, other: Cells) -> Cells:
        """Only the cells that `other` occupies too, whatever its states."""
        return Cells({layer: bits & other.occupied(layer.z) for layer, bits in self.planes.items()})

    def __xor__(self, other: Cells) -> Cells:
        return self - other | other - self

    def __or__(self, other: Cells) -> Cells:
        """With `other` laid on top."""
        planes = dict((self - other).planes)
        for layer, bits in other.planes.items():
            planes[layer] = planes[layer] | bits if layer in planes else bits
        return Cells(planes)

    def __bool__(self) -> bool:
        return bool(self.planes)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cells):
            return NotImplemented
        return self.planes == other.planes

    def __hash__(self) -> int:
        return hash(frozenset(self.planes.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return Cells, (dict(self.planes),)


def bits_in(number: int) -> list[int]:
    """The powers of two that add up to the number, least first."""
    return [1 << bit for bit in range(number.bit_length()) if number >> bit & 1]
