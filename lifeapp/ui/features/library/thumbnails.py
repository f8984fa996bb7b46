"""Pictures of library entries, made in the background when they are first looked at."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from lifeapp import formats
from lifeapp.core.errors import LifeError
from lifeapp.core.limits import MEGABYTE
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.engines.evolution import Evolution
from lifeapp.library import Entry
from lifeapp.render.palette import Palette
from lifeapp.render.picture import thumbnail
from lifeapp.ui.jobs import LatestJob, Tasks
from lifeapp.ui.style.rows import to_image
from lifeapp.ui.style.theme import Theme

#: A larger file is not worth reading just for its picture.
_MAX_BYTES = 4 * MEGABYTE
#: One row shows nothing of a 1D rule, so a pattern of `_FEW_CELLS` is run for `_ROWS` more.
_ROWS, _FEW_CELLS = 20, 100

#: An entry, the side of its picture in device pixels, and whether the theme is dark.
_Key = tuple[Entry, int, bool]


class Thumbnails(QObject):
    """One at a time and with no queue, so that scrolling leaves no backlog."""

    ready = Signal()

    def __init__(self, tasks: Tasks, theme: Theme, parent: QObject) -> None:
        super().__init__(parent)
        self._job, self._theme = LatestJob(tasks), theme
        self._made: dict[_Key, QImage | None] = {}

    def get(self, entry: Entry, side: int) -> QImage | None:
        """None until `ready`, when the caller must ask again for all that it still shows."""
        key = (entry, side, self._theme.dark)
        if key not in self._made and not self._job.running:
            self._job.start(
                None,
                partial(_draw, entry, side, self._theme.palette),
                partial(self._keep, key),
                lambda _: self._keep(key, None),
            )
        return self._made.get(key)

    def _keep(self, key: _Key, image: QImage | None) -> None:
        self._made[key] = image
        self.ready.emit()


def read_if_small(entry: Entry, progress: Progress) -> Pattern | None:
    with suppress(LifeError):
        if entry.is_within(_MAX_BYTES):
            return formats.read(entry.path, progress).pattern
    return None


def _draw(entry: Entry, side: int, palette: Palette, progress: Progress) -> QImage | None:
    if (pattern := read_if_small(entry, progress)) is None:
        return None
    return to_image(thumbnail(_with_later_rows(pattern), side, side, palette))


def _with_later_rows(pattern: Pattern) -> Pattern:
    if not pattern.rule.grid.rows_are_time or pattern.population > _FEW_CELLS:
        return pattern
    return Evolution(pattern, engine="cells").pattern_at(_ROWS)
