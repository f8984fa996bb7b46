"""The camera travels with a spaceship. `session.drift` tells others how."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from lifeapp.analysis.spaceships import Ship, find_ship
from lifeapp.core.pattern import Pattern
from lifeapp.ui.context import Context
from lifeapp.ui.objects.excerpt import excerpt
from lifeapp.ui.objects.inquiry import Inquiry, Question
from lifeapp.ui.tasks import Task

_CHECK_INTERVAL = 0.1


class Follower(QObject):
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context, self._navigator = context, context.canvas.navigator
        self.ship: Ship | None = None
        self._last_seen = 0
        self._search: Task | None = None
        self._check = Inquiry(context, self._question, _CHECK_INTERVAL)
        self._check.answered.connect(self._checked)
        context.session.frame_changed.connect(self._keep_up)
        context.session.loaded.connect(self.stop)
        self._navigator.escort_ended.connect(self.stop)

    def follow_nearest(self) -> None:
        """The spaceship in the selection, or else the nearest to the pointer."""
        area, near = self._context.canvas.selection, self._context.canvas.aimed_cell()
        if area and not area.holds(*near):
            near = area.x + area.width // 2, area.y + area.height // 2

        def search(pattern: Pattern) -> None:
            self.stop()
            work = partial(find_ship, pattern, near)
            self._search = self._context.tasks.start("Looking for a spaceship", work, found)

        def found(ship: Ship | None) -> None:
            if ship:
                self.follow(ship)
            else:
                where = "in the selection" if area else "near here"
                self._context.canvas.flash(f"There is no spaceship {where} to follow")

        self._context.session.submit(
            lambda document: excerpt(area, document) if area else document.pattern, search
        )

    def follow(self, ship: Ship) -> None:
        canvas, session = self._context.canvas, self._context.session
        self._navigator.look_at(ship.place(canvas.shape, session.frame.generation))
        self.ship, self._last_seen = ship, ship.generation
        self._check.review()  # Or a check of the last spaceship could end this one's escort.
        session.set_drift(ship.motion)
        self._keep_up()
        canvas.flash(f"Following the {ship.name}. Pan to stop")
        self.changed.emit()

    def stop(self) -> None:
        if self._search:
            self._search.cancel()
        if self.ship:
            self.ship = None
            self._context.session.set_drift(None)
            self._navigator.end_escort()
            self.changed.emit()

    def _keep_up(self) -> None:
        if self.ship:
            generation = self._context.session.frame.generation
            self._navigator.escort(self.ship.place(self._context.canvas.shape, generation))

    def _question(self) -> Question | None:
        if not (ship := self.ship):
            return None
        frame = self._context.session.frame
        return Question(
            ship,
            (frame.generation, frame.timeline, frame.progress),
            lambda document: document.generation if ship.is_in(document.engine) else None,
            lambda generation, _: generation,
        )

    def _checked(self, seen_at: int | None) -> None:
        canvas = self._context.canvas
        if seen_at is not None:
            self._last_seen = seen_at
        # On its way, a long journey may pass through times before the spaceship was made.
        elif (ship := self.ship) and self._context.session.frame.progress is None:
            self.stop()
            # A leap in time may have taken the camera far past whatever happened.
            self._navigator.look_at(ship.place(canvas.shape, self._last_seen))
            canvas.flash(f"The {ship.name} is no longer there to follow")
