"""Everything can be named by a screen reader, and worked without a mouse."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QWidget,
)

from lifeapp import library
from lifeapp.core.rect import Rect
from lifeapp.ui.common.opening import open_entry
from lifeapp.ui.features.annotations.overlay import PatternLabels
from lifeapp.ui.features.playback.readout import Readout
from tests.ui.sweep import everything

COMPOUND = (QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit)


def controls(top):
    """Not the parts of a control, nor the figures of the status bar, which have a key."""
    return [
        widget
        for widget in top.findChildren(QWidget)
        if isinstance(widget, (*COMPOUND, QAbstractButton, QSlider))
        and not isinstance(widget, Readout)
        and not isinstance(widget.parent(), (*COMPOUND, QTabBar))
        and widget.window() is top
        and widget.isVisible()
        and widget.isEnabled()
    ]


def spoken(widget):
    name = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
    return widget.accessibleName() or (isinstance(widget, QAbstractButton) and name)


def reached_by_tab(user, top):
    """Arrows lead on within a group of buttons."""
    if top is user.window:
        user.canvas.setFocus()
        user.press("F6")
    reached = []
    while (focused := top.focusWidget()) not in (*reached, user.canvas):
        reached.append(focused)
        user.press("Tab")
    groups = [each.group() for each in reached if isinstance(each, QAbstractButton)]
    return reached + [button for group in groups if group for button in group.buttons()]


def test_every_control_has_a_name_and_is_reached_by_tab(user):
    user.load("bo$2bo$3o!")
    user.press("Ctrl+A")
    unnamed, unreached, seen = set(), set(), set()
    for top in everything(user):
        if not isinstance(top, QFileDialog):
            reached = reached_by_tab(user, top)
            names = {spoken(each) for each in controls(top)}
            unnamed |= {repr(each) for each in {*controls(top), *reached} if not spoken(each)}
            unreached |= {spoken(each) for each in controls(top) if each not in reached}
            seen |= names
    assert (unnamed, unreached) == (set(), set())
    assert {"Ways", "Census", "Log time", "Seed", "Slice", "Next stop", "Its offer"} <= seen


def test_every_button_on_a_bar_is_in_a_menu_too(window):
    assert [row.id for row in window.context.actions.rows if row.bar and not row.menu] == []


def test_cells_are_drawn_erased_and_selected(user):
    x, y = user.canvas.middle_cell()
    user.press("Shift+Space", "Shift+Right", "G", "Shift+Down", "Shift+Down", "G")
    assert set(user.pattern()) == {(x, y), (x + 1, y), (x + 1, y + 1), (x + 1, y + 2)}
    user.press("Shift+Space")
    assert (x + 1, y + 2) not in set(user.pattern())
    user.press("F4", "G", "Shift+Up", "Shift+Up", "Shift+Left", "G")
    assert user.selection.area == Rect(x, y, 2, 3)


def test_the_view_follows_a_line_that_the_keys_draw_out_of_it(user):
    canvas = user.canvas
    (x, y), length = canvas.middle_cell(), canvas.visible_cells().width
    user.press("G", *["Shift+Right"] * length, "G")
    assert set(user.pattern()) == {(x + dx, y) for dx in range(length + 1)}
    assert canvas.visible_cells().holds(x + length, y)


def test_an_input_of_a_gate_is_toggled_from_the_menu(user):
    open_entry(user.context, library.find("and-gate"))
    labels = user.tab.findChild(PatternLabels)
    user.wait(lambda: labels.values.get("A") is True)
    QTest.keyClick(user.window, Qt.Key.Key_L, Qt.KeyboardModifier.AltModifier)
    user.press("Up", "Right", "Return")
    user.wait(lambda: labels.values["A"] is False)


def test_the_only_row_of_a_census_is_chosen_and_let_go(user):
    user.load("2o$2o!")
    user.press("I")
    census = user.find("Census")
    user.wait(lambda: census.count() == 1, timeout=20_000)
    census.setFocus(Qt.FocusReason.TabFocusReason)
    user.press("Space")
    assert census.chosen.name == "block"
    user.press("Space")
    assert census.chosen is None
