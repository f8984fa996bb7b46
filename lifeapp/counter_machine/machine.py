"""A program's machine: its start, its run and its counters."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError, LimitError
from lifeapp.core.numbers import readable
from lifeapp.core.pattern import Pattern
from lifeapp.counter_machine.compiler import compile_program
from lifeapp.counter_machine.description import describe
from lifeapp.counter_machine.program import COUNTERS, parse_program
from lifeapp.counter_machine.reading import Reader, evolution_of, is_at_rest, waiting_row
from lifeapp.rules import LIFE

MAX_INPUT = 10**15
_FIRST_STRIDE, _LONGEST_STRIDE = 2**16, 2**22


class CompiledMachine:
    def __init__(self, program: str) -> None:
        self.program = program
        self.layout = compile_program(parse_program(program))

    def pattern(self, a: int, b: int) -> Pattern:
        live = self.layout.fixed | self.layout.starter
        for index, (name, value) in enumerate(zip(COUNTERS, (a, b), strict=True)):
            if value < 0:
                raise LifeError(f"Counter {name} cannot be less than 0.")
            if value > MAX_INPUT:
                raise LimitError(f"Counter {name} can start at no more than {MAX_INPUT:,}.")
            live |= self.layout.block(index, value)
        description = describe(self.program)
        return Pattern(Cells.flat(live), LIFE, name="Two-counter machine", description=description)

    def run(self, a: int, b: int, limit: int) -> Pattern:
        """Run until nothing moves. `limit` is on the generations before a `halt` is reached."""
        start = self.pattern(a, b)
        live, age, stride = start.cells.occupied(), 0, _FIRST_STRIDE
        evolution = evolution_of(live)
        while True:
            if self._has_halted(live):
                # A salvo may still be on its way to a distant block.
                stride *= 2
            elif age < limit:
                stride = min(2 * stride, _LONGEST_STRIDE, limit - age)
            else:
                raise LimitError(
                    f"The program has not halted within the limit of {readable(limit)} generations."
                )
            later = evolution.engine_at(age + stride).cells().occupied()
            if is_at_rest(self.layout, later):
                rest = _first_age(live, stride, lambda each: is_at_rest(self.layout, each))
                return replace(start, cells=Cells.flat(later), generation=age + rest)
            live, age = later, age + stride

    def counters(self, pattern: Pattern) -> tuple[int, int]:
        reader = Reader(self.layout, pattern)
        return reader.counter(0), reader.counter(1)

    def _has_halted(self, live: Bitmap) -> bool:
        row = waiting_row(self.layout, live)
        return row is not None and row.instruction.operation == "halt"


def _first_age(live: Bitmap, last: int, holds: Callable[[Bitmap], bool]) -> int:
    """The first age at which a condition holds, given that it does at `last` and stays true."""
    evolution = evolution_of(live)
    return bisect_left(
        range(last), True, key=lambda age: holds(evolution.engine_at(age).cells().occupied())
    )
