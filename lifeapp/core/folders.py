"""Where things are: what ships with the program, what it stores, and the files a user names."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

from platformdirs import PlatformDirs

from lifeapp.core.errors import LifeError

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(name: str) -> Path:
    """`patterns`, `resources` or `docs`: in the package once installed, beside it until then."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


def storage_path(kind: Literal["config", "data", "state", "cache"], name: str = "") -> Path:
    """The place of a file or folder that lifeapp keeps for this user. It need not exist.

    LIFEAPP_CONFIG_DIR and its like take the place of the system's folders.
    """
    if chosen := os.environ.get(f"LIFEAPP_{kind.upper()}_DIR"):
        return Path(chosen, name)
    path, former = (folder / name for folder in _present_and_former(kind))
    if name and former != path and os.path.exists(former):
        with suppress(OSError):
            _move(former, path)
            former.parent.rmdir()
        if not os.path.exists(path):  # It is in use, so it moves another time.
            return former
    return path


def stored_path(name: str) -> Path:
    """A path that lifeapp stored earlier, allowing for the move of its data folder."""
    path, (present, former) = Path(name), _present_and_former("data")
    if former != present and path.is_relative_to(former) and not os.path.exists(path):
        return present / path.relative_to(former)
    return path


def _present_and_former(kind: str) -> list[Path]:
    """Unless told that there is no author, Windows doubles the name, as it did in version 0.1.0."""
    both = PlatformDirs("lifeapp", appauthor=False), PlatformDirs("lifeapp")
    return [Path(getattr(folders, f"user_{kind}_dir")) for folders in both]


def _move(source: Path, target: Path) -> None:
    """Folders are merged. Nothing is overwritten: a file whose name is taken gets another."""
    if source.is_dir() and target.is_dir():
        if source.samefile(target):  # One is a link to the other.
            return
        for child in list(source.iterdir()):
            with suppress(OSError):
                _move(child, target / child.name)
        source.rmdir()
        return
    while os.path.lexists(target):
        target = target.with_name(f"old {target.name}")
    source.rename(target)


def user_path(name: str | os.PathLike[str]) -> Path:
    """With `~` expanded. A name that no file can have is a LifeError, not Python's ValueError."""
    try:
        if b"\0" not in os.fsencode(name):
            return Path(os.path.expanduser(name))
    except UnicodeEncodeError:
        pass
    raise LifeError(f"No file can have the name {os.fspath(name)!a:.200}.")
