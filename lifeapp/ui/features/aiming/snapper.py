"""Snap: searching in the background for a placement that works, and putting the object there."""

from dataclasses import replace
from functools import partial

from lifeapp.analysis import has_objects
from lifeapp.analysis.census import counted
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.document.document import Document
from lifeapp.document.timeline import Era
from lifeapp.ui.features.aiming.forecaster import Shot
from lifeapp.ui.features.aiming.overlay import AimingOverlay
from lifeapp.ui.jobs import LatestJob
from lifeapp.ui.tab import Tab

#: The object in its new place, all else, and a sentence on what had to make way.
_Found = tuple[Cells, Pattern, str]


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
            done = partial(self._place, tab.session.frame.timeline.eras, tab.tools.stamp.floating)
            self._job.start("Looking for a place", partial(_search, shot), done, tab.notices.show)
        elif has_objects(tab.session.frame.rule):
            tab.notices.show("Snap needs one still life, oscillator, gun or spaceship in hand.")
        else:
            tab.notices.show("Snap needs a rule with two states, on squares or hexagons.")

    def _place(self, eras: tuple[Era, ...], was_floating: bool, found: _Found) -> None:
        tab, (cells, rest, cleared) = self._tab, found

        def place(document: Document) -> str | None:
            if document.timeline.eras != eras:  # An edit since then is not to be overwritten.
                return None
            return tab.selection.aimer.place("Snap", cells, rest, document) or cleared or None

        if was_floating == tab.tools.stamp.floating and self._overlay.shot:
            tab.tools.stamp.dismiss()
            tab.selection.submit(place, "Snap")


def _search(shot: Shot, _: Progress) -> _Found:
    from lifeapp.analysis.circuits.snap import snap

    held, cleared = snap(*shot)
    rest = shot.rest
    for ship in cleared:
        rest = replace(rest, cells=rest.cells - Cells.flat(ship.bitmap))
    note = f"Removed {counted(len(cleared), cleared[0].label)} to make room" if cleared else ""
    return Cells.flat(held.bitmap), rest, note
