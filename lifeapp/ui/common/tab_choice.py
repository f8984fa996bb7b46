"""Which tab a pattern opens in: a new one, or one that holds no work of the user's."""

from collections.abc import Callable

from lifeapp.document.document import Document, DocumentState
from lifeapp.document.speeds import DEFAULT_SPEED
from lifeapp.ui.context import Context
from lifeapp.ui.tab import Tab

Loader = Callable[[Document], object]
Opened = Callable[[Tab], object]


def open_in_tab(
    context: Context,
    load: Loader,
    then: Opened = lambda _: None,
    *,
    preview: bool = False,
    into: Tab | None = None,
    select: bool = True,
) -> Tab:
    """Returns the likely tab. `then` gets the actual one, once its frame shows the pattern.

    A blank tab that is current is used. So are `into` and, for a `preview`, the tab of the last
    preview, unless they have been edited. Without `select`, the tab is new and stays hidden.
    """
    tabs, chosen = context.tabs, into
    if preview:
        previews = (tab for tab in (tabs.current, *tabs.all) if tab.is_preview)
        into = next((tab for tab in previews if _is_unedited(tab)), None)
    if context.frame.is_blank and (preview or not into):
        into = tabs.current

    def to_new_tab() -> Tab:
        tab = tabs.add(select=select)
        tab.is_preview = preview
        tab.session.submit(load, lambda _: _announce(tab, then))
        return tab

    if not (select and into and into in tabs.all and _is_unedited(into)):
        return to_new_tab()
    _reuse(context, into, load, then, preview, into is chosen, to_new_tab)
    return into


def _is_unedited(tab: Tab) -> bool:
    return not (tab.session.frame.edited or tab.session.has_edits_waiting)


def _reuse(
    context: Context,
    tab: Tab,
    load: Loader,
    then: Opened,
    preview: bool,
    is_chosen: bool,
    refused: Callable[[], Tab],
) -> None:
    """Only the document's thread knows of the latest edits, so it has the last word."""
    was_preview = tab.is_preview
    is_for_reuse = was_preview if preview else tab.is_temporary and is_chosen

    def load_if_unedited(document: Document) -> tuple[bool, DocumentState | None]:
        if not (document.is_blank or (is_for_reuse and not document.edited)):
            return False, None
        # A random soup, say, could not be had again.
        is_unique = was_preview and not (document.is_blank or document.details.library_id)
        replaced = document.state if is_unique else None
        load(document)
        return True, replaced

    def finish(outcome: tuple[bool, DocumentState | None]) -> None:
        is_loaded, replaced = outcome
        if replaced:
            context.tabs.replaced.emit(replaced)
        if is_loaded:
            _announce(tab, then)
        else:
            tab.is_preview = False
            refused()

    context.tabs.select(tab)
    tab.is_preview, tab.is_temporary = preview, False
    tab.notices.clear()
    tab.session.stop()
    if tab.session.frame.details.library_id:  # Its speed was that entry's.
        tab.session.set_speed(DEFAULT_SPEED)
    tab.session.submit(load_if_unedited, finish)


def _announce(tab: Tab, then: Opened) -> None:
    tab.session.loaded.emit()
    then(tab)
