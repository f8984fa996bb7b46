"""Shows the future of the object that is being aimed: selected, dragged or floating as a stamp."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QPainter

from lifeapp.analysis import LifeObject, has_objects
from lifeapp.analysis.picking import held_object
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.document import edits
from lifeapp.document.aiming import MAX_POPULATION
from lifeapp.document.timeline import Revision
from lifeapp.ui.canvas.caption import Slot, key_list
from lifeapp.ui.canvas.ghost import Ghost
from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.features.aiming import drawing
from lifeapp.ui.features.aiming.events import mark_events
from lifeapp.ui.features.aiming.forecaster import Forecast, Forecaster, Shot
from lifeapp.ui.tab import Tab

_STAMP_KEYS = (
    "[lane-left] [lane-right] lane",
    "[phase-forward] [phase-back] timing",
    "[snap] snap",
    "[next-event] place and run",
)


class AimingOverlay(QObject):
    #: The forecast has changed.
    changed = Signal()

    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._tab, self._canvas = tab, tab.canvas
        self._forecaster = Forecaster(tab)
        self._forecaster.changed.connect(self._show)
        self._ghost = Ghost(tab.canvas)
        #: Parts of the canvas that widgets hide, which the outcome's name keeps clear of.
        self.covered: list[QRectF] = []
        self._shot: Shot | None = None
        #: What the shot was made from.
        self._source: object = None
        #: The cells under a floating stamp, and the revision that they were asked for in.
        self._world: Pattern | None = None
        self._world_revision: Revision | None = None
        self._stamp_object: tuple[Cells, Pattern, LifeObject | None] | None = None
        for signal in (
            *(tab.session.frame_changed, tab.session.playing_changed, tab.selection.aim_changed),
            *(tab.tools.stamp.changed, tab.tools.dragging_changed, tab.canvas.pointer_moved),
        ):
            signal.connect(self._review)
        tab.shown_changed.connect(self._review)
        tab.canvas.add_overlay(self)

    @property
    def forecast(self) -> Forecast | None:
        """For the object where it is now."""
        forecast = self._forecaster.forecast
        return forecast if forecast and forecast.shot is self._shot else None

    @property
    def shot(self) -> Shot | None:
        return self._shot

    @property
    def is_in_circuit(self) -> bool:
        """By the latest forecast, which stands while the next is worked out."""
        forecast = self._forecaster.forecast
        return bool(forecast and forecast.prospect.outcome and forecast.prospect.outcome.report)

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        shot, forecast = self._shot, self._forecaster.forecast
        prospect = forecast.prospect if forecast else None
        contact, outcome = (prospect.contact, prospect.outcome) if prospect else (None, None)
        # Something that stands still is worth a word only if a spaceship comes its way.
        is_hit = contact and prospect and prospect.ships
        if not shot or not (any(shot.held.heading) or is_hit or self.is_in_circuit):
            return
        generation, aimed_at = canvas.session.frame.generation, shot.rest.generation
        if aimed_at <= generation and not (contact and generation >= contact.generation):
            drawing.paint_future(painter, canvas, shot, forecast, self._ghost, self.covered)
        if self._tab.tools.stamp.floating:
            canvas.second_top_line = key_list(self._tab.tools.stamp.hints(_STAMP_KEYS))
        elif outcome and contact and generation >= contact.generation:
            canvas.captions[Slot.TOP] = outcome.name

    def boxes(self) -> list[QRectF]:
        """Where the other spaceships and parts, the contact and the result are on the screen."""
        forecast, scene = self._forecaster.forecast, self._canvas.scene
        if not forecast:
            return []
        ships, contact, outcome = forecast.prospect
        areas = [*(ship.bounds for ship in ships), contact and contact.place, forecast.ghost.bounds]
        boxes = [scene.box_of(area) for area in areas if area]
        if outcome and outcome.report:
            boxes += [scene.box_of(part) for part in outcome.report.parts]
        return boxes + drawing.path_dots(scene, outcome.paths or () if outcome else ())

    def _review(self) -> None:
        canvas = self._canvas
        if not (self._tab.is_shown and has_objects(canvas.session.frame.rule)):
            self._ask(None)
        elif self._tab.tools.stamp.floating:
            self._review_stamp()
        elif self._tab.tools.mover.is_pending:
            pass  # The drag's last shot stands until the document has made the move.
        elif aim := self._tab.selection.aim:
            at_aim = canvas.session.frame.generation == aim.rest.generation
            dx, dy = self._tab.tools.mover.offset if at_aim else (0, 0)
            if self._source != (aim, dx, dy):
                self._ask(Shot(_moved(aim.held, dx, dy), aim.rest), (aim, dx, dy))
        else:
            self._ask(None)

    def _review_stamp(self) -> None:
        session, stamp = self._canvas.session, self._tab.tools.stamp
        frame = session.frame
        if session.playing or frame.population > MAX_POPULATION or not stamp.adds:
            self._ask(None)
            return
        if self._world_revision != frame.revision:
            self._world, self._world_revision = None, frame.revision
            session.snapshot(partial(self._keep_world, frame.revision))
        world, (clip, (dx, dy)) = self._world, stamp.hovering
        held = None if world is None else self._object_in(clip.cells, world)
        if held is None or world is None:
            self._ask(None)
        elif self._source != (source := (held, dx, dy, stamp.replaces)):
            if stamp.replaces:
                world = replace(world, cells=edits.cleared(world.cells, clip.area.moved(dx, dy)))
            self._ask(Shot(_moved(held, dx, dy), world), source)

    def _object_in(self, cells: Cells, world: Pattern) -> LifeObject | None:
        known = self._stamp_object
        if not known or known[0] is not cells or known[1] is not world:
            own = edits.in_states_of(world.rule, cells, self._tab.tools.stamp.source)
            known = cells, world, held_object(own, world.rule, world.generation)
            self._stamp_object = known
        return known[2]

    def _keep_world(self, revision: Revision, world: Pattern) -> None:
        if revision == self._world_revision:
            self._world = world
            self._review()

    def _ask(self, shot: Shot | None, source: object = None) -> None:
        self._shot, self._source = shot, source
        self._forecaster.ask(shot)
        self._tab.selection.is_in_circuit = self.is_in_circuit

    def _show(self) -> None:
        aim, forecast = self._tab.selection.aim, self.forecast
        if aim and forecast and self._source == (aim, 0, 0):
            _, contact, outcome = forecast.prospect
            settled = outcome.settled if outcome else None
            mark_events(self._tab, aim.era, contact, settled)
        if self._forecaster.forecast:
            self._ghost.show(self._forecaster.forecast.ghost)
        self._tab.selection.is_in_circuit = self.is_in_circuit
        self.changed.emit()
        self._canvas.update()


def _moved(held: LifeObject, dx: int, dy: int) -> LifeObject:
    return replace(held, x=held.x + dx, y=held.y + dy)
