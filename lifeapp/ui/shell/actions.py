"""The table of everything that a user can ask for. Menus, bars, keys and help are made from it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QGuiApplication, QIcon, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QWidget

from lifeapp.ui.shell.keymap import Keymap, key_name, standard_key
from lifeapp.ui.style.theme import Theme
from lifeapp.ui.style.widgets import key_tooltip

#: The arrow keys, and the step that each stands for.
DIRECTIONS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
#: In a hint, an action's id stands for its key.
_KEY_IN_HINT = re.compile(r"\[([\w-]+)]")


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
    #: The usual ones. `Actions.keys_of` has those in force.
    keys: tuple[str, ...] = ()
    #: The name of a Phosphor icon, such as "ph.play".
    icon: str | Callable[[], str] = ""
    #: The start or end of the toolbar, or the transport bar under the canvas.
    bar: Literal["start", "end", "transport"] | None = None
    enabled: Callable[[], bool] = lambda: True
    checked: Callable[[], bool] | None = None
    #: Whether holding the key or the button runs it again and again.
    repeats: bool = False
    #: Whether its button is on the bar only while it is checked.
    transient: bool = False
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

    @property
    def icon_name(self) -> str:
        return _value(self.icon)


class _State(NamedTuple):
    text: str
    icon: str
    enabled: bool
    checked: bool
    keys: tuple[str, ...]


class Actions(QObject):
    """Keeps a QAction in step with each row."""

    keys_changed = Signal()

    def __init__(
        self, window: QWidget, focus_canvas: Callable[[], None], theme: Theme, keymap: Keymap
    ) -> None:
        super().__init__(window)
        self.rows: list[Action] = []
        self._window, self._focus_canvas, self._theme = window, focus_canvas, theme
        self._keymap = keymap
        self._keys: dict[str, tuple[str, ...]] = {}
        self._by_id: dict[str, QAction] = {}
        self._shown: dict[str, _State] = {}
        self._buttons: dict[QAbstractButton, str] = {}
        theme.changed.connect(self._refresh_all)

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
            self._by_id[row.id] = self._connected(row, self._window)
            self._window.addAction(self[row.id])
        self._assign_keys()

    def keys_of(self, row: Action) -> tuple[str, ...]:
        return self._keys.get(row.id, ())

    def key_of(self, action_id: str) -> str:
        """Its first key as this platform spells it, or "" if it has none or is absent."""
        keys = self._keys.get(action_id)
        return key_name(keys[0]) if keys else ""

    def hints(self, texts: Iterable[str]) -> list[str]:
        """Texts such as "[play] plays", with the keys filled in. Those that lack a key go."""
        return [
            _KEY_IN_HINT.sub(lambda found: self.key_of(found[1]), text)
            for text in texts
            if all(map(self.key_of, _KEY_IN_HINT.findall(text)))
        ]

    def keep_tooltip(self, widget: QWidget, text: str, action_id: str) -> None:
        """Give a lasting widget a tooltip that names the action's key, whichever that is."""

        def show() -> None:
            widget.setToolTip(key_tooltip(text, self.key_of(action_id)))

        connection = self.keys_changed.connect(show)
        widget.destroyed.connect(lambda: QObject.disconnect(connection))
        show()

    def is_remapped(self, row: Action) -> bool:
        return self._keymap.is_chosen(row.id)

    def conflicts(self, row: Action, key: str) -> list[Action]:
        """The rows that would have to give up the key. One that overrides can share it."""
        holders = (other for other in self.rows if standard_key(key) in self.keys_of(other))
        return [each for each in holders if not (each is row or each.overrides or row.overrides)]

    def remap(self, row: Action, keys: Sequence[str] | None) -> None:
        """Give it these keys, or with None its usual ones, and take them from other rows."""
        wanted = [standard_key(key) for key in (row.keys if keys is None else keys)]
        for other in [other for key in wanted for other in self.conflicts(row, key)]:
            self._keymap.choose(other.id, [key for key in self.keys_of(other) if key not in wanted])
        is_usual = wanted == [standard_key(key) for key in row.keys]
        self._keymap.choose(row.id, None if is_usual else wanted)
        self._assign_keys()

    def reset_keys(self) -> None:
        for row in filter(self.is_remapped, self.rows):
            self._keymap.choose(row.id, None)
        self._assign_keys()

    def build(self, row: Action, parent: QObject) -> QAction:
        """A QAction that shows the row as it is now."""
        action = self._connected(row, parent)
        self._show(row, action, _state(row, self.keys_of(row), set()))
        return action

    def _connected(self, row: Action, parent: QObject) -> QAction:
        action = QAction(parent)
        action.setObjectName(row.id)
        action.setCheckable(row.checked is not None)
        action.setAutoRepeat(row.repeats)
        action.setIconVisibleInMenu(row.checked is None and not row.prominent)
        action.triggered.connect(partial(self.run, row))
        return action

    def refresh(self, *_: object) -> None:
        """Ask the rows again. Connect to it any further signal on which a row depends."""
        taken: set[str] = set()
        for row in sorted(self.rows, key=lambda row: not row.overrides):
            state = _state(row, self.keys_of(row), taken)
            if row.overrides and state.enabled:
                taken.update(state.keys)
            if state != self._shown.get(row.id):
                self._shown[row.id] = state
                self._show(row, self[row.id], state)
        for button, action_id in self._buttons.items():
            button.setEnabled(self[action_id].isEnabled())
            button.setChecked(self[action_id].isChecked())

    def run(self, row: Action, *_: object) -> None:
        # A button that is held down would stop repeating if it lost the focus.
        if not QGuiApplication.mouseButtons():
            self._focus_canvas()
        # Qt has toggled the tick by itself, rightly or not.
        self._shown.pop(row.id, None)
        if row.run:
            row.run()
        self.refresh()

    def _assign_keys(self) -> None:
        """Qt ignores a key that two actions have, so the user's choice wins over a usual key."""
        assigned: set[str] = set()
        for row in sorted(self.rows, key=lambda row: not self.is_remapped(row)):
            keys = self._keymap.keys(row.id, row.keys)
            if not row.overrides:
                keys = tuple(key for key in keys if key not in assigned)
                assigned.update(keys)
            self._keys[row.id] = keys
        self._refresh_all()
        self.keys_changed.emit()

    def _show(self, row: Action, action: QAction, state: _State) -> None:
        action.setText(state.text.replace("&", "&&"))
        colour = "on_accent" if row.prominent else "text"
        action.setIcon(self._theme.icon(state.icon, colour) if state.icon else QIcon())
        action.setEnabled(state.enabled)
        action.setChecked(state.checked)
        action.setShortcuts([QKeySequence(key) for key in state.keys])
        action.setToolTip(key_tooltip(state.text.rstrip("…"), self.key_of(row.id)))

    def _refresh_all(self) -> None:
        self._shown.clear()
        self.refresh()


def _state(row: Action, keys: tuple[str, ...], taken_keys: set[str]) -> _State:
    keys = tuple(key for key in keys if key not in taken_keys)
    return _State(
        row.title, row.icon_name, row.enabled(), bool(row.checked and row.checked()), keys
    )


def _value(source: str | Callable[[], str]) -> str:
    return source if isinstance(source, str) else source()
