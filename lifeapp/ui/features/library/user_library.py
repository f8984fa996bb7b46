"""The user's own library: one folder to save into, and any others that they add."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLineEdit

from lifeapp import formats, library
from lifeapp.core.errors import LifeError
from lifeapp.core.folders import storage_path
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.document.document import Document
from lifeapp.ui.common.file_dialogs import ask_for_folder, file_stem, unused_path
from lifeapp.ui.context import Context
from lifeapp.ui.features.library.panel import LibraryPanel
from lifeapp.ui.jobs import LatestJob
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.widgets import Form, application

_FOLDERS = "library/folders"
#: More cells than this are saved as a tree, not listed one by one.
_MAX_RLE_CELLS = 20_000_000


class UserLibrary(QObject):
    def __init__(self, context: Context, panel: LibraryPanel) -> None:
        super().__init__(panel)
        self._context, self._panel = context, panel
        self._own_folder = storage_path("data", "My patterns")
        self._scan = LatestJob(context.tasks)
        context.window.opened.connect(self._list_first)
        application().applicationStateChanged.connect(self._rescan_on_return)

    def actions(self) -> list[Action]:
        context, text = self._context, "Save {} to My Patterns…"
        row = partial(Action, menu="Library", group=30)
        return [
            row(
                "keep",
                lambda: text.format("Selection" if context.tab.selection.area else "Pattern"),
                lambda: context.tab.session.read(_pattern_to_save, self._ask_for_name),
                group=20,
                keys=("Ctrl+D",),
                summary="Save to My Patterns",
                icon="ph.bookmark-simple",
                enabled=lambda: context.frame.bounds is not None,
            ),
            row("reveal", "Show My Patterns in the File Manager", self._reveal, group=20),
            row(
                "add-folder",
                "Add a Folder…",
                partial(ask_for_folder, context, "Add a Folder to the Library", self._add),
                icon="ph.folder-plus",
            ),
            row(
                "forget-folder",
                "Stop Listing a Folder",
                None,
                choices=lambda: [
                    Action(name, name, partial(self._forget, name)) for name in self._added
                ],
            ),
        ]

    @property
    def _added(self) -> list[str]:
        return self._context.settings.get(_FOLDERS, list[str]())

    def _list_first(self) -> None:
        """The shipped patterns do not wait for the user's folders, nor a click for either."""

        def show(entries: list[library.Entry]) -> None:
            self._panel.show_entries(entries)
            self._rescan()

        self._scan.start(None, lambda _: library.entries(), show)

    def _add(self, folder: Path) -> None:
        self._context.settings.set(_FOLDERS, list(dict.fromkeys([*self._added, str(folder)])))
        self._rescan(f"Reading {folder.name}", then_show=folder)

    def _forget(self, name: str) -> None:
        self._context.settings.set(_FOLDERS, [other for other in self._added if other != name])
        self._rescan()

    def _reveal(self) -> None:
        url = QUrl.fromLocalFile(self._own_folder)

        def show(_: None) -> None:
            if not QDesktopServices.openUrl(url):
                self._context.tab.notices.show(f"Your patterns are in {self._own_folder}.")

        self._context.tasks.start(None, lambda _: _make(self._own_folder), show)

    def _rescan_on_return(self, state: Qt.ApplicationState) -> None:
        """The files may have been changed in another program."""
        is_active = state == Qt.ApplicationState.ApplicationActive
        if is_active and self._panel.isVisible() and not self._scan.running:
            self._rescan()

    def _rescan(self, label: str | None = None, then_show: Path | None = None) -> None:
        folders = [self._own_folder, *map(Path, self._added)]

        def show(entries: list[library.Entry]) -> None:
            self._panel.show_entries(entries)
            if then_show:
                inside = [entry for entry in entries if entry.path.is_relative_to(then_show)]
                if inside:
                    self._panel.jump_to(inside[0].category)
                else:
                    self._context.tab.notices.show(f"There are no pattern files in {then_show}.")

        self._scan.start(label, partial(library.entries, folders), show)

    def _ask_for_name(self, pattern: Pattern) -> None:
        if not pattern.cells:
            self._context.tab.notices.show("There are no live cells to save.")
            return
        name = QLineEdit(pattern.name, placeholderText="Untitled")
        name.selectAll()
        form = Form(self._context.window, "Save to My Patterns", "Save")
        form.add_field("Name", name)
        form.accepted.connect(
            lambda: self._save(replace(pattern, name=name.text().strip() or "Untitled"))
        )
        form.open()

    def _save(self, pattern: Pattern) -> None:
        def show(_: None) -> None:
            self._context.tab.notices.show(
                f"“{pattern.name}” is in the library, under {self._own_folder.name}."
            )
            self._rescan(then_show=self._own_folder)

        work = partial(_write_new, pattern, self._own_folder)
        self._context.tasks.start("Saving", work, show, essential=True)


def _pattern_to_save(document: Document) -> Pattern:
    return document.selected_pattern() if document.selection else document.pattern


def _make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LifeError(f"Cannot make the folder {folder}: {error.strerror}.") from error


def _write_new(pattern: Pattern, folder: Path, progress: Progress) -> None:
    _make(folder)
    stem, usual = file_stem(pattern.name), formats.writable_for(pattern.rule)[0].extensions[0]
    ending = ".mc" if usual == ".rle" and pattern.cells.population > _MAX_RLE_CELLS else usual
    formats.write(pattern, unused_path(folder, stem, ending), progress)
