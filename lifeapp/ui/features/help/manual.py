"""The window in which the rules, the glossary and the manual are read."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QTextCursor
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget

from lifeapp.core.folders import shipped
from lifeapp.ui.context import Context
from lifeapp.ui.features.help.page import Page
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.widgets import set_role

#: In the README's order. Any other page comes after these.
_FIRST = (
    *("start", "life", "glossary"),
    *("editing", "playing", "library", "objects", "collisions", "tabs", "labels", "pictures"),
    *("teaching", "keys", "limits"),
    *("worlds", "states", "rules", "tables", "larger-than-life"),
    *("building", "searching", "counter-machine", "console", "recipes", "command-line"),
    *("formats", "platforms", "analysis", "performance"),
)


class Manual(QDialog):
    """It is not modal, so that what it says can be tried."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setWindowTitle("lifeapp Help")
        self.setAccessibleName("Manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._theme, self._texts = context.theme, _pages()
        self._contents, self._page = QListWidget(), Page(context.theme)
        self._contents.setAccessibleName("Contents")
        self._contents.setProperty("role", "flat")
        self._contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._contents.ensurePolished()  # Or its rows are measured without their padding.
        self._contents.addItems([text.split("\n")[0].lstrip("# ") for text in self._texts.values()])
        self._search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self._search.setAccessibleName("Search the manual")
        for widget in self._search, self._contents:
            widget.setFixedWidth(15 * self.fontMetrics().height())
        side = column(self._search, self._contents, margins=(10, 12, 10, 10), spacing=8)
        row(side, (self._page, 1), on=self, spacing=0)
        self.resize(self.screen().availableSize().boundedTo(context.window.size()) * 0.9)
        self.resize(min(self.width(), 66 * self.fontMetrics().height()), self.height())
        self._contents.currentRowChanged.connect(self._show_page)
        self._page.anchorClicked.connect(self._follow)
        self._search.textChanged.connect(self._filter)
        self._search.returnPressed.connect(self._find_next)
        context.theme.changed.connect(self._show_page)
        context.window.closing.connect(self.close)

    def turn_to(self, name: str) -> None:
        """A page, by the name of its file without the ending."""
        self._search.clear()
        self._contents.setCurrentRow(list(self._texts).index(name))

    def _show_page(self) -> None:
        self._page.show_markdown(list(self._texts.values())[self._contents.currentRow()])
        self._page.find(self._search.text())

    def _follow(self, link: QUrl) -> None:
        if not link.isRelative():
            QDesktopServices.openUrl(link)
            return
        if (name := link.path().removesuffix(".md")) in self._texts:
            self.turn_to(name)
        self._page.go_to_heading(link.fragment())

    def _matches(self) -> list[int]:
        wanted = self._search.text().casefold()
        return [at for at, text in enumerate(self._texts.values()) if wanted in text.casefold()]

    def _filter(self) -> None:
        """Only the pages that have the words stay listed."""
        matches = self._matches()
        set_role(self._search, "" if matches else "error")
        for at in range(self._contents.count()):
            self._contents.setRowHidden(at, at not in matches)
        if matches and self._contents.currentRow() not in matches:
            self._contents.setCurrentRow(matches[0])
        elif self._search.text():
            self._page.moveCursor(QTextCursor.MoveOperation.Start)
            self._page.find(self._search.text())

    def _find_next(self) -> None:
        if (matches := self._matches()) and not self._page.find(self._search.text()):
            later = (at for at in matches if at > self._contents.currentRow())
            self._contents.setCurrentRow(next(later, matches[0]))
            self._filter()


def _pages() -> dict[str, str]:
    texts = {path.stem: path.read_text("utf-8") for path in sorted(shipped("docs").glob("*.md"))}
    return {name: texts[name] for name in (*_FIRST, *texts)}
