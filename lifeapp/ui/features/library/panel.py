"""The search field, the list, and a few lines on the entry in question."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QToolButton, QWidget

from lifeapp.library import Entry, search
from lifeapp.ui.features.library.about import About
from lifeapp.ui.features.library.entry_list import EntryList
from lifeapp.ui.jobs import Tasks
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.theme import Theme
from lifeapp.ui.style.widgets import LIST_KEYS, application, label


class LibraryPanel(QWidget):
    def __init__(self, tasks: Tasks, theme: Theme) -> None:
        super().__init__()
        self._entries: Sequence[Entry] = ()
        self._pointed_at: Entry | None = None
        self._open_id: str | None = None
        #: Of what was last opened or jumped to: it is described while no entry is pointed at.
        self._latest_id: str | None = None
        self.field = QLineEdit(placeholderText="Search patterns", clearButtonEnabled=True)
        self.field.setAccessibleName("Search patterns")
        search_icon = self.field.addAction(QIcon(), QLineEdit.ActionPosition.LeadingPosition)
        self._categories = QToolButton()
        self._categories.setAccessibleName("Jump to a category")
        self._categories.setToolTip("Jump to a Category")
        self._categories.setIconSize(QSize(20, 20))
        self._categories.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._categories.setMenu(QMenu(self))
        self.list = EntryList(tasks, theme)
        self._nothing = label("No pattern matches.", "muted")
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._about = About()
        self._arrange()
        theme.keep_icon(search_icon, "ph.magnifying-glass", "muted")
        theme.keep_icon(self._categories, "ph.list-bullets")
        self.field.textChanged.connect(self._list_matches)
        self.field.returnPressed.connect(self.list.pick_current)
        self.list.pointed_at.connect(self._point_at)
        application().focusChanged.connect(self._follow_focus)

    def show_entries(self, entries: Sequence[Entry]) -> None:
        if entries == self._entries:
            return
        self._entries = entries
        self._list_matches()
        self._describe()
        menu = self._categories.menu()
        menu.clear()
        for category, size in Counter(entry.category for entry in entries).items():
            text = " ".join(category.replace("&", "&&").split())
            menu.addAction(f"{text}\t{size:,}", partial(self.jump_to, category))

    def show_open(self, id: str | None) -> None:
        if id != self._open_id:
            self._open_id = self._latest_id = id
            if self.list.current and self.list.current.id != id and not self.field.text():
                self.list.setCurrentRow(-1)
            self._describe()

    def jump_to(self, category: str) -> None:
        self.field.clear()
        self.list.jump_to(category)
        self._latest_id = self.list.current.id if self.list.current else None
        self._describe()

    def sizeHint(self) -> QSize:
        return QSize(280, 400)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that the search field has no use for move through the list."""
        if event.key() in LIST_KEYS:
            self.list.keyPressEvent(event)

    def _arrange(self) -> None:
        top = row(self.field, self._categories, margins=(10, 10, 6, 4), spacing=4)
        self.list.setViewportMargins(6, 0, 2, 0)
        column(top, (self.list, 1), (self._nothing, 1), self._about, on=self, spacing=2)
        self._nothing.hide()
        self.setMinimumWidth(200)

    def _list_matches(self) -> None:
        query = self.field.text().strip()
        found = search(query, self._entries)
        if query:
            self.list.show_matches(found)
        else:
            self.list.show_categories(found)
        self.list.setVisible(bool(found))
        self._nothing.setVisible(not found)

    def _point_at(self, entry: Entry | None) -> None:
        self._pointed_at = entry
        self._describe()

    def _describe(self) -> None:
        latest = (entry for entry in self._entries if entry.id == self._latest_id)
        self._about.show_entry(self._pointed_at or next(latest, None))

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        self.list.follow_keyboard(focused in (self.field, self.list))
