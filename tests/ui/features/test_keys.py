"""Changing keys."""

from types import SimpleNamespace

from PySide6.QtWidgets import QLabel

from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.settings import Settings
from lifeapp.ui.shell import keymap
from tests.pictures import GLIDER, cells
from tests.ui.driver import Driver


def propose(user, name, key):
    user.choose("change-keys")
    user.dialog()
    user.type(name)
    user.press("Return", key)


def remap(user, name, key):
    propose(user, name, key)
    user.click("Close")


def test_a_new_key_works_is_shown_everywhere_and_is_remembered(user, launch, qtbot):
    remap(user, "generation forward", "U")
    user.load("3o!")
    assert "or U for one generation" in user.notice()
    user.press("Space", "U")
    assert user.pattern().generation == 1
    assert "<b>U</b>" in user.find("forward").toolTip()
    user.press("F1")
    texts = {label.text() for label in user.dialog().findChildren(QLabel)}
    assert "U" in texts and "Space" not in texts
    user.window.close()
    assert launch().context.actions.key_of("forward") == "U"


def test_a_conflict_is_shown_and_changes_nothing_until_it_is_accepted(user):
    key_of = user.context.actions.key_of
    propose(user, "grid", "F")
    assert "Fit Pattern" in user.find("key-message").text()
    assert (key_of("grid"), key_of("fit")) == ("L", "F")
    user.click("Use It Here")
    assert (key_of("grid"), key_of("fit")) == ("F", "")
    user.click("Reset")
    assert key_of("grid") == "L"
    user.click("Reset All")
    user.answer("Reset All")
    assert key_of("fit") == "F"


def test_the_key_of_a_menu_is_refused_and_a_key_can_be_removed(user):
    propose(user, "grid", "Alt+F")
    assert "File menu" in user.find("key-message").text()
    user.click("No Key")
    assert user.context.actions.key_of("grid") == user.context.actions.key_of("absent") == ""


def test_hints_follow(user):
    remap(user, "advance alone", "U")
    remap(user, "rule", "Ctrl+U")
    assert "Ctrl+U" in user.find("Rule").toolTip()
    user.tools.stamp.pick_up(cells(GLIDER) | cells(GLIDER).moved(3, 1))
    user.wait(lambda: "U advance" in " ".join(user.canvas.captions.get(Slot.TOP, "").split()))


def test_stored_keys_win_over_usual_ones_and_damaged_ones_are_passed_over(launch, qtbot):
    stored = Settings()
    stored.set("keys/chosen", ["grid=f", "origin=Ctrl+Nonsense", "later=Z", "junk", "rule=A, B"])
    stored.save()
    user = Driver(launch(), qtbot)
    keys = [user.context.actions.key_of(id) for id in ("grid", "fit", "origin", "rule")]
    assert keys == ["F", "", "M", "R"]
    user.press("F")
    assert not user.context.actions["grid"].isChecked()


def test_a_mac_is_told_of_keys_that_work_on_it(launch, monkeypatch):
    monkeypatch.setattr(keymap, "sys", SimpleNamespace(platform="darwin"))
    actions = launch().context.actions
    firsts = [key for row in actions.rows for key in actions.keys_of(row)[:1]]
    assert list(filter(keymap.is_awkward_on_a_mac, firsts)) == []


def test_the_menu_names_enter_as_the_hints_do(user):
    shown = user.context.actions["play"].shortcut().toString()
    assert shown == user.context.actions.key_of("play") == "Enter"
