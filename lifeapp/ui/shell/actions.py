"""The table of everything that a user can ask for. Menus, bars, keys and help are made from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QGuiApplication, QIcon, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QWidget

from lifeapp.ui.style.theme import Theme
from lifeapp.ui.style.widgets import key_tooltip

#: The arrow keys, and the step that each stands for.
DIRECTIONS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


@dataclass(frozen=True)
class Action:
    """One row. Its functions are asked again after every frame and every action."""

    id: str
    #: Plain text: an ampersand is only an ampersand.
    text: str | Callable[[], str]
    #: None for a row that only opens its `choices`.
    run: Callable[[], object] | None
    #: "File", "Edit", "View", "Run", "Library", "Help", or a submenu such as "View/Theme".
    menu: str | None = None
    #: Rows are sorted by it, in menus and bars, with a separator between groups.
    group: int = 50
    keys: tuple[str, ...] = ()
    #: The name of a Phosphor icon, such as "ph.play".
    icon: str | Callable[[], str] = ""
    #: The start or end of the toolbar, or the transport bar under the canvas.
    bar: Literal["start", "end", "transport"] | None = None
    enabled: Callable[[], bool] = lambda: True
    checked: Callable[[], bool] | None = None
    #: Whether holding the key or the button runs it again and again.
    repeats: bool = False
    #: Whether its button is filled with the accent colour.
    prominent: bool = False
    #: While it is enabled, it takes its keys from any other row that has them.
    overrides: bool = False
    #: The rows of a submenu, asked for each time that it opens.
    choices: Callable[[], Sequence[Action]] | None = None
    #: For the sheet of keys, where a text that changes would mislead.
    summary: str = ""

    @property
    def title(self) -> str:
        return _value(self.text)


class _State(NamedTuple):
    text: str
    icon: str
    enabled: bool
    checked: bool
    keys: tuple[str, ...]


class Actions(QObject):
    """Keeps a QAction in step with each row."""

    def __init__(self, window: QWidget, focus_canvas: Callable[[], None], theme: Theme) -> None:
        super().__init__(window)
        self.rows: list[Action] = []
        self._window, self._focus_canvas, self._theme = window, focus_canvas, theme
        self._by_id: dict[str, QAction] = {}
        self._shown: dict[str, _State] = {}
        self._buttons: dict[QAbstractButton, str] = {}
        theme.changed.connect(self._recolour)

    def __getitem__(self, action_id: str) -> QAction:
        return self._by_id[action_id]

    def get(self, action_id: str) -> QAction:
        """For another feature's action: one that does nothing, if that feature is absent."""
        return self._by_id.get(action_id) or QAction(enabled=False)

    def bind(self, button: QAbstractButton, action_id: str) -> None:
        """Make a lasting button run the action, and be enabled and checked as the action is."""
        self._buttons[button] = action_id
        button.clicked.connect(lambda: self[action_id].trigger())

    def add(self, rows: Iterable[Action]) -> None:
        for row in rows:
            if row.id in self._by_id:
                raise ValueError(f"Two actions are called {row.id}")
            self.rows.append(row)
            self._by_id[row.id] = self.build(row, self._window)
            self._window.addAction(self[row.id])
        self.refresh()

    def build(self, row: Action, parent: QObject) -> QAction:
        """A QAction that shows the row as it is now."""
        action = QAction(parent)
        action.setObjectName(row.id)
        action.setCheckable(row.checked is not None)
        action.setAutoRepeat(row.repeats)
        action.setIconVisibleInMenu(row.checked is None and not row.prominent)
        action.triggered.connect(partial(self._run, row))
        self._show(row, action, _state(row, set()))
        return action

    def refresh(self, *_: object) -> None:
        """Ask the rows again. Connect to it any further signal on which a row depends."""
        taken: set[str] = set()
        for row in sorted(self.rows, key=lambda row: not row.overrides):
            state = _state(row, taken)
            if row.overrides and state.enabled:
                taken.update(state.keys)
            if state != self._shown.get(row.id):
                self._shown[row.id] = state
                self._show(row, self[row.id], state)
        for button, action_id in self._buttons.items():
            button.setEnabled(self[action_id].isEnabled())
            button.setChecked(self[action_id].isChecked())

    def _show(self, row: Action, action: QAction, state: _State) -> None:
        action.setText(state.text.replace("&", "&&"))
        colour = "on_accent" if row.prominent else "text"
        action.setIcon(self._theme.icon(state.icon, colour) if state.icon else QIcon())
        action.setEnabled(state.enabled)
        action.setChecked(state.checked)
        action.setShortcuts([QKeySequence(key) for key in state.keys])
        key = key_name(row.keys[0]) if row.keys else ""
        action.setToolTip(key_tooltip(state.text.rstrip("…"), key))

    def _run(self, row: Action, *_: object) -> None:
        # A button that is held down would stop repeating if it lost the focus.
        if not QGuiApplication.mouseButtons():
            self._focus_canvas()
        # Qt has toggled the tick by itself, rightly or not.
        self._shown.pop(row.id, None)
        if row.run:
            row.run()
        self.refresh()

    def _recolour(self) -> None:
        self._shown.clear()
        self.refresh()


def key_name(key: str) -> str:
    """As it is printed on the keyboard."""
    name = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
    return name.replace("Return", "Enter")


def _state(row: Action, taken_keys: set[str]) -> _State:
    keys = tuple(key for key in row.keys if key not in taken_keys)
    return _State(
        row.title, _value(row.icon), row.enabled(), bool(row.checked and row.checked()), keys
    )


def _value(source: str | Callable[[], str]) -> str:
    return source if isinstance(source, str) else source()
