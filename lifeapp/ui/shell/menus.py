"""Lays the table of actions out as menus and bars."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar, QToolBar, QToolButton, QWidget

from lifeapp.ui.shell.actions import Action, Actions
from lifeapp.ui.style.widgets import set_role

MENUS = ("File", "Edit", "View", "Run", "Library", "Help")


def fill_menus(bar: QMenuBar, actions: Actions) -> None:
    """A submenu stands where its first row would."""
    menus = {title: bar.addMenu(f"&{title}") for title in MENUS}
    last_group: dict[str, int] = {}

    def place(path: str, group: int) -> QMenu:
        if path not in menus:
            parent, _, title = path.rpartition("/")
            menus[path] = place(parent, group).addMenu(title)
        if last_group.get(path, group) != group:
            menus[path].addSeparator()
        last_group[path] = group
        return menus[path]

    for row in _in_order(actions.rows):
        if row.menu and row.choices:
            submenu = place(row.menu, row.group).addMenu(row.title)
            submenu.aboutToShow.connect(partial(_fill_choices, submenu, row.choices, actions))
        elif row.menu:
            place(row.menu, row.group).addAction(actions[row.id])


def fill_bar(bar: QToolBar, actions: Actions, name: str) -> None:
    for row in _separated(bar, (row for row in actions.rows if row.bar == name)):
        action = actions[row.id]
        if row.transient:
            button = _transient_button(bar, action)
        else:
            bar.addAction(action)
            button = bar.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setObjectName(row.id)
        set_role(button, "prominent" if row.prominent else "")
        button.setAutoRepeat(row.repeats)
        button.setAutoRepeatInterval(50)
        button.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        button.setAccessibleName(row.title.rstrip("…"))
        action.changed.connect(lambda b=button, r=row: b.setAccessibleName(r.title.rstrip("…")))


def _transient_button(bar: QToolBar, action: QAction) -> QWidget:
    """Hiding the action itself would take it out of its menu too."""
    button = QToolButton(autoRaise=True)
    button.setIconSize(bar.iconSize())
    button.setDefaultAction(action)
    place = bar.addWidget(button)
    place.setVisible(action.isChecked())
    action.toggled.connect(place.setVisible)
    return button


def _fill_choices(menu: QMenu, choices: Callable[[], Sequence[Action]], actions: Actions) -> None:
    menu.clear()
    for row in _separated(menu, choices() or [Action("none", "None", None, enabled=lambda: False)]):
        menu.addAction(actions.build(row, menu))


def _separated(holder: QMenu | QToolBar, rows: Iterable[Action]) -> Iterator[Action]:
    previous = None
    for row in _in_order(rows):
        if previous and previous.group != row.group:
            holder.addSeparator()
        previous = row
        yield row


def _in_order(rows: Iterable[Action]) -> list[Action]:
    return sorted(rows, key=lambda row: row.group)
