"""The Search panel, with a page for each search. Its code is loaded on first use."""

from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize

from lifeapp.document.document import Document
from lifeapp.ui.common.synthesis import HOW_TO_MAKE, show_synthesis
from lifeapp.ui.context import Context
from lifeapp.ui.features.search.pages import PAGES
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.deferred import Deferred

if TYPE_CHECKING:
    from lifeapp.ui.features.search.dock import SearchDock

_MENU = "Run/Search"


def install(context: Context) -> list[Action]:
    @cache
    def dock() -> "SearchDock":
        from lifeapp.ui.features.search.dock import SearchDock

        return SearchDock(context)

    panel = context.window.add_panel("Search", Deferred(dock, QSize(300, 400)))

    def show(index: int) -> None:
        dock().choose(index)
        panel.set_open(True)

    def make_selected() -> None:
        context.tab.session.read(Document.selected_pattern, partial(show_synthesis, context))

    return [
        *(
            Action(page.action, f"{page.command}…", partial(show, index), _MENU, 80)
            for index, page in enumerate(PAGES)
        ),
        Action("find-synthesis", HOW_TO_MAKE, make_selected, _MENU, 80),
        Action(
            "stop-search",
            "Stop Searching",
            lambda: dock().runner.stop(),
            keys=("Esc",),
            enabled=lambda: bool(dock.cache_info().currsize) and dock().runner.is_running,
            overrides=True,
        ),
        Action(
            "show-search",
            "Search",
            lambda: panel.set_open(panel.isHidden()),
            "View",
            80,
            checked=lambda: not panel.isHidden(),
        ),
    ]
