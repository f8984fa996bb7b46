"""Where things are: the data that ships with the program, and the files that a user names."""

import os
from pathlib import Path

from lifeapp.core.errors import LifeError

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(name: str) -> Path:
    """`patterns`, `resources` or `docs`: in the package once installed, beside it until then."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


def user_path(name: str | os.PathLike[str]) -> Path:
    """With `~` expanded. A name that no file can have is a LifeError, not Python's ValueError."""
    try:
        if b"\0" not in os.fsencode(name):
            return Path(os.path.expanduser(name))
    except UnicodeEncodeError:
        pass
    raise LifeError(f"No file can have the name {os.fspath(name)!a:.200}.")
