"""Puts the tabs of the last run back in the window."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QApplication

from lifeapp.document.document import Document, DocumentState
from lifeapp.ui.common.tab_view import apply_view
from lifeapp.ui.context import Context
from lifeapp.ui.tab import Tab


class StoredTab(NamedTuple):
    state: DocumentState
    #: Its view and its place among the tabs. A file of version 1 has none.
    extras: dict[str, Any]

    @property
    def drafts(self) -> dict[str, str]:
        return dict(self.extras.get("drafts", {}))

    def load(self, document: Document) -> None:
        document.restore(self.state)

    def present(self, tab: Tab) -> None:
        apply_view(tab, self.extras)
        tab.drafts = self.drafts
        tab.drafts_changed.emit()

    def is_superseded_by(self, tab: Tab) -> bool:
        """Whether it has nothing unsaved, and that tab does its job."""
        if self.drafts:
            return False
        path = self.state.details.path
        if self.extras.get("preview") and tab.is_preview and not self.state.edited:
            return True
        return bool(path) and path == tab.session.frame.details.path and self.state.is_saved


def restore_tabs(
    context: Context, close: Callable[[StoredTab], object], stored: list[StoredTab]
) -> None:
    """They go before any that are open. A tab that is not needed goes to `close` instead."""
    tabs, first = context.tabs, context.tab
    already_open, restored = tabs.all[:], list[tuple[Tab, StoredTab]]()
    in_dialog = QApplication.activePopupWidget() or QApplication.activeModalWidget()
    has_begun = (
        len(tabs.all) > 1 or first.session.changes_asked or first.canvas.dragging or in_dialog
    )
    for each in sorted(stored, key=lambda each: each.extras.get("place", 0)):
        if any(map(each.is_superseded_by, already_open)):
            close(each)
            continue
        tab = tabs.add(select=False, at=len(restored))
        tab.is_preview = bool(each.extras.get("preview"))
        tab.drafts = each.drafts  # Now, as the user may quit before it has loaded.
        tab.session.submit(each.load, partial(_show, tab, each))
        restored.append((tab, each))
    if restored and not has_begun:

        def last_that_was(key: str) -> list[Tab]:
            return [tab for tab, each in reversed(restored) if each.extras.get(key)]

        tabs.select([*last_that_was("current"), restored[-1][0]][0])
        tabs.remove(first)
        if beside := last_that_was("beside"):
            tabs.show_beside(beside[0])
    if any(each.state.edited for _, each in restored):
        where = "in the other tabs" if has_begun else "as you left it"
        context.tab.notices.show(f"Your work is back {where}.")


def _show(tab: Tab, stored: StoredTab, _: None) -> None:
    tab.session.loaded.emit()
    stored.present(tab)
