"""Opening files, library entries and text, which are read in the background."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from lifeapp import formats, library
from lifeapp.core.progress import Progress
from lifeapp.document.details import file_digest
from lifeapp.document.document import Document
from lifeapp.formats import Reading
from lifeapp.library import Entry
from lifeapp.ui.common.post_view import present_post
from lifeapp.ui.common.reading import AskingReader, Read, Start
from lifeapp.ui.common.recent_files import remember_file
from lifeapp.ui.common.rule_change import apply_table
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.tab import Tab

#: A small classic is read at once, so that the very next key already acts on it.
_MAX_BYTES_AT_ONCE = 8192


def open_entry(context: Context, entry: Entry) -> None:
    """As a preview, with the pencil ready. An entry of the user's is opened as its file."""
    is_shipped, file = library.find(entry.id) is not None, _FileReader(entry.path)

    def read_shipped(*_: object, **__: object) -> Reading:
        return Reading(entry.pattern())

    def show(reading: Reading, select: bool) -> None:
        path, library_id = (None, entry.id) if is_shipped else (entry.path, None)
        show_reading(context, reading, path, library_id, file.digest, preview=True, select=select)
        if select:
            context.tab.tools.choose("draw")
            context.tab.canvas.setFocus()

    job = context.tasks.latest("library entry")
    if is_shipped and entry.is_within(_MAX_BYTES_AT_ONCE):
        job.cancel()
        show(read_shipped(), True)
    else:
        start = partial(job.start, f"Opening {entry.name}")
        _open(context, start, read_shipped if is_shipped else file.read, show)


def open_file(context: Context, path: Path) -> None:
    file = _FileReader(path)

    def show(reading: Reading, select: bool) -> None:
        show_reading(context, reading, path, None, file.digest, select=select)

    _open(context, partial(context.tasks.start, f"Opening {path.name}"), file.read, show)


def open_path(context: Context, path: Path) -> None:
    """A file, or one pattern in an archive, named as in archive.zip/member."""

    def read(progress: Progress, member: str | None, **options: Any) -> Reading:
        return library.resolve(path, progress, **options).reading

    if path.is_file():
        open_file(context, path)
    else:
        open_in_background(context, path.name, read)


def open_in_background(context: Context, name: str, read: Read) -> None:
    def show(reading: Reading, select: bool) -> None:
        show_reading(context, reading, select=select)

    _open(context, partial(context.tasks.start, f"Opening {name}"), read, show)


class _FileReader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.digest: str | None = None

    def read(self, progress: Progress, **options: Any) -> Reading:
        """The digest comes first, so that a change during the reading is noticed afterwards."""
        self.digest = file_digest(self.path)
        return formats.read(self.path, progress, **options)


def _open(
    context: Context, start: Start, read: Read, show: Callable[[Reading, bool], None]
) -> None:
    """`show` is also told whether the user is still waiting, rather than at work on something."""

    def activity() -> object:
        return context.tab, context.tab.session.changes_asked, context.tab.canvas.dragging

    before = activity()

    def attempt(work: Callable[[Progress], object], done: Callable[..., object]) -> None:
        nonlocal before
        before = activity()  # Whoever has just answered a question is waiting again.
        start(work, done)

    AskingReader(context, attempt, read, lambda found: show(found, activity() == before)).begin()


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
    """A file that a tab already shows as it is now is not opened twice.

    A rule table by itself becomes the current tab's rule, unless the user has gone on working.
    """
    path = path and path.absolute()
    if path:
        remember_file(context.settings, path)
    if reading.is_table and select:
        apply_table(context, context.tab, reading.pattern.rule)
        return
    path, digest = (None, None) if reading.is_table else (path, digest)

    def load(document: Document) -> None:
        document.load(
            reading.pattern,
            path=path,
            rewritable=reading.rewritable,
            library_id=library_id,
            digest=digest,
            member=reading.member,
        )

    def opened(tab: Tab) -> None:
        present_post(tab, reading)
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
        source = frame.details.path, frame.details.member, frame.details.digest
        return source == (path, reading.member, digest) and not frame.modified

    if same := digest and next(filter(shows_file, context.tabs.all), None):
        show(same if select else context.tab)
    else:
        open_in_tab(context, load, opened, preview=preview, select=select)
