"""Closing tabs, quitting, and what comes back."""

import shutil
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from lifeapp import formats, library
from lifeapp.core.errors import LifeError
from lifeapp.core.folders import storage_path
from lifeapp.document.document import Document
from lifeapp.document.recovery import TabFile
from lifeapp.document.recovery_log import RecoveryLog
from lifeapp.ui.common.opening import open_entry, open_file, show_reading
from tests.pictures import BLOCK, GLIDER, points
from tests.ui.driver import Driver
from tests.ui.hand import Hand
from tests.ui.test_faults import full_disk

ROW = formats.parse("3o!").pattern.cells


@pytest.fixture
def start(launch, qtbot):
    def start(*titles):
        user = Driver(launch(), qtbot)
        user.wait(lambda: sorted(user.titles()) == sorted(titles or ["Untitled"]))
        return user

    return start


@pytest.fixture
def drawn(user, qtbot):
    Hand(user.canvas, qtbot).drag((0, 0), (2, 0))
    return user.pattern()


def test_every_tab_comes_back_in_its_place_with_its_view_and_undo(user, drawn, start):
    user.press("Space", "[", "+", "F5")
    first = user.pattern(), user.canvas.camera.zoom, user.session.speed, "pan"
    open_entry(user.context, library.find("acorn"))
    user.press("Ctrl+N")
    user.load("#N Last\no!")
    user.press("Ctrl+Shift+PgUp")
    titles = user.titles()
    user.press("Ctrl+Q")
    again = start(*titles)
    assert (again.titles(), again.tab.title) == (["Untitled •", "Last", "Acorn"], "Last")
    again.press("Ctrl+Shift+Tab")
    assert (
        again.pattern(),
        again.canvas.camera.zoom,
        again.session.speed,
        again.tools.name,
    ) == first
    again.press("Ctrl+Z")
    assert not again.pattern()


def test_a_stroke_just_before_quitting_is_kept(user, qtbot, start):
    Hand(user.canvas, qtbot).drag((0, 0), (2, 0))
    user.window.close()
    assert set(start("Untitled •").pattern()) == points("OOO")


def test_a_pattern_named_at_the_start_is_in_front_of_the_tabs_that_come_back(
    user, drawn, launch, qtbot
):
    open_entry(user.context, library.find("acorn"))
    user.pattern()
    user.window.close()
    window = launch(lambda context: show_reading(context, *library.resolve("toad"), preview=True))
    again = Driver(window, qtbot)
    again.wait(lambda: again.titles() == ["Untitled •", "Toad"])
    assert again.tab.title == "Toad"


@pytest.mark.parametrize("restart", [False, True])
def test_closing_edited_work_asks_and_it_can_be_reopened(user, drawn, start, restart):
    user.press("Ctrl+W")
    user.dialog()
    user.press("Esc")
    assert user.titles() == ["Untitled •"]
    user.press("Ctrl+W")
    user.answer("Don’t Save")
    assert user.titles() == ["Untitled"]
    if restart:
        user.window.close()
        user = start()
    user.press("Ctrl+Shift+T")
    user.wait(lambda: user.pattern() == drawn)
    assert user.titles() == ["Untitled •"]


def test_reopening_prefers_what_the_user_closed_to_a_replaced_soup(user, drawn):
    user.press("Ctrl+W")
    user.answer("Don’t Save")
    for _ in range(2):
        user.press("Ctrl+Shift+R")
        user.pattern()
    user.press("Ctrl+Shift+T")
    user.wait(lambda: user.pattern() == drawn)


def test_tabs_come_back_side_by_side(user, drawn, start):
    user.press("Ctrl+\\")
    user.wait(lambda: len(user.context.tabs.shown) == 2)
    user.window.close()
    assert len(start("Untitled •", "Untitled (copy) •").context.tabs.shown) == 2


def test_enter_saves_the_design_before_closing(user, drawn, tmp_path):
    user.press("Space", "Ctrl+W")
    user.dialog()
    user.press("Return")
    user.wait(lambda: user.dialog().windowTitle() == "Save As")
    user.pick_file(tmp_path / "row.rle")
    user.wait(lambda: user.titles() == ["Untitled"])
    assert formats.read(tmp_path / "row.rle").pattern == drawn


def test_closing_straight_after_saving_asks_nothing(user, tmp_path):
    (path := tmp_path / "a.rle").write_text("bo$2bo$3o!")
    open_file(user.context, path)
    user.pattern()
    user.press("Ctrl+A", "Alt+Right", "Ctrl+S", "Ctrl+W")
    user.wait(lambda: user.titles() == ["Untitled"])
    assert set(formats.read(path).pattern) == points(GLIDER, 1, 0)


def test_the_list_of_closed_tabs_pictures_reopens_and_deletes(user):
    for id in ("glider", "block", "acorn"):
        open_entry(user.context, library.find(id))
        user.pattern()
        user.press("Ctrl+W")
        user.wait(lambda: user.titles() == ["Untitled"])
    user.choose("closed-tabs")
    form, closed = user.dialog(), user.find("Closed tabs")
    assert [(line.name, len(line.specimen())) for line in closed.lines] == [
        ("Acorn", 7),
        ("Block", 4),
        ("Glider", 5),
    ]
    user.answer("Delete…")
    user.answer("Delete")
    user.wait(lambda: user.dialog() is form)
    user.press("Down", "Return")
    user.wait(lambda: user.titles() == ["Glider"])
    user.choose("closed-tabs")
    user.dialog()
    assert [line.name for line in user.find("Closed tabs").lines] == ["Block"]


@pytest.mark.parametrize("key", ["Return", "Esc"])
def test_quitting_asks_if_work_cannot_be_kept(user, qtbot, start, key):
    with full_disk():
        Hand(user.canvas, qtbot).drag((0, 0), (2, 0))
        user.press("Ctrl+Q")
        assert "cannot be kept" in user.dialog().text()
        user.press(key)
        assert user.window.isVisible()
    user.press("Ctrl+Q")
    assert not user.window.isVisible() and len(start("Untitled •").pattern()) == 3


def test_closing_promises_no_reopening_on_a_full_disk(user, qtbot):
    with full_disk():
        Hand(user.canvas, qtbot).drag((0, 0))
        user.press("Ctrl+W")
        assert "will be lost" in user.dialog().text()
        user.answer("Close and Lose It")


def test_closing_waits_for_an_edit_and_then_asks(user):
    user.load(GLIDER)
    user.press("Ctrl+A")
    user.session.submit(lambda _: time.sleep(0.5))
    user.press("Alt+Right", "Ctrl+W")
    assert "before closing" in user.dialog().text()


def test_the_user_may_quit_and_lose_it(user, qtbot):
    with full_disk():
        Hand(user.canvas, qtbot).drag((0, 0))
        user.press("Ctrl+Q")
        user.answer("Quit and Lose It")
    assert not user.window.isVisible()


def test_two_copies_keep_their_own_tabs_and_list_those_of_one_that_ended(user, drawn, start):
    second = start()
    second.load("#N Second\no!")
    user.window.close()
    second.choose("closed-tabs")
    second.dialog()
    second.press("Return")
    second.wait(lambda: second.pattern() == drawn)


def test_what_version_1_kept_comes_back_whole(launch, qtbot):
    """The files were left by three windows of that version."""
    kept = Path(__file__).parents[2] / "document/recovery-version-1"
    ignore = shutil.ignore_patterns("late.*")
    shutil.copytree(kept, storage_path("state", "recovery"), ignore=ignore)
    for _ in range(2):
        user = Driver(launch(), qtbot)
        user.wait(lambda user=user: len(user.titles()) == 3 and "Untitled" not in user.titles())
        by_title = {tab.title.removesuffix(" •"): tab for tab in user.context.tabs.all}
        user.context.tabs.select(by_title["Zoë’s glider"])
        assert set(user.pattern()) == points(GLIDER, 3, 3) | points(BLOCK, -5, -5)
        assert user.frame.details.texts == ("Zoë’s glider", "Zoë", "Two\nlines")
        assert user.frame.timeline.bookmarks == ((8, "Block added"),) and user.frame.modified
        user.context.tabs.select(by_title["AND gate"])
        assert (user.pattern().generation, user.frame.details.library_id) == (60, "and-gate")
        # That version had saved generation 200 over the file, and took the design for saved.
        user.context.tabs.select(by_title["diehard.rle"])
        user.wait(lambda user=user: user.frame.modified)
        assert (user.frame.generation, user.frame.timeline.eras[0].cells.population) == (200, 7)
        user.window.close()


def stored_designs():
    """What a kill at this moment would leave."""
    paths = storage_path("state", "recovery").glob("*.tab")
    return [RecoveryLog(path).read()[0].moment.timeline.eras[-1].cells for path in paths]


def draw(document):
    document.edit("Draw", ROW)


@contextmanager
def held_up(monkeypatch, owner, name):
    """Calls of the method wait for the end of the block. Yields an event for the first call."""
    method, is_called, released = getattr(owner, name), threading.Event(), threading.Event()

    def waiting(*arguments):
        is_called.set()
        released.wait(30)
        return method(*arguments)

    monkeypatch.setattr(owner, name, waiting)
    try:
        yield is_called
    finally:
        released.set()


def test_an_edit_reaches_the_disk_while_a_slow_command_follows_it(user):
    user.session.submit(draw)
    with user.document_held_up():
        user.wait(lambda: stored_designs() == [ROW])


def test_an_edit_reaches_the_disk_although_its_command_then_fails(user):
    def draw_and_fail(document):
        draw(document)
        raise LifeError("No.")

    user.session.submit(draw_and_fail)
    with user.document_held_up():
        user.wait(lambda: stored_designs() == [ROW])


def test_a_restored_tab_keeps_its_stored_view_when_an_edit_is_written(user, drawn, start):
    user.press("[", "Ctrl+Q")
    zoom, again = user.canvas.camera.zoom, start("Untitled •")
    again.session.submit(lambda document: document.edit("Draw", ROW.moved(0, 5)))
    with again.document_held_up():
        again.wait(lambda: stored_designs() == [ROW.moved(0, 5)])
        [path] = storage_path("state", "recovery").glob("*.tab")
        assert RecoveryLog(path).summary()["extras"]["zoom"] == zoom


def test_an_edit_reaches_the_disk_while_the_window_is_busy(user):
    user.session.submit(draw)
    for _ in range(500):  # No event is handled meanwhile.
        if stored_designs():
            break
        time.sleep(0.01)
    assert stored_designs() == [ROW]


def test_an_edit_reaches_the_disk_while_the_last_tabs_are_being_read(
    user, launch, qtbot, monkeypatch
):
    user.load(GLIDER)
    user.window.close()
    with held_up(monkeypatch, TabFile, "adopt") as is_reading:
        again = Driver(launch(), qtbot)
        again.wait(is_reading.is_set)
        again.session.submit(draw)
        again.wait(lambda: ROW in stored_designs())
    again.wait(lambda: len(again.titles()) == 2)


def test_tabs_come_back_if_the_first_is_closed_during_the_start(
    user, drawn, launch, qtbot, monkeypatch
):
    user.window.close()
    with held_up(monkeypatch, TabFile, "adopt"):
        again = Driver(launch(), qtbot)
        first, released = again.tab, threading.Event()
        first.session.submit_quietly(lambda _: released.wait(30))
    again.choose("closed-tabs")  # Its answer follows the reading of the tabs.
    again.dialog().reject()
    again.context.tabs.remove(first)
    released.set()
    again.wait(lambda: "Untitled •" in again.titles())


def test_typed_text_outlasts_quitting_while_its_tab_is_restored(
    user, drawn, launch, qtbot, start, monkeypatch
):
    user.tab.drafts["note"] = "half typed"
    user.window.close()
    with held_up(monkeypatch, Document, "restore") as is_restoring:
        window = launch()
        qtbot.waitUntil(is_restoring.is_set)
    window.close()
    assert start("Untitled •").tab.drafts == {"note": "half typed"}


def test_a_file_too_large_to_read_does_not_keep_the_others_back(user, drawn, start, monkeypatch):
    user.press("Ctrl+N")
    user.load("#N Huge\no!")
    user.window.close()
    read = RecoveryLog.read

    def read_unless_huge(log):
        if log.summary()["title"] == "Huge":
            raise MemoryError
        return read(log)

    monkeypatch.setattr(RecoveryLog, "read", read_unless_huge)
    assert start("Untitled •").pattern() == drawn
    assert len(list(storage_path("state", "recovery").glob("*.tab"))) == 2


def test_typed_text_outlasts_quitting_that_is_slow(user, drawn, start):
    user.wait(lambda: stored_designs() == [drawn.cells])
    user.tab.drafts["note"] = "half typed"
    user.session.submit_quietly(lambda _: time.sleep(0.4))  # Longer than a generation may take.
    user.window.close()
    assert start("Untitled •").tab.drafts == {"note": "half typed"}


def test_quitting_asks_if_typed_text_cannot_be_kept(user, drawn):
    user.wait(lambda: stored_designs() == [drawn.cells])
    with full_disk():
        user.tab.drafts["note"] = "half typed"
        user.press("Ctrl+Q")
        assert "cannot be kept" in user.dialog().text()
        user.press("Esc")


def test_closing_an_unchanged_tab_asks_only_if_its_typed_text_cannot_be_kept(user):
    user.load("3o!")
    tab = user.tab
    assert not tab.session.frame.modified
    with full_disk():
        tab.drafts["note"] = "half typed"
        user.press("Ctrl+W")
        assert "cannot be kept" in user.dialog().text()
        user.answer("Go Back")
    assert tab in user.context.tabs.all
    user.press("Ctrl+W")
    user.wait(lambda: tab not in user.context.tabs.all)
    user.press("Ctrl+Shift+T")
    user.wait(lambda: user.tab.drafts == {"note": "half typed"})


@pytest.mark.parametrize("quits", [False, True])
def test_closing_during_a_write_keeps_the_next_edit_and_no_thread(user, start, monkeypatch, quits):
    before, tab = set(threading.enumerate()), user.tab
    with held_up(monkeypatch, TabFile, "keep") as is_writing:
        user.session.submit(draw)
        user.wait(is_writing.is_set)
        [writer] = [each for each in {*threading.enumerate()} - before if "autosave" in each.name]
        user.on_document(lambda document: document.edit("Draw", ROW.moved(0, 5)))
        if not quits:
            user.context.tabs.remove(tab)
    user.window.close()
    writer.join(10)
    assert not writer.is_alive()
    again = start("Untitled •") if quits else start()
    if not quits:
        again.press("Ctrl+Shift+T")
    again.wait(lambda: again.pattern().cells == ROW.moved(0, 5))
