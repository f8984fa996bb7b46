"""The formats of pictures, by the endings of their files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO

from lifeapp.core.errors import FormatError
from lifeapp.core.progress import Progress, unwatched
from lifeapp.core.words import listed
from lifeapp.export import gif, svg
from lifeapp.export.drawing_thread import drawn
from lifeapp.export.painting import first_frame
from lifeapp.export.request import Plan
from lifeapp.formats.atomic import replacing

_Writer = Callable[[Plan, BinaryIO, Progress], None]


def _write_png(planned: Plan, file: BinaryIO, progress: Progress) -> None:
    first_frame(planned, progress).save(file, "PNG")


_WRITERS: dict[str, _Writer] = {".png": _write_png, ".svg": svg.write, ".gif": gif.write}
ENDINGS = tuple(_WRITERS)


def is_animated(path: Path) -> bool:
    """Whether the name is a GIF's. Raises FormatError if it is not a picture's."""
    return _writer(path) is gif.write


def save(planned: Plan, path: Path, progress: Progress = unwatched) -> None:
    """Write the picture. If that fails or is cancelled, the path is left as it was."""
    write = _writer(path)
    with replacing(path) as file:
        drawn(planned, partial(write, planned, file), progress)
        progress(1)


def _writer(path: Path) -> _Writer:
    if path.suffix.lower() not in _WRITERS:
        endings = listed(ENDINGS, "or")
        raise FormatError(f"The name of a picture must end in {endings}, unlike “{path.name}”.")
    return _WRITERS[path.suffix.lower()]
