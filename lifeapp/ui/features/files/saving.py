"""Saving in the background, with a question first if the format would lose something."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lifeapp import formats
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.rule import Rule
from lifeapp.document.document import Details, Document
from lifeapp.document.timeline import Era
from lifeapp.formats.table import for_saving
from lifeapp.ui.common.file_dialogs import ask_to_save, file_stem
from lifeapp.ui.common.opening import remember_file
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.widgets import confirm


def install(context: Context) -> list[Action]:
    saver = _Saver(context)
    row = partial(Action, menu="File", group=2)
    return [
        row("save", "Save", saver.save, keys=("Ctrl+S",), icon="ph.floppy-disk", bar="start"),
        row("save-as", "Save As…", saver.save_as, keys=("Ctrl+Shift+S",)),
    ]


class _Moment(NamedTuple):
    pattern: Pattern
    details: Details
    last_edit: Era


class _Saver:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._accepted_losses: set[tuple[Path, str]] = set()
        self._last_ended = threading.Event()
        self._last_ended.set()

    def save(self, path: Path | None = None) -> None:
        """Without a path, to the pattern's own file if that may be overwritten."""
        # The task starts now, not once the snapshot is here, so that quitting waits for it.
        moment: Future[_Moment] = Future()
        self._context.tab.session.submit(partial(_capture, moment))
        earlier, ended = self._last_ended, threading.Event()
        self._last_ended = ended

        def work(progress: Progress) -> Callable[[], object]:
            try:
                earlier.wait()
                return self._write(moment.result(), path, progress)
            finally:
                ended.set()

        self._context.tasks.start("Saving", work, lambda then: then(), essential=True)

    def save_as(self) -> None:
        frame = self._context.frame
        ask_to_save(self._context, _suggestion(frame.details, frame.rule), self.save)

    def _write(self, moment: _Moment, path: Path | None, progress: Progress) -> Callable[[], None]:
        """Returns what the window must do next."""
        path = path or _own_file(moment.details, moment.pattern.rule)
        if path is None:
            return self.save_as
        lost = formats.losses(moment.pattern, path)
        if any((path, loss) not in self._accepted_losses for loss in lost):
            return partial(self._warn, path, lost)
        formats.write(moment.pattern, path, progress)
        return partial(self._saved, moment, path)

    def _warn(self, path: Path, lost: list[str]) -> None:
        def save_anyway() -> None:
            self._accepted_losses.update((path, loss) for loss in lost)
            self.save(path)

        listed = " or ".join(filter(None, [", ".join(lost[:-1]), lost[-1]]))
        question = f"“{path.name}” cannot hold this pattern's {listed}. An RLE file (.rle) can."
        confirm(self._context.window, question, "Save Anyway", save_anyway)

    def _saved(self, moment: _Moment, path: Path) -> None:
        def mark(document: Document) -> None:
            # It may have been edited or replaced while the file was being written.
            if (
                document.timeline.eras[-1] is moment.last_edit
                and document.details == moment.details
            ):
                document.mark_saved(path)

        self._context.tab.session.submit(mark)
        remember_file(self._context.settings, path)
        self._context.tab.notices.show(f"Saved {path.name}.")


def _capture(moment: Future[_Moment], document: Document) -> None:
    try:
        moment.set_result(_Moment(document.pattern, document.details, document.timeline.eras[-1]))
    except Exception as error:
        moment.set_exception(error)


def _own_file(details: Details, rule: Rule) -> Path | None:
    """If it may be overwritten, and its format is not one for another number of dimensions."""
    known = details.path and for_saving(details.path)
    fits = not known or known in formats.writable_for(rule)
    return details.path if details.rewritable and fits else None


def _suggestion(details: Details, rule: Rule) -> Path:
    """Never the name of a source that must not be overwritten."""
    ending = formats.writable_for(rule)[0].extensions[0]
    if details.path is None:
        return Path(file_stem(details.name) + ending)
    if own := _own_file(details, rule):
        return own
    return details.path.with_name(f"{details.path.name.partition('.')[0]}-copy{ending}")
