"""What is remembered from one run to the next: an INI file whose values are JSON."""

import json
from typing import TypeVar

from PySide6.QtCore import QSettings

from lifeapp.core.folders import storage_path

T = TypeVar("T")

VERSION = 1


class Settings:
    """Whatever is missing or damaged reads as its default.

    A key never changes its meaning, so a file of any version is read, and unknown keys are kept.
    """

    def __init__(self) -> None:
        path = storage_path("config", "settings.ini")
        self._file = QSettings(str(path), QSettings.Format.IniFormat)
        if self.get("version", 0) < VERSION:
            self.set("version", VERSION)

    def get(self, key: str, default: T) -> T:
        """The stored value if it has the type of the default. Lists hold only strings."""
        try:
            value: T = json.loads(self._file.value(key))
        except (TypeError, ValueError, RecursionError):
            return default
        if isinstance(value, list) and not all(isinstance(item, str) for item in value):
            return default
        return value if type(value) is type(default) else default

    def set(self, key: str, value: bool | int | float | str | list[str]) -> None:
        self._file.setValue(key, json.dumps(value))

    def save(self) -> None:
        """Write now, instead of when the window is next idle."""
        self._file.sync()
