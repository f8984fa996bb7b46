"""What the cells of a machine say, worked out in the background."""

from functools import lru_cache
from typing import NamedTuple

from lifeapp.core.pattern import Pattern
from lifeapp.counter_machine.compiler import MachineLayout, ProgramRow
from lifeapp.counter_machine.machine import CompiledMachine
from lifeapp.counter_machine.reading import Reader
from lifeapp.document.document import Document

machine_for = lru_cache(maxsize=4)(CompiledMachine)


class MachineStatus(NamedTuple):
    layout: MachineLayout
    #: From where the layout has the machine to where it is.
    offset: tuple[int, int]
    inputs: tuple[int, int]
    counters: tuple[int, int]
    row: ProgramRow | None
    is_at_rest: bool


def start_of(document: Document) -> Pattern:
    era = document.timeline.eras[0]
    return Pattern(era.cells, era.rule)


def read_status(program: str, start: Pattern, present: Pattern) -> MachineStatus:
    machine = machine_for(program)
    reader = Reader(machine.layout, present)
    counters, inputs = (reader.counter(0), reader.counter(1)), machine.counters(start)
    return MachineStatus(
        machine.layout, reader.offset, inputs, counters, reader.row(), reader.is_at_rest()
    )
