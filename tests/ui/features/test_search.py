import pytest

import lifeapp
from lifeapp.core.rect import Rect
from tests.processes import descendants

BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}


def fill(user, name, value):
    user.find(name).setFocus()
    user.press("Ctrl+A")
    user.type(str(value))


def answer(user, button="Find"):
    """Click it, and wait for what is said in the end."""
    user.click(button)
    user.pattern()
    user.wait(lambda: not user.context.actions["stop-search"].isEnabled(), timeout=60_000)
    return user.find("Answer").text()


def start_a_long_search(user):
    user.choose("find-oscillator")
    fill(user, "Period", 19)
    fill(user, "Width", 16)
    fill(user, "Height", 16)
    user.click("Find")
    user.wait(lambda: user.shows("Search progress"))


def test_the_parent_of_a_selection_opens_in_a_new_tab(user):
    assert not user.shows("Search")
    user.load("2o8b3o$2o!")
    user.selection.set(Rect(-1, -1, 4, 4))
    user.choose("find-parent")
    fill(user, "Generations", 2)
    assert "in 2 generations" in answer(user)
    assert len(user.titles()) == 2
    user.wait(lambda: user.session.speed.label == "1 gen/s")
    user.session.step(2)
    user.wait(lambda: user.frame.generation == 2)
    assert set(user.pattern()) == BLOCK


def test_the_synthesis_of_a_selection_opens_in_a_new_tab_or_none_is_known(user):
    user.load("2o8b3o$2o!")
    user.choose("find-synthesis")
    user.wait(lambda: any(text.startswith("None known.") for text in user.tab.notices.texts))
    user.selection.set(Rect(-1, -1, 4, 4))
    user.choose("find-synthesis")
    user.wait(lambda: len(user.titles()) == 2 and len(user.pattern()) == 10)
    user.session.step(100)
    user.wait(lambda: user.frame.generation == 100)
    assert set(user.pattern()) == BLOCK


def test_another_goes_on_from_the_same_drawing(user):
    user.load("2o$o!")
    user.choose("find-completion")
    assert not user.find("Another").isEnabled()
    assert answer(user) == "Found a still life of 4 cells, by adding 1."
    assert set(user.pattern()) == BLOCK
    answer(user, "Another")
    other = user.pattern()
    assert {(0, 0), (1, 0), (0, 1)} < set(other) and (1, 1) not in other
    assert lifeapp.identify(other).period == 1
    fill(user, "Period", 2)
    assert not user.find("Another").isEnabled()


def test_none_and_refusals_are_said_and_open_nothing(user):
    user.choose("find-parent")
    assert "no live cells" in answer(user)
    user.choose("find-spaceship")
    fill(user, "Period", 2)
    assert answer(user).startswith("There is no period-2 spaceship that moves by (2, 0)")
    fill(user, "Width", 900)
    assert "would do" in answer(user)
    assert len(user.titles()) == 1


@pytest.mark.parametrize("how", ["Esc", "button", "quit"])
def test_stopping_leaves_no_process(user, how):
    before = descendants()
    start_a_long_search(user)
    assert descendants() > before
    assert not user.find("Find").isEnabled()
    if how == "quit":
        user.window.close()
    else:
        user.press("Esc") if how == "Esc" else user.click("Stop searching")
        assert user.find("Answer").text() == "Stopped."
        assert user.find("Find").isEnabled() and not user.shows("Search progress")
    assert descendants() == before
