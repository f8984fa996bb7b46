"""The file that a command's -o option names."""

import os
from pathlib import Path

from lifeapp import formats
from lifeapp.api import loss_notices
from lifeapp.cli.output import progress_bar, warn
from lifeapp.core.errors import LifeError
from lifeapp.core.files import try_writing_in
from lifeapp.core.pattern import Pattern


def check_writable(path: Path) -> None:
    """Refuses an unwritable path now, rather than after a long run."""
    try:
        if path.exists():
            path.open("ab").close()
        try_writing_in(Path(os.path.realpath(path)).parent)
    except OSError as error:
        raise LifeError(f"“{path}” cannot be written: {error.strerror}.") from None


def check_savable(pattern: Pattern, path: Path) -> None:
    """Like `check_writable`, and refuses an extension that will not do for the pattern."""
    formats.losses(pattern, path)
    check_writable(path)


def save(pattern: Pattern, path: Path) -> None:
    """Writes the pattern, with a warning of whatever the format cannot hold."""
    warn(loss_notices(pattern, path))
    with progress_bar("Writing") as progress:
        formats.write(pattern, path, progress)
