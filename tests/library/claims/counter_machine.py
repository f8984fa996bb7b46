"""The claim of a compiled two-counter machine."""

import lifeapp
from tests.counter_machine.oracle import interpret
from tests.library.claims.running import after


def check_counter_machine(entry, claim):
    """At its speed, it is still at work after 20 seconds and has the result after 30."""
    machine = lifeapp.CounterMachine(claim["program"])
    assert entry.pattern().cells == machine.pattern(*claim["inputs"]).cells
    midway, end = after(entry, 20 * entry.speed), after(entry, 30 * entry.speed)
    expected = interpret(claim["program"], *claim["inputs"])[1]
    assert machine.counters(midway) != machine.counters(end) == expected == tuple(claim["result"])
    assert end.cells == after(entry, end.generation + 1).cells
