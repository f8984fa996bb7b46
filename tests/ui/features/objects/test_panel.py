import threading

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QPushButton

import lifeapp
from lifeapp import analysis, library
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import unwatched
from lifeapp.core.rect import Rect
from lifeapp.document.document import Document
from lifeapp.rules import LIFE
from lifeapp.ui.common.opening import show_reading
from lifeapp.ui.features.objects import answer
from tests.ui.features.objects.scenes import (
    BLOCK,
    GLIDER,
    R_PENTOMINO,
    T_TETROMINO,
    at,
    go_to,
    show,
)
from tests.ui.hand import Hand

#: Long enough for kernels to be compiled.
PATIENCE = 60_000


def says(user, name, text):
    user.wait(lambda: user.shows(name) and user.find(name).text() == text, timeout=PATIENCE)


def lists(user, *rows):
    census = user.find("Census")
    user.wait(lambda: [census.item(row).text() for row in range(census.count())] == list(rows))


def click_row(user, row):
    census = user.find("Census")
    user.click(census.viewport(), census.visualItemRect(census.item(row)).center())


@pytest.fixture
def asked(monkeypatch):
    """The patterns that are identified."""
    patterns, identify = [], analysis.identify
    monkeypatch.setattr(
        answer, "identify", lambda it, *rest: patterns.append(it) or identify(it, *rest)
    )
    return patterns


def test_a_census_row_leads_to_its_synthesis(user):
    user.load("2o$obo$bo!")
    user.press("I")
    lists(user, "boat: 1")
    assert not user.shows("How do I make this?")
    click_row(user, 0)
    user.click(user.find("How do I make this?"))
    user.wait(lambda: user.pattern().name == "2 gliders make the boat")
    assert len(user.titles()) == 2


def test_a_line_is_said_to_be_judged_by_its_newest_row(user):
    user.load("x = 1, y = 1, rule = W0\no!")
    user.press("I")
    says(user, "Remark", "Judged by the newest row.")


def test_a_spaceship_has_a_name_a_speed_and_a_code_to_copy(user):
    show(user, GLIDER)
    user.press("I")
    says(user, "Verdict", "Glider")
    says(user, "Period", "4")
    says(user, "Moves", "south-east at c/4")
    user.click("Copy apgcode")
    assert QGuiApplication.clipboard().text() == "xq4_153"
    assert user.pattern().generation == 0


@pytest.mark.parametrize(
    ("entry", "name", "text"),
    [
        ("gosper-glider-gun", "Emits", "1 glider each period"),
        ("gosper-glider-gun", "Verdict", "Gosper glider gun"),
        ("eight-gliders-gun", "Verdict", "Becomes a gun"),
        ("diehard", "Verdict", "Dies at generation 130"),
        ("r-pentomino", "Verdict", "Settles at generation 1,103"),
        ("3d-glider", "Verdict", "Spaceship"),
        ("3d-glider", "Moves", "south and up at c/4"),
        ("brians-brain-butterfly", "Verdict", "Spaceship"),
    ],
)
def test_it_follows_a_load(user, entry, name, text):
    show_reading(user.context, library.resolve(entry).reading)
    user.pattern()
    user.press("I")
    says(user, name, text)


def test_the_end_and_its_count_are_each_said_once(user):
    show(user, R_PENTOMINO)
    user.press("I")
    says(user, "Census note", "25 objects")
    panel = user.find("Census note").parent()
    shown = [*panel.findChildren(QLabel), *panel.findChildren(QPushButton)]
    words = " ".join(each.text() for each in shown if each.isVisible())
    assert (words.count("1,103"), words.count("25 objects")) == (1, 1)


def test_it_follows_edits_but_not_time_and_rests_while_hidden(user, qtbot, asked):
    show(user, T_TETROMINO)
    user.press("I")
    says(user, "Verdict", "Settles at generation 9")
    user.click("Go to the end")
    user.wait(lambda: user.frame.generation == 9)
    user.click("Now")
    lists(user, "blinker: 4", "traffic light: 1")
    assert len(asked) == 1
    user.press("I")
    show(user, BLOCK)
    qtbot.wait(150)
    assert len(asked) == 1
    user.press("I")
    says(user, "Verdict", "Block")
    Hand(user.canvas, qtbot).drag((0, 0))
    says(user, "Verdict", "Settles at generation 1")


def test_a_selection_is_judged_alone(user, qtbot):
    show(user, GLIDER + at(BLOCK, 10, 0))
    user.press("I")
    says(user, "Verdict", "Already settled")
    lists(user, "block: 1", "glider: 1")
    user.selection.set(Rect(9, -1, 4, 4))
    says(user, "Verdict", "Block")
    lists(user, "block: 1")


def test_a_superseded_search_is_cancelled(user, monkeypatch):
    ended, identify = threading.Event(), analysis.identify

    def endless(pattern, progress, budget):
        if pattern.population != len(R_PENTOMINO):
            return identify(pattern, progress, budget)
        try:
            while not ended.wait(0.005):
                progress(0.5)
        finally:
            ended.set()

    monkeypatch.setattr(answer, "identify", endless)
    show(user, R_PENTOMINO)
    user.press("I")
    user.wait(lambda: user.shows("Progress of the search"))
    user.wait(lambda: user.find("Progress of the search").value() == 50)
    show(user, BLOCK)
    says(user, "Verdict", "Block")
    user.wait(ended.is_set)


def test_an_unknown_fate_can_be_pursued(user, monkeypatch):
    budget = analysis.Budget
    monkeypatch.setattr(budget, "of_effort", lambda effort, _: budget(100 * 64**effort, 60))
    show(user, R_PENTOMINO)
    user.press("I")
    says(user, "Verdict", "Unknown after 100 generations")
    user.click("Look further")
    says(user, "Verdict", "Settles at generation 1,103")


def test_the_jump_is_refused_where_an_edit_changes_the_end(user, qtbot):
    show(user, T_TETROMINO)
    go_to(user, 2)
    Hand(user.canvas, qtbot).drag((5, 5))
    user.pattern()
    go_to(user, 0)
    user.press("I")
    says(user, "Verdict", "Settles at generation 9")
    user.click("Go to the end")
    assert user.notice() == "Your edit at generation 2 leads to another end."


def test_a_row_brings_its_objects_into_view_and_marks_them(user, qtbot):
    canvas, far = user.canvas, 10**6
    hand = Hand(canvas, qtbot)
    show(user, at(GLIDER, 0, 50) + at(BLOCK, far, 0))
    user.press("I")
    lists(user, "block: 1", "glider: 1")
    click_row(user, 0)
    hand.settle()
    assert canvas.visible_cells().holds(far, 0)
    assert canvas.visible_cells().width < 100
    marked = hand.colour_at((far, 0))
    click_row(user, 0)
    assert marked != hand.colour_at((far, 0)) == canvas.scene.palette.live
    assert not user.find("Census").selectedItems()


def test_what_is_yet_to_come_shows_as_ghosts(user, qtbot):
    hand = Hand(user.canvas, qtbot)
    show(user, T_TETROMINO)
    go_to(user, 9)
    corner = min(user.pattern())
    go_to(user, 0)
    user.press("I")
    lists(user, "blinker: 4", "traffic light: 1")
    click_row(user, 1)
    hand.settle()
    assert hand.colour_at(corner) != hand.colour_at((corner[0], corner[1] + 3))
    assert user.pattern().generation == 0


def test_a_huge_pattern_is_not_counted(user):
    huge = Pattern(Cells.flat(Bitmap.filled(Rect(0, 0, 400, 400))), LIFE)
    user.session.submit(lambda document: document.load(huge))
    user.press("I")
    user.click("Now")
    says(user, "Census note", "Select a part with at most 100,000 cells to count it.")


def test_right_hand_panels_take_turns(user):
    user.window.resize(1024, 700)
    user.press("I")
    user.wait(lambda: user.shows("Objects"))
    assert user.canvas.width() > 450
    user.load("x = 1, y = 1, rule = 3D4,5/5\no!")
    user.wait(lambda: user.shows("3D View") and not user.shows("Objects"))
    user.press("I")
    user.wait(lambda: user.shows("Objects") and not user.shows("3D View"))


def test_parts_are_stated_only_if_the_list_counts_the_same():
    def parts(pattern):
        return dict(answer.answer(0, 2**30, pattern, unwatched).facts)["Made of"]

    assert parts(Pattern(Cells.flat(Bitmap.of(GLIDER + at(BLOCK, 10, 0))), LIFE))
    assert not parts(library.find("adder").pattern())


def test_a_selection_is_counted_without_listing_the_whole_pattern(user, monkeypatch):
    show(user, GLIDER + at(BLOCK, 10, 0))
    user.selection.set(Rect(9, -1, 4, 4))
    user.pattern()
    monkeypatch.setattr(Document, "cells", property(lambda _: pytest.fail("All was listed")))
    user.press("I")
    says(user, "Verdict", "Block")
    lists(user, "block: 1")
    monkeypatch.undo()


def test_what_a_world_cannot_do_is_greyed_out(user):
    user.press("I")
    for rule, labels, follow in (
        ("/2/3", False, True),
        ("W30", False, False),
        ("23/3", True, True),
    ):
        user.load(f"x = 1, y = 1, rule = {rule}\no!")
        assert (user.find("Labels").isEnabled(), user.find("Follow").isEnabled()) == (
            labels,
            follow,
        )
        assert user.context.actions["label-objects"].isEnabled() == labels


def test_several_sources_are_listed_and_their_growth_is_proved(user):
    user.load("8ob5o3b3o6b7ob5o!")
    user.press("I")
    says(user, "Verdict", "Becomes 2 puffers")
    says(user, "Growth", "linear, proved")
    assert user.find("Puffer 2").text() == "south-east at c/12"
    assert not user.shows("Look further")


def test_growth_that_is_only_seen_is_not_called_proved(user):
    show(user, lifeapp.load("spacefiller"))
    user.press("I")
    says(user, "Growth", "looks quadratic, not proved")
    assert user.shows("Look further")
