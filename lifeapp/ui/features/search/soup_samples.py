"""Opening a search's soup in a tab, with one of its objects pointed out."""

from functools import partial

from lifeapp.analysis.census_rows import Row
from lifeapp.core.pattern import Pattern
from lifeapp.document.document import Document
from lifeapp.search.soups.samples import appearance_of
from lifeapp.search.soups.search import SoupSearch
from lifeapp.ui.common.highlight import Highlight
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.tab import Tab


class SampleOpener:
    """One tab serves sample after sample, until it is edited."""

    def __init__(self, context: Context) -> None:
        self._context, self._job = context, context.tasks.latest("soup sample")
        self._tab: Tab | None = None
        self._pointers = context.tabs.each(_ObjectPointer)
        context.tabs.removing.connect(self._forget)

    def open_object(self, search: SoupSearch, seed: str, apgcode: str, name: str) -> None:
        def show(row: Row | None) -> None:
            note = f"{name} appears at generation {row.generation:,}" if row else name
            self.open_soup(search.soup(seed), note[:1].upper() + note[1:], row)

        self._job.start(f"Opening {seed}", partial(appearance_of, search, seed, apgcode), show)

    def open_soup(self, soup: Pattern, note: str, row: Row | None = None) -> None:
        def load(document: Document) -> None:
            document.load(soup)
            document.go_to(row.generation if row else 0)

        def opened(tab: Tab) -> None:
            self._tab, tab.is_temporary = tab, True
            self._pointers[tab].point_at(row)
            tab.canvas.flash(note)

        self._job.cancel()
        open_in_tab(self._context, load, opened, into=self._tab)

    def _forget(self, tab: Tab) -> None:
        if tab is self._tab:
            self._tab = None


class _ObjectPointer:
    """An edit may change what the soup leaves, so that ends the pointing."""

    def __init__(self, tab: Tab) -> None:
        self._session, self._highlight = tab.session, Highlight(tab.canvas)
        self._era: object = None
        tab.canvas.add_overlay(self._highlight)
        tab.session.frame_changed.connect(lambda _: self._end_if_edited())

    def point_at(self, row: Row | None) -> None:
        self._era = self._session.frame.revision.era if row else None
        self._highlight.show(row, final=True)
        self._highlight.bring_into_view()

    def _end_if_edited(self) -> None:
        if self._era and self._era != self._session.frame.revision.era:
            self.point_at(None)
