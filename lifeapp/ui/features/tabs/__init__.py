"""The tab bar, and the commands that make, order and compare tabs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count

from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.document.details import untitled
from lifeapp.document.document import Document, DocumentState
from lifeapp.ui.common.tab_view import apply_view, view_of
from lifeapp.ui.context import Context
from lifeapp.ui.features.tabs.bar import TabBar
from lifeapp.ui.features.tabs.links import Links
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.tab import Tab
from lifeapp.ui.tabs import Tabs


def install(context: Context) -> list[Action]:
    tabs, links = context.tabs, Links(context.tabs)
    context.window.add_header(TabBar(context, partial(_duplicate, tabs)))

    def select_next(step: int) -> None:
        tabs.select(tabs.all[(tabs.all.index(tabs.current) + step) % len(tabs.all)])

    def move(step: int) -> None:
        tabs.move(tabs.current, tabs.all.index(tabs.current) + step)

    def toggle_side_by_side() -> None:
        if len(tabs.all) == 1:
            _duplicate(tabs, tabs.current, partial(compare, tabs.current))
        else:
            tabs.show_beside(None if is_split() else tabs.previous())

    def compare(original: Tab) -> None:
        tabs.show_beside(original)
        links.toggle_time()
        links.toggle_view()

    def is_split() -> bool:
        return len(tabs.shown) > 1

    row = partial(Action, menu="File/Tabs", group=10, enabled=lambda: len(tabs.all) > 1)
    link = partial(row, group=12, enabled=is_split)
    new, duplicate = partial(_new, context), lambda: _duplicate(tabs, tabs.current)
    return [
        Action("new", "New Tab", new, "File", 2, ("Ctrl+N", "Ctrl+T"), "ph.file-plus", "start"),
        Action("duplicate-tab", "Duplicate Tab", duplicate, "File", 10),
        row("next-tab", "Next Tab", partial(select_next, 1), keys=("Ctrl+Tab", "Ctrl+PgDown")),
        row(
            "previous-tab",
            "Previous Tab",
            partial(select_next, -1),
            keys=("Ctrl+Shift+Tab", "Ctrl+PgUp"),
        ),
        row("move-tab-left", "Move Tab Left", partial(move, -1), keys=("Ctrl+Shift+PgUp",)),
        row("move-tab-right", "Move Tab Right", partial(move, 1), keys=("Ctrl+Shift+PgDown",)),
        Action(
            "side-by-side",
            "Side by Side",
            toggle_side_by_side,
            menu="File/Tabs",
            group=12,
            keys=("Ctrl+\\",),
            icon="ph.square-half",
            checked=is_split,
        ),
        link(
            "link-time", "Link Time", links.toggle_time, icon="ph.clock", checked=lambda: links.time
        ),
        link(
            "link-view", "Link View", links.toggle_view, icon="ph.link", checked=lambda: links.view
        ),
    ]


def _new(context: Context) -> None:
    """It has the rule of the tab before."""
    taken = {tab.session.frame.details.title for tab in context.tabs.all}
    number = next(number for number in count(1) if untitled(number) not in taken)
    document = Document(interactive=True)
    document.load(Pattern(Cells(), context.frame.rule))
    document.details = replace(document.details, number=number)
    context.tabs.add(document)


def _duplicate(tabs: Tabs, tab: Tab, then: Callable[[], object] = lambda: None) -> None:
    """The copy has the timeline and the undo history, but no file."""

    def open_copy(state: DocumentState, is_blank: bool) -> None:
        details = replace(state.details, path=None, member=None, rewritable=False, digest=None)
        title = "" if is_blank else state.details.title
        details = replace(details, copy_of=title, identity=object())
        state = state._replace(details=details, edited=not is_blank, is_saved=is_blank)
        copy, view = tabs.add(at=tabs.all.index(tab) + 1), view_of(tab)
        copy.session.submit(lambda document: document.restore(state), lambda _: show(copy, view))

    def show(copy: Tab, view: dict[str, object]) -> None:
        copy.session.loaded.emit()
        apply_view(copy, view)
        if copy is tabs.current and tab in tabs.all:
            then()

    tab.session.read(lambda doc: (doc.state, doc.is_blank), lambda found: open_copy(*found))
