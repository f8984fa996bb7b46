import os
import subprocess
import sys
from functools import partial
from itertools import count
from queue import SimpleQueue

import pytest

from lifeapp.core.errors import LifeError, LimitError
from lifeapp.core.processes import ChildProcess, ProcessEnded
from lifeapp.search.running import RunningSearch
from tests.processes import descendants, survivors


def doubling(link):
    while number := link.receive():
        print("This must not reach the pipe", flush=True)
        link.send(2 * number)


def refusing():
    yield 1
    raise LimitError("Too large.")


def holding_the_gil():
    yield "started"
    sum(range(10**12))


def nesting():
    yield from RunningSearch(holding_the_gil)


def test_messages_go_both_ways_until_the_child_returns():
    replies = SimpleQueue()
    with ChildProcess(doubling, replies.put) as child:
        for number in 1, 21, 0:
            child.send(number)
        assert [replies.get(timeout=60) for _ in range(3)] == [2, 42, ProcessEnded()]


def test_reports_come_in_order_and_then_the_error():
    assert list(RunningSearch(partial(range, 1000))) == list(range(1000))
    reports = iter(RunningSearch(refusing))
    assert next(reports) == 1
    with pytest.raises(LimitError, match="Too large"):
        next(reports)
    with pytest.raises(LifeError, match="ended unexpectedly"):
        list(RunningSearch(partial(os._exit, 3)))


@pytest.mark.parametrize("work", [holding_the_gil, count])
def test_the_time_limit_ends_a_silent_search_and_a_talkative_one(work):
    before = descendants()
    search = RunningSearch(work, seconds=0.3)
    list(search)
    assert search.is_out_of_time
    assert descendants() == before


def test_a_script_needs_no_guard_and_a_kill_leaves_not_even_a_grandchild(tmp_path):
    (script := tmp_path / "script.py").write_text(
        f"import sys; sys.path[:] = {sys.path!r}\n"
        f"from {__name__} import RunningSearch, nesting\n"
        "for report in RunningSearch(nesting): print(report, flush=True)"
    )
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE) as parent:
        try:
            assert parent.stdout.readline().strip() == b"started"
            family = descendants(parent.pid)
        finally:
            parent.kill()
    assert len(family) >= 4
    assert not survivors(family)
