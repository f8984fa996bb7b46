"""Saving a file so that it is either wholly new or wholly as it was."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from lifeapp.core.errors import FormatError
from lifeapp.core.files import replace
from lifeapp.formats.drafts import new_draft


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well.

    It keeps the old file's permissions and follows symbolic links. An OSError, from the block
    too, becomes a FormatError.
    """
    target = Path(os.path.realpath(path))
    try:
        # Renaming asks only the folder's permission, so it would replace these too.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(errno.EACCES, "it is read-only, or not an ordinary file")
        file = new_draft(target.parent)
        draft = Path(file.name)
        try:
            with file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
                # Windows renames no open file. Elsewhere, closing would mark the draft abandoned.
                if sys.platform == "win32":
                    file.close()
                replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
        _sync_folder(target.parent)
    except OSError as error:
        raise FormatError(f"Cannot save {os.fspath(path)}: {error.strerror or error}.") from error


def _sync_folder(folder: Path) -> None:
    """Make a rename survive a power cut. Windows and some file systems refuse."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
