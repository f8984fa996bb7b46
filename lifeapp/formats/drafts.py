"""The temporary files that saves go to, and telling those in use from those that a crash left.

A writer holds a lock on its draft, which the system drops when the process ends.
"""

import glob
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from lifeapp.core.regex import regex

if sys.platform != "win32":
    import fcntl

_PREFIX = ".lifeapp-"
#: Version 0.1.0 gave its drafts 12 digits, and did not lock them.
_NAME = regex(r"\.lifeapp-(?:(?P<locked>[0-9a-f]{16})|[0-9a-f]{12})\.tmp")
#: How long a draft without a lock must have been left unchanged. Linux lists the files that are
#: open and Windows refuses to delete them; elsewhere the time is all there is to go by.
_QUIET_SECONDS = 600 if sys.platform in ("linux", "win32") else 24 * 3600
#: A folder with more entries than this is searched only before a process's first save there.
_MANY_ENTRIES = 2000

_large_folders: set[Path] = set()


def new_draft(folder: Path) -> BinaryIO:
    """A new file, which counts as in use until it is closed. Its `name` is its path."""
    if folder not in _large_folders:
        remove_abandoned_drafts(folder)
    while True:
        file = (folder / f"{_PREFIX}{os.urandom(8).hex()}.tmp").open("xb")
        if sys.platform != "win32":
            with suppress(OSError):  # Where nothing can be locked, nothing is removed either.
                fcntl.flock(file, fcntl.LOCK_EX)
        # Until it was locked, another process could take it for abandoned.
        if os.path.exists(file.name):
            return file
        file.close()


def remove_abandoned_drafts(folder: str | os.PathLike[str]) -> None:
    """Delete the drafts in the folder that no process is writing. Never raises."""
    try:
        folder, names = Path(os.path.realpath(folder)), os.listdir(folder)
    except (OSError, ValueError):
        return
    if len(names) > _MANY_ENTRIES:
        _large_folders.add(folder)
    for draft in filter(None, map(_NAME.fullmatch, names)):
        path = folder / draft[0]
        with suppress(OSError):
            if path.is_symlink() or not path.is_file():
                continue
            if sys.platform != "win32" and draft["locked"]:
                with path.open("rb") as file:
                    fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                    path.unlink()
            elif time.time() - path.stat().st_mtime > _QUIET_SECONDS and not _is_open(path):
                path.unlink()


def _is_open(path: Path) -> bool:
    """Whether Linux lists the file as open. False on other systems."""
    for descriptor in glob.iglob("/proc/[0-9]*/fd/*"):
        with suppress(OSError):
            if os.readlink(descriptor).endswith(path.name):
                return True
    return False
