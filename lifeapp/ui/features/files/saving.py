"""Saving in the background. It asks first wherever writing could lose something."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from os.path import lexists
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QImage

from lifeapp import formats
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Cancelled, Progress, cancellable
from lifeapp.core.rule import Rule
from lifeapp.core.words import listed
from lifeapp.document.bookmarks import with_bookmarks
from lifeapp.document.details import Details, file_digest
from lifeapp.document.document import Document
from lifeapp.formats import rle
from lifeapp.formats.registry import for_saving
from lifeapp.formats.save_losses import dropped
from lifeapp.ui.common.file_dialogs import ask_to_save, file_stem, unused_path
from lifeapp.ui.common.recent_files import remember_file
from lifeapp.ui.context import Context
from lifeapp.ui.features.files.drafts import WRITTEN_IN
from lifeapp.ui.features.files.version_form import VersionForm, picture_of
from lifeapp.ui.jobs import Task
from lifeapp.ui.style.widgets import ask
from lifeapp.ui.tab import Tab

#: What the window must do next.
_Next = Callable[[], object]


@dataclass
class _Save:
    """One request to save, with the answers that it has had so far."""

    path: Path | None = None
    #: Whether to write the design rather than the generation on screen. None for not yet chosen.
    of_design: bool | None = None
    pattern: Pattern | None = None
    may_replace_changes: bool = False
    is_written: bool = False
    then: _Next | None = None


class _ChangedElsewhere(Exception):
    """The file is not as this tab read or wrote it."""


class _Versions(NamedTuple):
    design: Pattern
    #: None if it has the design's cells, or is not wanted.
    on_screen: Pattern | None
    details: Details


class Saver:
    def __init__(self, context: Context, tab: Tab) -> None:
        self._context, self._tab = context, tab
        self._accepted_losses: set[tuple[Path, str]] = set()
        #: The pattern's identity, and the choice of version that is remembered for it.
        self._remembered: tuple[object, bool] | None = None
        self._latest: tuple[Task, _Save] | None = None
        #: The digest of the last file written, for a save whose details were taken before that.
        self._last_digest: str | None = None
        self._last_ended = threading.Event()
        self._last_ended.set()

    @property
    def is_saving(self) -> bool:
        return self._latest is not None and self._context.tasks.is_running(self._latest[0])

    def save(self) -> None:
        self._start(_Save())

    def save_as(self) -> None:
        self._ask_for_path(_Save())

    def save_design(self, then: _Next) -> None:
        self._start(_Save(of_design=True, then=then))

    def when_saved(self, then: _Next) -> None:
        """Call it if the save that is under way succeeds."""
        assert self._latest
        self._latest[1].then = then

    def _start(self, save: _Save) -> None:
        if self._tab.session.is_closed:
            return
        if path := save.path or self._tab.session.frame.details.path:
            # Should this save be killed, the next start then knows where to find its draft.
            self._context.settings.set(WRITTEN_IN, str(path.parent))
            self._context.settings.save()
        self._last_digest = self._last_digest if self.is_saving else None
        # The task starts now, not once the versions are here, so that quitting waits for it.
        versions: Future[_Versions] = Future()
        self._tab.session.submit_quietly(partial(self._capture, save, versions))
        earlier, ended = self._last_ended, threading.Event()
        self._last_ended = ended

        def work(progress: Progress) -> _Next:
            try:
                earlier.wait()
                return self._write(save, versions.result(), progress)
            except Cancelled:
                self._tab.session.halted("The save was cancelled. The file is as it was.", False)
                raise
            finally:
                ended.set()

        def go_on(then: _Next) -> None:
            if not self._tab.session.is_closed:
                # A question follows, and must be seen to be about this tab.
                if not save.is_written:
                    self._context.tabs.select(self._tab)
                then()

        self._latest = self._context.tasks.start("Saving", work, go_on, essential=True), save

    def _capture(self, save: _Save, versions: Future[_Versions], document: Document) -> None:
        try:
            design, on_screen = document.design, None
            if self._remembered and self._remembered[0] is document.details.identity:
                save.of_design = self._remembered[1] if save.of_design is None else save.of_design
            needs_screen = not save.of_design and save.pattern is None
            if needs_screen and (document.rule, document.cells) != (design.rule, design.cells):
                on_screen = with_bookmarks(document.pattern, document.timeline.bookmarks)
            versions.set_result(_Versions(design, on_screen, document.details))
        except Exception as error:
            versions.set_exception(error)

    def _write(self, save: _Save, versions: _Versions, progress: Progress) -> _Next:
        design, on_screen, details = versions
        if (path := save.path or _own_file(details, design.rule)) is None:
            return partial(self._ask_for_path, save)
        if on_screen is not None and save.of_design is None:
            palette = self._context.theme.palette
            shown = [(each, picture_of(each, palette)) for each in (design, on_screen)]
            return partial(self._ask_for_version, save, details, shown)
        pattern = next(each for each in (save.pattern, on_screen, design) if each is not None)
        save.pattern, lost = pattern, dropped(pattern, path)
        if any((path, loss) not in self._accepted_losses for loss in lost):
            return partial(self._ask_about_losses, save, path, lost, _fits_rle(pattern, path))

        def check_unchanged() -> None:
            is_guarded = path == details.path and lexists(path) and not save.may_replace_changes
            if is_guarded and file_digest(path) not in {details.digest, self._last_digest} - {None}:
                raise _ChangedElsewhere

        try:
            check_unchanged()
            formats.write(pattern, path, progress, before_replacing=check_unchanged)
        except _ChangedElsewhere:
            return partial(self._ask_about_changes, save, path)
        with cancellable(None):
            self._last_digest = digest = file_digest(path)

        def mark(document: Document) -> None:
            if document.details.identity is details.identity:
                document.mark_saved(pattern, path, digest)

        self._tab.session.submit_quietly(mark)
        save.is_written = True
        # What only troubles another program needs no answer.
        warnings = [each for each in formats.losses(pattern, path) if each not in lost]
        return partial(self._saved, save, path, warnings)

    def _ask_for_path(self, save: _Save, *, copy: bool = False) -> None:
        def chosen(path: Path) -> None:
            save.path = path
            self._start(save)

        frame = self._tab.session.frame
        rule = frame.timeline.eras[-1].rule
        ask_to_save(self._context, rule, _suggestion(frame.details, rule, copy), chosen)

    def _ask_for_version(
        self, save: _Save, details: Details, shown: list[tuple[Pattern, QImage]]
    ) -> None:
        def chosen() -> None:
            save.of_design = form.is_design
            save.pattern = shown[0 if form.is_design else 1][0]
            if form.is_remembered:
                self._remembered = details.identity, form.is_design
            self._start(save)

        self._tab.session.stop()
        form = VersionForm(self._context.window, *shown)
        form.accepted.connect(chosen)
        form.open()

    def _ask_about_losses(self, save: _Save, path: Path, lost: list[str], fits_rle: bool) -> None:
        def save_anyway() -> None:
            self._accepted_losses.update((path, loss) for loss in lost)
            self._start(save)

        question = f"“{path.name}” cannot hold this pattern's {listed(lost)}."
        question += " An RLE file (.rle) can." * fits_rle
        ask(self._context.window, question, risky=("Save Anyway", save_anyway))

    def _ask_about_changes(self, save: _Save, path: Path) -> None:
        def replace() -> None:
            save.may_replace_changes = True
            self._start(save)

        ask(
            self._context.window,
            f"“{path.name}” has been changed since this tab read it.",
            "Replacing it loses those changes. Saving a copy keeps both versions.",
            safe=("Save a Copy…", partial(self._ask_for_path, save, copy=True)),
            risky=("Replace", replace),
        )

    def _saved(self, save: _Save, path: Path, warnings: list[str]) -> None:
        remember_file(self._context.settings, path)
        lacking = f", but without {listed(warnings)}" if warnings else ""
        self._tab.notices.show(f"Saved {path.name}{lacking}.")
        if save.then:
            self._tab.session.after(save.then)


def _fits_rle(pattern: Pattern, beside: Path) -> bool:
    is_writable = rle.FORMAT in formats.writable_for(pattern.rule)
    return is_writable and not dropped(pattern, beside.with_suffix(".rle"))


def _own_file(details: Details, rule: Rule) -> Path | None:
    """If it may be overwritten, and its format is not one for another number of dimensions."""
    known = details.path and for_saving(details.path)
    fits = not known or known in formats.writable_for(rule)
    return details.path if details.rewritable and fits else None


def _suggestion(details: Details, rule: Rule, copy: bool) -> Path:
    """Never the name of a source that must not be overwritten."""
    ending = formats.writable_for(rule)[0].extensions[0]
    if details.path is None:
        return Path(file_stem(details.name) + ending)
    if not copy and (own := _own_file(details, rule)):
        return own
    stem = details.file_name.partition(".")[0]
    return unused_path(
        details.path.parent, file_stem(stem) if details.member else f"{stem}-copy", ending
    )
