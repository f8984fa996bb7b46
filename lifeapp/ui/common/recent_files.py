"""The files that were last opened or saved."""

from pathlib import Path

from lifeapp.core.folders import stored_path
from lifeapp.ui.settings import Settings

_MOST_RECENT = 10


def recent_files(settings: Settings) -> list[Path]:
    return [stored_path(name) for name in settings.get("files/recent", list[str]())]


def remember_file(settings: Settings, path: Path) -> None:
    recent = dict.fromkeys([path, *recent_files(settings)])
    settings.set("files/recent", [str(each) for each in recent][:_MOST_RECENT])
