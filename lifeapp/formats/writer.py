"""From a pattern to a file, or to text for the clipboard."""

import gzip
import io
import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from itertools import chain
from pathlib import Path

from lifeapp.core import label_moves
from lifeapp.core.cells import Cells
from lifeapp.core.errors import FormatError, LifeError, LimitError
from lifeapp.core.labels import Labels
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress, reporting, unwatched
from lifeapp.core.rule import Rule
from lifeapp.formats import file_rule, inline_tables, macrocell, registry, rle, source
from lifeapp.formats.atomic import replacing
from lifeapp.formats.format import Format
from lifeapp.formats.messages import with_path
from lifeapp.formats.source import FilePath

#: Higher gzip levels take many times as long to save a few percent.
_GZIP_LEVEL = 4
#: Above this population, RLE takes seconds to write and tens of megabytes to hold.
_MOST_CELLS_COPIED_AS_RLE = 25_000_000


def to_text(pattern: Pattern, progress: Progress = unwatched) -> str:
    """The pattern as RLE, or as RLE3 if its rule is 3D."""
    return _text(pattern, registry.writable_for(pattern.rule)[0], progress)


def clipboard_text(pattern: Pattern, progress: Progress = unwatched) -> str:
    """As `to_text`, but macrocell for a flat pattern that is huge or that RLE cannot hold."""
    if macrocell.FORMAT not in registry.writable_for(pattern.rule):
        return to_text(pattern, progress)
    preferred, fallback = rle.FORMAT, macrocell.FORMAT
    if pattern.cells.population > _MOST_CELLS_COPIED_AS_RLE:
        preferred, fallback = fallback, preferred
    with suppress(LimitError):
        return _text(pattern, preferred, progress)
    try:
        return _text(pattern, fallback, progress)
    except LimitError:
        raise LimitError("The pattern is too large to copy, as RLE or as macrocell.") from None


def clipping(cells: Cells, rule: Rule, labels: Labels = ()) -> Pattern:
    """The cells moved to a file's default position, so that their RLE needs no #CXRLE line."""
    x, y, width, height = file_rule.file_frame(cells, rule)
    left, top = file_rule.usual_corner(rule, width, height)
    step = rule.grid.snap(left - x, top - y)
    if rule.admit(moved := cells.moved(*step))[1]:
        return Pattern(cells, rule, labels=labels)
    return Pattern(moved, rule, labels=label_moves.moved(labels, *step))


def write(
    pattern: Pattern,
    path: FilePath,
    progress: Progress = unwatched,
    before_replacing: Callable[[], object] = lambda: None,
) -> None:
    """If this fails or is cancelled, or `before_replacing` raises, the path is left as it was."""
    chosen, packs = registry.saved_as(path, pattern.rule), registry.is_packed(path)
    _refuse_archive(path)
    with (
        reporting(progress) as report,
        replacing(path) as file,
        gzip.GzipFile("", "wb", _GZIP_LEVEL, file, 0) if packs else nullcontext(file) as out,
    ):
        for piece in _pieces(pattern, path, chosen, report):
            out.write(piece)
        before_replacing()


def _text(pattern: Pattern, chosen: Format, progress: Progress) -> str:
    assert chosen.write
    text = io.BytesIO()
    with reporting(progress) as report:
        text.writelines(source.within_limit(chosen.write(pattern, report)))
        text.write(inline_tables.to_append(pattern.rule))
    return text.getvalue().decode()


def _pieces(
    pattern: Pattern, path: FilePath, chosen: Format, progress: Progress
) -> Iterator[bytes]:
    assert chosen.write
    folder = Path(path).absolute().parent
    ending = inline_tables.to_append(pattern.rule, folder) if chosen is rle.FORMAT else b""
    try:
        # Nothing is saved that is too large to be opened again.
        yield from source.within_limit(chain(chosen.write(pattern, progress), [ending]))
    except LifeError as error:
        raise with_path(path, error) from None


def _refuse_archive(path: FilePath) -> None:
    """An archive may have any name, and holds more than the pattern that would replace it."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                if source.is_zip(file.read(4)):
                    raise FormatError(f"Cannot save {os.fspath(path)}: it is a zip archive.")
