"""Opening files, library entries and text, which are read in the background."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from lifeapp import formats, library
from lifeapp.core.folders import stored_path
from lifeapp.core.progress import Progress, unwatched
from lifeapp.document.details import file_digest
from lifeapp.document.document import Document
from lifeapp.formats import Reading
from lifeapp.library import Entry
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.settings import Settings
from lifeapp.ui.tab import Tab

T = TypeVar("T")
#: A reading, and the digest of the file that it is of.
_Found = tuple[Reading, str | None]

#: A small classic is read at once, so that the very next key already acts on it.
_MAX_BYTES_AT_ONCE = 8192
_MOST_RECENT = 10


def open_entry(context: Context, entry: Entry) -> None:
    """As a preview, with the pencil ready. An entry of the user's is opened as its file."""
    is_shipped = library.find(entry.id) is not None

    def read(progress: Progress) -> _Found:
        return (Reading(entry.pattern()), None) if is_shipped else _read_file(entry.path, progress)

    def show(found: _Found, select: bool) -> None:
        path, library_id = (None, entry.id) if is_shipped else (entry.path, None)
        show_reading(context, found[0], path, library_id, found[1], preview=True, select=select)
        if select:
            context.tab.tools.choose("draw")
            context.tab.canvas.setFocus()

    job = context.tasks.latest("library entry")
    if is_shipped and entry.is_within(_MAX_BYTES_AT_ONCE):
        job.cancel()
        show(read(unwatched), True)
    else:
        job.start(f"Opening {entry.name}", read, _when_read(context, show))


def open_file(context: Context, path: Path) -> None:
    def show(found: _Found, select: bool) -> None:
        show_reading(context, found[0], path, None, found[1], select=select)

    context.tasks.start(
        f"Opening {path.name}", partial(_read_file, path), _when_read(context, show)
    )


def open_in_background(context: Context, name: str, read: Callable[[Progress], Reading]) -> None:
    def show(reading: Reading, select: bool) -> None:
        show_reading(context, reading, select=select)

    context.tasks.start(f"Opening {name}", read, _when_read(context, show))


def _read_file(path: Path, progress: Progress) -> _Found:
    """The digest comes first, so that a change during the reading is noticed afterwards."""
    digest = file_digest(path)
    return formats.read(path, progress), digest


def _when_read(context: Context, show: Callable[[T, bool], None]) -> Callable[[T], None]:
    """`show` is also told whether the user is still waiting, rather than at work on something."""

    def activity() -> object:
        return context.tab, context.tab.session.changes_asked, context.tab.canvas.dragging

    before = activity()
    return lambda found: show(found, activity() == before)


def show_reading(
    context: Context,
    reading: Reading,
    path: Path | None = None,
    library_id: str | None = None,
    digest: str | None = None,
    *,
    preview: bool = False,
    select: bool = True,
) -> None:
    """A file that a tab already shows as it is now is not opened twice."""
    path = path and path.absolute()

    def load(document: Document) -> None:
        document.load(
            reading.pattern,
            path=path,
            rewritable=reading.rewritable,
            library_id=library_id,
            digest=digest,
        )

    def opened(tab: Tab) -> None:
        for notice in reading.notices:
            tab.notices.show(notice)
        if not select:
            text = f"“{tab.title}” has opened in another tab."
            context.tab.notices.show(text, offer=("Show", partial(show, tab)))

    def show(tab: Tab) -> None:
        if tab in context.tabs.all:
            context.tabs.select(tab)

    def shows_file(tab: Tab) -> bool:
        frame = tab.session.frame
        return (frame.details.path, frame.details.digest, frame.modified) == (path, digest, False)

    if path:
        remember_file(context.settings, path)
    if same := digest and next(filter(shows_file, context.tabs.all), None):
        show(same if select else context.tab)
    else:
        open_in_tab(context, load, opened, preview=preview, select=select)


def recent_files(settings: Settings) -> list[Path]:
    return [stored_path(name) for name in settings.get("files/recent", list[str]())]


def remember_file(settings: Settings, path: Path) -> None:
    recent = dict.fromkeys([path, *recent_files(settings)])
    settings.set("files/recent", [str(each) for each in recent][:_MOST_RECENT])
