"""Putting another pattern in the window. It can be undone, so nothing is asked first."""

from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary

from lifeapp import formats, library
from lifeapp.core.progress import Progress
from lifeapp.document.document import Document
from lifeapp.formats import Reading
from lifeapp.library import Entry
from lifeapp.ui.context import Context
from lifeapp.ui.jobs import LatestJob, Tasks
from lifeapp.ui.settings import Settings

#: A small classic is read at once, so that the very next key already acts on it.
_MAX_BYTES_AT_ONCE = 8192
_MOST_RECENT = 10
_latest: WeakKeyDictionary[Tasks, LatestJob] = WeakKeyDictionary()


def open_file(context: Context, path: Path) -> None:
    open_in_background(context, path.name, lambda progress: formats.read(path, progress), path)


def open_entry(context: Context, entry: Entry) -> None:
    """With the pencil ready."""
    if not library.find(entry.id):
        open_file(context, entry.path)
    elif entry.is_within(_MAX_BYTES_AT_ONCE):
        show_reading(context, Reading(entry.pattern()), None, entry.id)
    else:
        open_in_background(context, entry.name, lambda _: Reading(entry.pattern()), None, entry.id)
    context.tab.tools.choose("draw")
    context.tab.canvas.setFocus()


def open_in_background(
    context: Context,
    name: str,
    read: Callable[[Progress], Reading],
    path: Path | None = None,
    library_id: str | None = None,
) -> None:
    _reading(context).start(
        f"Opening {name}", read, lambda reading: show_reading(context, reading, path, library_id)
    )


def show_reading(
    context: Context, reading: Reading, path: Path | None = None, library_id: str | None = None
) -> None:
    path = path and path.absolute()
    replace_pattern(
        context,
        lambda document: document.load(
            reading.pattern, path=path, rewritable=reading.rewritable, library_id=library_id
        ),
    )
    context.tab.notices.clear()
    for notice in reading.notices:
        context.tab.notices.show(notice)
    if path:
        remember_file(context.settings, path)


def replace_pattern(context: Context, command: Callable[[Document], object]) -> None:
    """Stop, and submit a command that opens another pattern."""
    _reading(context).cancel()
    context.tab.session.replace(command)


def _reading(context: Context) -> LatestJob:
    """What was asked for last wins, however long an earlier file takes to read."""
    return _latest.setdefault(context.tasks, LatestJob(context.tasks))


def recent_files(settings: Settings) -> list[Path]:
    return [Path(name) for name in settings.get("files/recent", list[str]())]


def remember_file(settings: Settings, path: Path) -> None:
    recent = dict.fromkeys([path, *recent_files(settings)])
    settings.set("files/recent", [str(each) for each in recent][:_MOST_RECENT])
