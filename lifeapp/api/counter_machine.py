"""`lifeapp.CounterMachine`."""

from lifeapp.api.arguments import expect, whole, whole_count
from lifeapp.api.pattern import PublicPattern
from lifeapp.core.pattern import Pattern
from lifeapp.counter_machine.machine import CompiledMachine


class CounterMachine:
    """A program for two counters, `a` and `b`, as a pattern in B3/S23.

    >>> machine = CounterMachine('''
    ...     loop: dec a more done
    ...     more: inc b loop
    ...     done: halt
    ... ''')
    >>> machine.counters(machine.run(2, 3))
    (0, 5)
    """

    def __init__(self, program: str) -> None:
        expect(program, (str,), "A program is a str")
        self._machine = CompiledMachine(program)

    def pattern(self, a: int = 0, b: int = 0) -> PublicPattern:
        """The machine at generation 0, with these numbers in its counters."""
        return PublicPattern.of(self._machine.pattern(*_inputs(a, b)))

    def run(self, a: int = 0, b: int = 0, *, limit: float | str = 10**9) -> PublicPattern:
        """That pattern at the first generation at which it has halted and nothing moves.

        Raises LifeError if it has not reached a `halt` after `limit` generations.
        """
        return PublicPattern.of(self._machine.run(*_inputs(a, b), whole_count(limit)))

    def counters(self, pattern: Pattern) -> tuple[int, int]:
        """Where the blocks are in a pattern that has evolved from one of this machine's.

        A block that a salvo is moving is read where it comes to rest.
        """
        expect(pattern, (Pattern,), "Counters are read from a Pattern")
        return self._machine.counters(pattern)


def _inputs(a: int, b: int) -> tuple[int, int]:
    return whole(a, "Counter a"), whole(b, "Counter b")
