import doctest
import random
import subprocess
import sys
from dataclasses import replace
from itertools import groupby

import pytest

import lifeapp
from lifeapp.api import counter_machine as machine_module
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.progress import Cancelled, cancellable
from lifeapp.counter_machine.lanes import to_points
from lifeapp.counter_machine.machine import CompiledMachine
from lifeapp.counter_machine.reading import Reader
from tests import golly
from tests.cancelling import cancel_after
from tests.counter_machine.oracle import interpret, random_case

DOUBLE = """
    loop:  dec a more done      # if a is 0 go to done
    more:  inc b again
    again: inc b loop
    done:  halt
"""
LAYOUT = CompiledMachine(DOUBLE).layout


@pytest.fixture(scope="module")
def double():
    return lifeapp.CounterMachine(DOUBLE)


def moments(pattern, stride, until):
    universe = lifeapp.Universe(pattern, engine="hashlife")
    while universe.generation < until:
        yield universe.pattern
        universe.step(stride)


def after(pattern, generations):
    universe = lifeapp.Universe(pattern, engine="hashlife")
    universe.step(generations)
    return universe.pattern


def test_the_run_is_the_start_evolved_until_it_first_stands_still(double):
    start, end = double.pattern(7, 0), double.run(7, 0)
    assert (str(start.rule), double.counters(start)) == ("B3/S23", (7, 0))
    assert double.counters(end) == (0, 14)
    assert type(start) is type(end) is lifeapp.Pattern
    before = after(start, end.generation - 1)
    assert before.cells != after(before, 1).cells == end.cells == after(end, 1).cells


@pytest.mark.parametrize(("seed", "size"), list(enumerate([2, 3, 5, 8, 13, 20, 30, 45])))
def test_random_programs_agree_with_an_interpreter_and_with_golly(seed, size):
    text, a, b = random_case(random.Random(seed), size)
    machine = lifeapp.CounterMachine(text)
    start, end = machine.pattern(a, b), machine.run(a, b)
    in_golly = golly.run(start.cells, end.generation, algorithm="HashLife")
    assert in_golly == golly.at_origin(end.cells)
    assert machine.counters(replace(start, cells=in_golly)) == interpret(text, a, b)[1]


@pytest.mark.parametrize(
    "text",
    [
        "halt",
        "x: dec a x y\ny: dec b y z\nz: halt",
        "x: dec a y y\ny: dec a z z\nz: dec a w w\nw: inc a v\nv: dec a u u\nu: halt",
        "x: inc a y\nz: halt\ny: inc a w\nw: dec a w z",
    ],
)
def test_the_shortest_jumps_leave_each_salvo_time_to_arrive(text):
    machine = lifeapp.CounterMachine(text)
    assert machine.counters(machine.run(2, 3)) == interpret(text, 2, 3)[1]


def test_the_present_line_follows_the_program(double):
    end = double.run(2, 0)
    patterns = moments(double.pattern(2, 0), 7001, end.generation + 7001)
    lines = [Reader(LAYOUT, each).row().instruction.line for each in patterns]
    assert [line for line, _ in groupby(lines)] == interpret(DOUBLE, 2, 0)[0]


def test_counters_are_read_in_the_middle_of_a_push_a_pull_and_a_test():
    machine = lifeapp.CounterMachine("inc a x\nx: dec a x y\ny: halt")
    read = map(machine.counters, moments(machine.pattern(0, 9), 307, machine.run(0, 9).generation))
    assert [values for values, _ in groupby(read)] == [(0, 9), (1, 9), (0, 9)]


@pytest.mark.parametrize("text", ["halt", "x: dec b x x"])
def test_a_pattern_that_has_lost_its_position_is_read(text):
    machine = lifeapp.CounterMachine(text)
    for each in moments(machine.pattern(4, 0), 3500, 10_000):
        assert machine.counters(replace(each, cells=each.cells.moved(-70, 1234))) == (4, 0)


def test_gliders_fly_along_the_paths_that_the_window_draws(double):
    def distance(point, path):
        return sum(
            max(min(ends) - at, at - max(ends), 0) for at, *ends in zip(point, *path, strict=True)
        )

    for each in moments(double.pattern(1, 0), 1500, 90_000):
        for point in to_points(each.cells.occupied() - LAYOUT.fixed):
            assert min(distance(point, path) for path in LAYOUT.paths) < 60


def test_the_counters_are_where_the_blocks_are(double):
    end = double.run(1, 0)
    block = LAYOUT.block(1, 2)
    moved = end.cells.painted(block, 0).painted(block.moved(15, -15), 1)
    assert double.counters(replace(end, cells=moved)) == (0, 7)
    with pytest.raises(lifeapp.LifeError, match="block of counter b is not on its track"):
        double.counters(replace(end, cells=end.cells.painted(block, 0)))


def test_a_run_waits_for_salvos_to_reach_distant_blocks():
    machine = lifeapp.CounterMachine("inc a x\nx: dec b y y\ny: dec a z z\nz: inc a w\nw: halt")
    assert machine.counters(machine.run(10**6, 10**12)) == (10**6 + 1, 10**12 - 1)


def test_other_patterns_are_refused(double):
    other = lifeapp.CounterMachine("x: inc a x").pattern()
    empty = replace(other, cells=other.cells.mapped(lambda _: Bitmap()))
    for pattern in lifeapp.load("glider"), other, empty:
        with pytest.raises(lifeapp.LifeError, match="not those of this machine"):
            double.counters(pattern)


def test_a_program_that_does_not_halt_is_stopped_at_the_limit():
    with pytest.raises(lifeapp.LifeError, match="limit of 1,000,000 generations"):
        lifeapp.CounterMachine("x: inc a x").run(limit=10**6)


def test_a_run_can_be_cancelled():
    machine = lifeapp.CounterMachine("x: inc a x")
    with cancellable(cancel_after(2000)), pytest.raises(Cancelled):
        machine.run(limit=10**12)


def test_wrong_arguments_get_a_plain_error(double):
    with pytest.raises(lifeapp.LifeError, match="Counter b cannot be less than 0"):
        double.pattern(0, -1)
    with pytest.raises(lifeapp.LifeError, match="Counter a can start at no more than"):
        double.pattern(10**16)
    with pytest.raises(TypeError, match="Counter a is a whole number, not float"):
        double.run(1.5)
    with pytest.raises(TypeError, match="from a Pattern, not str"):
        double.counters("glider")
    with pytest.raises(TypeError, match="A program is a str, not list"):
        lifeapp.CounterMachine(["halt"])


def test_the_docstring_is_right():
    assert doctest.testmod(machine_module) == (0, 2)


def test_importing_lifeapp_does_not_load_the_compiler():
    code = "import sys, lifeapp; assert not any('counter' in name for name in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_limit_is_a_count_like_any_other():
    machine = lifeapp.CounterMachine("halt")
    assert machine.counters(machine.run(1, 2, limit=10**5000)) == (1, 2)
    with pytest.raises(TypeError, match="whole number"):
        machine.run(limit=None)
