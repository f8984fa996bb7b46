import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit, QSlider

from lifeapp.core.folders import storage_path
from lifeapp.rules import NAMED_RULES
from lifeapp.ui.common.recent_files import recent_files
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.shell.keymap import key_name
from tests.ui.driver import Driver

WORDY = "B2-ak3aijq4cwz5y/S01c2-n3-ae4t:T1000,1000"
GLIDER = "bo$2bo$3o!"


def test_the_canvas_has_the_keyboard_at_first_and_after_any_control(user):
    canvas = user.canvas
    assert canvas.hasFocus()
    for control in ("forward", "Speed", user.find("Patterns").viewport(), "fit"):
        user.press("Ctrl+F")
        assert not canvas.hasFocus()
        user.click(control)
        user.wait(canvas.hasFocus)


def test_plain_keys_type_in_a_text_field_and_escape_leaves_it(user):
    user.load(GLIDER)
    speed = user.session.speed
    user.click("Search patterns")
    user.type("b f-r+zz")
    user.press("Return")
    assert user.find("Search patterns").text() == "b f-r+zz"
    assert not user.session.playing and user.session.speed is speed
    user.press("Tab")
    assert not user.find("Search patterns").hasFocus()
    assert user.pattern().generation == 0
    user.press("Esc")
    assert user.canvas.hasFocus()


def test_buttons_can_be_reached_and_pressed_by_keyboard(user):
    user.press("F6")
    for _ in range(40):
        if user.find("soup").hasFocus():
            break
        user.press("Tab")
    user.press("Space")
    assert user.pattern().name == "Random soup"


def test_no_key_has_two_meanings_at_once(window):
    rows = [row for row in window.context.actions.rows if not row.overrides]
    uses = Counter(key for row in rows for key in row.keys)
    assert [key for key, count in uses.items() if count > 1] == []


def test_an_overriding_action_takes_a_key_only_while_it_is_enabled(user):
    user.load(GLIDER)
    ran = []
    once = Action(
        "once",
        "Once",
        lambda: ran.append(1),
        keys=("Space",),
        overrides=True,
        enabled=lambda: not ran,
    )
    user.context.actions.add([once])
    user.press("Space", "Space")
    assert (ran, user.pattern().generation) == ([1], 1)


def test_controls_have_accessible_names(window):
    controls = [
        control
        for kind in (QAbstractButton, QLineEdit, QSlider)
        for control in window.findChildren(kind)
        if control.isVisible() and not isinstance(control.parent(), QLineEdit)
    ]
    assert len(controls) > 20
    assert [c for c in controls if not c.accessibleName() and not getattr(c, "text", str)()] == []


@pytest.mark.parametrize("rule", [max(NAMED_RULES, key=lambda named: len(named.name)).rule, WORDY])
def test_the_toolbar_fits_a_small_screen(user, rule):
    user.window.resize(1024, 700)
    user.load(f"x = 1, y = 1, rule = {rule}\no!")
    toolbar = user.find("Toolbar")
    assert user.window.size().toTuple() == (1024, 700)
    assert toolbar.sizeHint().width() <= toolbar.width()


def test_markup_stays_text(user):
    user.load(f"#N <b>bold</b> [*]\nx = 3, y = 3\n{GLIDER}")
    user.notices.show("<i>slanted</i>")
    assert "<b>bold</b> [*]" in user.window.windowHandle().title()
    labels = [label for label in user.window.findChildren(QLabel) if "<i>" in label.text()]
    assert [label.textFormat() for label in labels] == [Qt.TextFormat.PlainText]


def test_the_sheet_of_keys_lists_the_table(user):
    user.press("F1")
    texts = {label.text() for label in user.dialog().findChildren(QLabel)}
    assert {"Play or Pause", "Enter", "Go to Generation", "Ctrl+G", "Wheel"} <= texts


def test_the_sheet_of_keys_leaves_no_key_out(user):
    user.press("F1")
    texts = {label.text() for label in user.dialog().findChildren(QLabel)}
    keys = {key for row in user.context.actions.rows for key in row.keys}
    keys -= set("0123456789") if "0 to 9" in texts else set()
    assert {re.sub("(Left|Right|\\bUp|\\bDown)$", "Arrows", key_name(key)) for key in keys} <= texts


def test_theme_layout_and_grid_are_remembered(launch, qtbot):
    first = Driver(launch(), qtbot)
    first.choose("theme-light")
    first.press("F9", "L")
    first.window.close()
    second = launch().context
    assert not second.theme.dark
    assert second.window.palette().window().color().lightness() > 200
    assert not second.actions["show-library"].isChecked()
    assert not second.actions["grid"].isChecked()


@pytest.mark.parametrize("version", [1, 2], ids=["of version 1", "from a later release"])
def test_stored_settings_open_whole(launch, qtbot, version):
    stored = Path(__file__).with_name("settings-version-1.ini").read_text()
    path = storage_path("config", "settings.ini")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(stored.replace("version=1", f"version={version}"))
    user = Driver(launch(), qtbot)
    context = user.context
    assert context.theme.choice == "light"
    rows = "show-library", "show-timeline", "grid", "colouring-by-age"
    assert [context.actions[row].isChecked() for row in rows] == [False, True, False, True]
    budgets = user.on_document(lambda doc: (doc.engine.memory_budget, doc.checkpoints.budget))
    assert budgets == (512 * 2**20, 64 * 2**20)
    assert recent_files(context.settings) == [Path("/patterns/guns, old/ünï.rle")]
    user.window.close()
    kept = path.read_text()
    assert f"version={version}" in kept and "/patterns/life" in kept and "density=20" in kept


@pytest.mark.parametrize(
    "damage",
    [
        b"\x00\xff[[[\n=",
        b'[General]\nversion=99\ntheme="\\"sepia\\""',
        b"[General]\nversion=1\ntheme=7\n[memory]\nengine=-5\n[files]\nrecent=[1]\n"
        b'[window]\ngeometry="\\"AAAA\\""\npanels=1, 2\n',
    ],
)
def test_damaged_settings_mean_the_defaults_and_are_mended(launch, qtbot, damage):
    path = storage_path("config", "settings.ini")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(damage)
    user = Driver(launch(), qtbot)
    assert user.context.theme.choice == "system"
    assert user.on_document(lambda document: document.engine.memory_budget) == 2**31
    user.choose("theme-dark")
    user.window.close()
    assert b"dark" in path.read_bytes()


def test_the_hint_leads_to_the_first_generation_and_never_returns(launch, qtbot):
    first = Driver(launch(), qtbot)
    first.load(GLIDER)
    assert "Press Enter" in first.notice()
    first.press("Space")
    first.wait(lambda: not first.notices.texts)
    first.window.close()
    second = Driver(launch(), qtbot)
    second.load(GLIDER)
    assert not any("Press Enter" in text for text in second.notices.texts)
