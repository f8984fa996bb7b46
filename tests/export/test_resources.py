"""The memory and the attention that an export takes."""

import threading
from dataclasses import replace

import pytest

import lifeapp
from lifeapp import export
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MEGABYTE
from lifeapp.core.progress import Cancelled
from lifeapp.engines import choice
from lifeapp.export import painting
from tests.engines.running import soup

GLIDER = lifeapp.load("glider")


def test_an_animation_keeps_to_the_memory_budget():
    request = export.Request(replace(GLIDER, cells=soup(4000, 4000)), animated=True, frames=2)
    export.plan(request)
    with pytest.raises(LimitError, match="memory budget of 1 MB"):
        export.plan(replace(request, memory_budget=MEGABYTE))


def test_the_two_engines_that_seek_a_period_share_the_budget(monkeypatch):
    budgets, new_engine = [], choice.new_engine

    def recorded(name, *budget):
        budgets.extend(budget)
        return new_engine(name, *budget)

    monkeypatch.setattr(choice, "new_engine", recorded)
    export.plan(export.Request(GLIDER, animated=True, memory_budget=10 * MEGABYTE))
    assert set(budgets) == {5 * MEGABYTE}


def test_a_large_picture_can_be_cancelled_within_one_step_of_drawing(tmp_path, monkeypatch):
    entered, released, left = threading.Event(), threading.Event(), threading.Event()

    def endless(*_):
        entered.set()
        released.wait(20)
        left.set()

    def progress(_):
        if entered.is_set():
            raise Cancelled

    planned = export.plan(export.Request(GLIDER, cell_size=400))
    monkeypatch.setattr(painting, "painted", endless)
    with pytest.raises(Cancelled):
        export.save(planned, tmp_path / "a.png", progress)
    assert not left.is_set()
    released.set()
    assert not list(tmp_path.iterdir())
