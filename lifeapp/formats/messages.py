"""Parts of error messages: the file, the line, and an excerpt of the text."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from lifeapp.core.errors import LifeError
from lifeapp.formats.source import FilePath


def line_number(text: bytes, position: int) -> int:
    return text.count(b"\n", 0, position) + 1


def on_line(error: LifeError, line: int) -> LifeError:
    return error.reworded(f"Line {line}: {error}")


def with_path(path: FilePath, error: LifeError) -> LifeError:
    message = str(error)
    name = os.path.basename(path)
    if "." in name and message.startswith(name):  # A rule file names itself.
        return error.reworded(os.fspath(path) + message.removeprefix(name))
    rest = f", l{message[1:]}" if message.startswith("Line ") else f": {message}"
    return error.reworded(os.fspath(path) + rest)


@contextmanager
def errors_at(text: bytes, position: int) -> Iterator[None]:
    """Adds the line at that position to any error in the block."""
    try:
        yield
    except LifeError as error:
        raise on_line(error, line_number(text, position)) from None


def quoted(excerpt: bytes) -> str:
    shown = excerpt[:40].decode(errors="replace").strip()
    printable = "".join(mark if mark.isprintable() else f"<U+{ord(mark):04X}>" for mark in shown)
    return f"“{printable}{'…' * (len(excerpt) > 40)}”"
