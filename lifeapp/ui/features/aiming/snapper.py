"""Snap: searching in the background for a placement that works, and putting the object there."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lifeapp.analysis import has_objects
from lifeapp.core import label_moves
from lifeapp.core.cells import Cells
from lifeapp.core.labels import Labels
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.words import counted
from lifeapp.document.document import Document
from lifeapp.document.timeline import Era
from lifeapp.ui.features.aiming.forecaster import Shot
from lifeapp.ui.features.aiming.overlay import AimingOverlay
from lifeapp.ui.jobs import LatestJob
from lifeapp.ui.tab import Tab


class _Found(NamedTuple):
    #: The object in its new place, and all else.
    cells: Cells
    rest: Pattern
    move_labels: Callable[[Labels], Labels]
    #: A sentence on what had to make way.
    cleared: str


class Snapper:
    def __init__(self, tab: Tab, overlay: AimingOverlay) -> None:
        self._tab, self._overlay, self._job = tab, overlay, LatestJob(tab.tasks)

    def snap(self) -> None:
        """It starts once the document has caught up with the keys that came before."""
        self._tab.tools.cancel_drag()
        if self._tab.session.playing:
            self._tab.session.stop()
        self._tab.notices.clear()
        self._tab.session.after(lambda: self._tab.session.after(self._start))

    def _start(self) -> None:
        tab, shot = self._tab, self._overlay.shot
        if shot:
            pasted = None
            if tab.tools.stamp.floating:
                clip, offset = tab.tools.stamp.hovering
                pasted = label_moves.moved(clip.labels, *offset)
                pasted = label_moves.renumbered(pasted, -shot.rest.generation)
            done = partial(self._place, tab.session.frame.timeline.eras, pasted)
            self._job.start("Looking for a place", partial(_search, shot), done, tab.notices.show)
        elif has_objects(tab.session.frame.rule):
            tab.notices.show("Snap needs one still life, oscillator, gun or spaceship in hand.")
        else:
            tab.notices.show("Snap needs a rule with two states, on squares or hexagons.")

    def _place(self, eras: tuple[Era, ...], pasted: Labels | None, found: _Found) -> None:
        """`pasted` is None unless the object was a floating stamp."""
        tab, (cells, rest, move_labels, cleared) = self._tab, found

        def place(document: Document) -> str | None:
            if document.timeline.eras != eras:  # An edit since then is not to be overwritten.
                return None
            loss = tab.selection.aimer.place("Snap", cells, rest, move_labels, pasted, document)
            return loss or cleared or None

        if (pasted is not None) == tab.tools.stamp.floating and self._overlay.shot:
            tab.tools.stamp.dismiss()
            tab.selection.submit(place, "Snap")


def _search(shot: Shot, _: Progress) -> _Found:
    from lifeapp.analysis.circuits.snap import snap
    from lifeapp.analysis.circuits.snapped_labels import labels_after

    held, cleared = snap(*shot)
    rest = shot.rest
    for ship in cleared:
        rest = replace(rest, cells=rest.cells - Cells.flat(ship.bitmap))
    note = f"Removed {counted(len(cleared), cleared[0].label)} to make room" if cleared else ""
    move_labels = partial(labels_after, before=shot.held, after=held)
    return _Found(Cells.flat(held.bitmap), rest, move_labels, note)
