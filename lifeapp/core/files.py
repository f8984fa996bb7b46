"""Renaming and testing for write access, in ways that also work on Windows."""

import os
import time
from contextlib import suppress
from pathlib import Path

#: Windows' codes for access denied, a sharing violation and a lock violation.
_HELD = (5, 32, 33)
#: Seconds between tries.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)


def replace(source: Path, target: Path) -> Path:
    """`Path.replace`, which waits while a virus scanner or a sync client has either file open."""
    for pause in _PAUSES:
        try:
            return source.replace(target)
        except OSError as error:
            if getattr(error, "winerror", None) not in _HELD:
                raise
        time.sleep(pause)
    return source.replace(target)


def try_writing_in(folder: Path) -> None:
    """Raises an OSError unless a file can be made there.

    On Windows `os.access` calls every folder writable, and so `tempfile` tries name after name.
    """
    probe = folder / f".lifeapp-{os.urandom(8).hex()}.tmp"  # Named as a draft, in case it is left.
    probe.touch(exist_ok=False)
    with suppress(OSError):
        probe.unlink()
