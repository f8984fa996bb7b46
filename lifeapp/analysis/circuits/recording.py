"""A local run that keeps some of its generations, and so notices when it repeats."""

from lifeapp.analysis.circuits.local_run import BoardArea, LocalRun

#: One generation in this many is kept. It is even, for rules whose background flashes.
SPACING = 8
#: The most bits that are kept. Beyond that, every other kept generation is dropped.
_MOST_BITS = 2**29


class Recording(LocalRun):
    def __init__(
        self, layout: BoardArea, bits: int, generation: int, spacing: int = SPACING
    ) -> None:
        super().__init__(layout, bits, generation)
        #: The age of each kept generation, by its cells.
        self.kept = {bits: 0}
        #: The ages of one whole cycle, once the run has come back to an earlier generation.
        self.cycle: range | None = None
        self._spacing = spacing

    def step(self) -> None:
        super().step()
        if self.cycle or self.age % self.layout.logic.background_period:
            return
        if (earlier := self.kept.get(self.bits)) is not None:
            self.cycle = range(earlier, self.age)
        elif self.age % self._spacing == 0:
            self.kept[self.bits] = self.age
            if len(self.kept) * self.layout.area.area > _MOST_BITS:
                self._spacing *= 2
                self.kept = {b: age for b, age in self.kept.items() if age % self._spacing == 0}
