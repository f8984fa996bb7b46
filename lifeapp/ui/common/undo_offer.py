"""Saying what a change has cost, and offering to undo it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject

from lifeapp.document.details import Details
from lifeapp.document.document import Document
from lifeapp.document.timeline import Timeline
from lifeapp.ui.context import Context
from lifeapp.ui.tab import Tab


class _Loss(NamedTuple):
    sentence: str | None
    #: As the change left them.
    timeline: Timeline
    details: Details


class UndoOffer(QObject):
    def __init__(self, context: Context, tab: Tab) -> None:
        super().__init__(tab)
        self._context, self._tab = context, tab
        self._said: _Loss | None = None
        tab.session.frame_changed.connect(self._withdraw_if_stale)

    def submit(self, change: Callable[[Document], str | None]) -> None:
        """The change returns a sentence on what is lost, if anything is."""
        self._tab.session.submit(
            lambda document: _Loss(change(document), document.timeline, document.details),
            self._report,
        )

    def _report(self, loss: _Loss) -> None:
        self._withdraw()
        if loss.sentence:
            self._said = loss
            self._tab.notices.show(loss.sentence, offer=("Undo", self._undo))
            self._withdraw_if_stale()

    def _undo(self) -> None:
        self._context.tabs.select(self._tab)  # Side by side, the other may be current.
        self._context.actions.get("undo").trigger()

    def _withdraw_if_stale(self) -> None:
        """After any other change, the offer would undo that instead."""
        said, frame = self._said, self._tab.session.frame
        if said and (said.timeline is not frame.timeline or said.details != frame.details):
            self._withdraw()

    def _withdraw(self) -> None:
        if self._said and self._said.sentence:
            self._tab.notices.dismiss(self._said.sentence)
        self._said = None
