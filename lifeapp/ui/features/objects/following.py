"""The camera travels with a spaceship. `session.follow_velocity` tells others how."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from lifeapp.analysis.spaceships import Ship, find_ship
from lifeapp.core.pattern import Pattern
from lifeapp.ui.common.excerpt import excerpt
from lifeapp.ui.common.query import Query, Question
from lifeapp.ui.jobs import LatestJob
from lifeapp.ui.tab import Tab

_CHECK_INTERVAL = 0.1


class Follower(QObject):
    changed = Signal()

    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._tab, self._navigator = tab, tab.canvas.navigator
        self.ship: Ship | None = None
        self._last_seen = 0
        self._search = LatestJob(tab.tasks)
        self._check = Query(tab, self._question, _CHECK_INTERVAL)
        self._check.answered.connect(self._checked)
        tab.session.frame_changed.connect(self._track_ship)
        tab.session.loaded.connect(self.stop)
        self._navigator.tracking_ended.connect(self.stop)

    def follow_nearest(self) -> None:
        """The spaceship in the selection, or else the nearest to the pointer."""
        area, near = self._tab.selection.area, self._tab.canvas.aimed_cell()
        if area and not area.holds(*near):
            near = area.x + area.width // 2, area.y + area.height // 2

        def search(pattern: Pattern) -> None:
            self.stop()
            work = partial(
                find_ship, pattern, near, memory_budget=self._tab.session.frame.memory_budget
            )
            self._search.start("Looking for a spaceship", work, found)

        def found(ship: Ship | None) -> None:
            if ship:
                self.follow(ship)
            else:
                where = "in the selection" if area else "near here"
                self._tab.canvas.flash(f"There is no spaceship {where} to follow")

        self._tab.session.read(
            lambda document: excerpt(area, document) if area else document.pattern, search
        )

    def follow(self, ship: Ship) -> None:
        canvas, session = self._tab.canvas, self._tab.session
        self._navigator.look_at(ship.place(canvas.shape, session.frame.generation))
        self.ship, self._last_seen = ship, ship.generation
        self._check.review()  # Or a check of the last spaceship could end the tracking of this one.
        session.set_follow_velocity(ship.motion)
        self._track_ship()
        canvas.flash(f"Following the {ship.name}. Pan to stop")
        self.changed.emit()

    def stop(self) -> None:
        self._search.cancel()
        if self.ship:
            self.ship = None
            self._tab.session.set_follow_velocity(None)
            self._navigator.end_tracking()
            self.changed.emit()

    def _track_ship(self) -> None:
        if self.ship:
            generation = self._tab.session.frame.generation
            self._navigator.track(self.ship.place(self._tab.canvas.shape, generation))

    def _question(self) -> Question | None:
        if not (ship := self.ship):
            return None
        frame = self._tab.session.frame
        return Question(
            ship,
            (frame.revision, frame.progress),
            lambda now: now.generation if ship.is_in(now.engine, now.rule) else None,
        )

    def _checked(self, seen_at: int | None) -> None:
        canvas = self._tab.canvas
        if seen_at is not None:
            self._last_seen = seen_at
        # On its way, a long seek may pass through times before the spaceship was made.
        elif (ship := self.ship) and self._tab.session.frame.progress is None:
            self.stop()
            # A leap in time may have taken the camera far past whatever happened.
            self._navigator.look_at(ship.place(canvas.shape, self._last_seen))
            canvas.flash(f"The {ship.name} is no longer there to follow")
