"""Which keys each action has: its own, unless the user has chosen others."""

import re
import sys
from collections.abc import Sequence

from PySide6.QtGui import QKeySequence

from lifeapp.ui.settings import Settings

#: A list of "action=key". An action with no key at all has "action=".
_CHOSEN = "keys/chosen"
#: A Mac keeps these for itself, or wants Fn with them.
_AWKWARD_ON_A_MAC = re.compile(r"Ctrl\+Space|(.+\+)?F\d+")


class Keymap:
    """What was chosen for an action that this version lacks is kept."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._chosen: dict[str, tuple[str, ...]] = {}
        for line in settings.get(_CHOSEN, list[str]()):
            action_id, equals, text = line.partition("=")
            key = standard_key(text)
            if equals and (key or not text):
                self._chosen[action_id] = self._chosen.get(action_id, ()) + (key,) * bool(key)

    def is_chosen(self, action_id: str) -> bool:
        return action_id in self._chosen

    def keys(self, action_id: str, usual: Sequence[str]) -> tuple[str, ...]:
        """The first is the one that menus and hints name."""
        if action_id in self._chosen:
            return self._chosen[action_id]
        if sys.platform == "darwin":
            usual = sorted(usual, key=is_awkward_on_a_mac)
        else:  # Qt's menus would say "Return", which only a Mac prints on the key.
            usual = sorted(usual, key=lambda key: key == "Return")
        return tuple(map(standard_key, usual))

    def choose(self, action_id: str, keys: Sequence[str] | None) -> None:
        """None gives it its usual keys back."""
        if keys is None:
            self._chosen.pop(action_id, None)
        else:
            self._chosen[action_id] = tuple(keys)
        lines = [f"{id}={key}" for id, keys in self._chosen.items() for key in keys or [""]]
        self._settings.set(_CHOSEN, lines)


def is_awkward_on_a_mac(key: str) -> bool:
    return bool(_AWKWARD_ON_A_MAC.fullmatch(key))


def standard_key(text: str) -> str:
    """The one spelling by which keys are compared and stored, or "" if it is not one key."""
    sequence = QKeySequence(text)
    return sequence.toString() if sequence.count() == 1 else ""


def key_name(key: str) -> str:
    """As it is printed on the keyboard."""
    name = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
    return name.replace("Return", "Enter")
