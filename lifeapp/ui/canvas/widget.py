"""The canvas: it paints the latest frame under the present camera, so it never waits."""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple, Protocol

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from lifeapp.core.raster import Viewport
from lifeapp.core.rect import Rect
from lifeapp.document.document import Document
from lifeapp.document.frame import Picture
from lifeapp.render.background import on_background
from lifeapp.render.camera import Box, Camera
from lifeapp.render.colourings import Colouring
from lifeapp.render.framing import whole_view
from lifeapp.render.icons import shows_icons
from lifeapp.render.overview import overview_colours
from lifeapp.render.palette import LIGHT, Palette
from lifeapp.render.shape import XY, CellShape, grid_lines
from lifeapp.render.shapes import shape_of
from lifeapp.render.state_colours import cell_colours
from lifeapp.ui.canvas.caption import Slot, paint_caption
from lifeapp.ui.canvas.navigator import Navigator
from lifeapp.ui.canvas.scene import Scene
from lifeapp.ui.session import Session

_NOTHING = Picture(Viewport(0, 0, 1, 1), np.zeros((1, 1), np.uint8))
_PAN_STEPS_PER_VIEW = 10
_FLASH_MS = 2000
#: Pixels by which the mouse may move in a click.
_SLIP = 3


class Pointer(NamedTuple):
    position: QPointF
    cell: XY
    modifiers: Qt.KeyboardModifier

    def has_left(self, start: Pointer) -> bool:
        """Whether it has moved too far from the start for a click."""
        return (self.position - start.position).manhattanLength() >= _SLIP


class Overlay(Protocol):
    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        """Draw over the cells, by way of `canvas.scene`. It must start no work."""


class OverlayLayer(IntEnum):
    """From the bottom up. Within a layer, overlays are painted in the order of adding."""

    BACKGROUND = 0
    SELECTION = 1
    MARKS = 2
    TOOL = 3


class Canvas(QWidget):
    view_changed = Signal()
    #: `pointer` is on another cell, or has other keys held.
    pointer_moved = Signal()
    pen_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        #: The state that drawing gives, and the slice that is shown.
        self.pen_state, self.z = 1, 0
        self.navigator = Navigator(self)
        #: The tools keep these two up to date. `pointer` is None while the mouse is elsewhere.
        self.pointer: Pointer | None = None
        self.dragging = False
        self.colouring: Colouring | None = None
        self.overlays: list[tuple[OverlayLayer, Overlay]] = []
        #: Previews of the edits that the frame does not show yet.
        self.pending_previews: list[Overlay] = []
        #: Overlays and tools fill it as they paint. The last to take a slot is the one shown.
        self.captions: dict[Slot, str] = {}
        #: A second line for the tool's caption at the top, filled in the same way.
        self.second_top_line = ""
        self.colours, self._grid_visible = LIGHT, True
        self.icons_visible = True
        self._flashed = ""
        self._flash_timer = QTimer(self, singleShot=True, interval=_FLASH_MS)
        self._flash_timer.timeout.connect(self.update)
        self._requested: Viewport | None = None

        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAccessibleName("Cells")
        self.setMinimumSize(160, 120)
        self.setMouseTracking(True)
        self.navigator.moved.connect(self._show_view)
        session.frame_changed.connect(self._show_frame)
        session.loaded.connect(self._show_loaded)
        self._show_loaded()

    @property
    def camera(self) -> Camera:
        return self.navigator.camera

    @property
    def shape(self) -> CellShape:
        return shape_of(self.session.frame.rule.grid)

    @property
    def scene(self) -> Scene:
        camera = self.navigator.shown
        lines = grid_lines(camera, self.colours) if self._grid_visible else None
        return Scene(camera, self.shape, self.colours, lines)

    def add_overlay(self, overlay: Overlay, layer: OverlayLayer = OverlayLayer.MARKS) -> None:
        insort(self.overlays, (layer, overlay), key=lambda each: each[0])

    def visible_cells(self) -> Rect:
        return self.shape.cells_in(self.camera.box)

    def middle_cell(self) -> XY:
        return self.shape.cell_at((self.camera.x, self.camera.y))

    def aimed_cell(self) -> XY:
        """The one under the pointer, or else the one in the middle of the view."""
        return self.pointer.cell if self.pointer else self.middle_cell()

    def point_of(self, x: int, y: int) -> QPoint:
        """The middle of a cell."""
        return QPoint(*map(int, self.camera.point_of(self.shape.centre(x, y))))

    def state_at(self, x: int, y: int) -> int | None:
        """A cell's state in the latest picture, if that shows it singly."""
        picture = self.session.frame.picture
        if not picture or picture.viewport.shift or picture.viewport.z != self.z:
            return None
        if not picture.viewport.cells.holds(x, y):
            return None
        return int(picture.pixels[y - picture.viewport.y, x - picture.viewport.x])

    def fit(self, *, glide: bool = True) -> None:
        """At once, and again if commands that were still waiting change the pattern's extent."""
        box, glide = self._whole_view(), glide and self.isVisible()
        self.navigator.fit(box, glide=glide)
        fitted = self.camera

        def caught_up() -> None:
            if self.camera == fitted and self._whole_view() != box:
                self.navigator.fit(self._whole_view(), glide=glide)

        self.session.after(caught_up)

    def adopt_camera(self, camera: Camera) -> None:
        """Take the camera of a canvas of any size, as if that had been resized to this one."""
        self.navigator.steer(camera)
        if self.isVisible():
            self._measure()

    def zoom_in(self) -> None:
        self.navigator.steer(self.camera.stepped(1), glide=True)

    def zoom_out(self) -> None:
        self.navigator.steer(self.camera.stepped(-1), glide=True)

    def go_to_origin(self) -> None:
        self.navigator.look_at(self.shape.centre(0, 0))

    def pan(self, dx: int, dy: int) -> None:
        """Look that many steps further right and down."""
        step = min(self.width(), self.height()) // _PAN_STEPS_PER_VIEW
        self.navigator.steer(self.camera.panned(dx * step, dy * step), glide=True)

    def toggle_keep_fitting(self) -> None:
        if keep := not self.navigator.keep_fitting:
            self.fit()
        self.navigator.set_keep_fitting(keep)

    def set_palette(self, palette: Palette) -> None:
        self.colours = palette
        self.update()

    def set_grid_visible(self, visible: bool) -> None:
        self._grid_visible = visible
        self.update()

    def set_icons_visible(self, visible: bool) -> None:
        self.icons_visible = visible
        self.update()

    def set_pen_state(self, state: int) -> None:
        if state != self.pen_state:
            self.pen_state = state
            self.pen_changed.emit()

    def set_slice(self, z: int) -> None:
        self.z = z
        self._show_view()

    def flash(self, text: str) -> None:
        """Show a line for a moment."""
        self._flashed = text
        self._flash_timer.start()
        self.update()

    def submit(
        self, edit: Callable[[Document], str | None], preview: Overlay, label: str | None = None
    ) -> None:
        """Send an edit to the document, and paint its preview until the frame shows it.

        The edit returns a sentence on any cells that the world could not hold.
        """

        def shown(loss: str | None = None) -> None:
            if loss:
                self.flash(loss)
            self.pending_previews = [
                other for other in self.pending_previews if other is not preview
            ]
            self.update()

        self.pending_previews.append(preview)
        self.session.submit(edit, shown, shown, label)

    def sizeHint(self) -> QSize:
        return QSize(800, 600)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._measure()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def showEvent(self, event: QShowEvent) -> None:
        self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self.scene
        with QPainter(self) as painter:
            self._paint_cells(painter, scene)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.captions, self.second_top_line = {}, ""
            for overlay in (*self.pending_previews, *(overlay for _, overlay in self.overlays)):
                painter.save()
                overlay.paint(painter, self)
                painter.restore()
            if self.second_top_line and Slot.TOP in self.captions:
                self.captions[Slot.TOP] += f"\n{self.second_top_line}"
            if self._flash_timer.isActive():
                self.captions[Slot.TOP] = self._flashed
                self.captions.pop(Slot.MIDDLE, None)
            for slot, text in self.captions.items():
                paint_caption(painter, scene, text, slot)

    def _paint_cells(self, painter: QPainter, scene: Scene) -> None:
        frame, rule = self.session.frame, self.session.frame.rule
        picture = frame.picture or _NOTHING
        is_shaded = picture.viewport.shift > 0
        if self.colouring and frame.tones:
            scene.fill(painter, frame.tones, self.colouring(scene.palette))
        elif frame.overview:
            scene.fill(painter, frame.overview, overview_colours(scene.palette, rule))
        elif self.icons_visible and not is_shaded and shows_icons(rule, scene.camera):
            scene.fill_with_icons(painter, picture, rule)
        else:
            pixels = on_background(*picture, rule, frame.generation, frame.bounds)
            colours = cell_colours(scene.palette, rule, is_shaded)
            scene.fill(painter, picture._replace(pixels=pixels), colours)

    def _measure(self) -> None:
        pattern = self._whole_view() if self.session.frame.bounds else None
        self.navigator.resize(self.width(), self.height(), self.devicePixelRatioF(), pattern)

    def _whole_view(self) -> Box:
        frame = self.session.frame
        rasters = filter(None, (frame.picture, *frame.surroundings))
        return whole_view(frame.rule, frame.bounds, rasters)

    def _show_view(self) -> None:
        self._request_picture()
        self.update()
        self.view_changed.emit()

    def _request_picture(self) -> None:
        viewport = self.shape.viewport(self.navigator.shown, self.z)
        if viewport != self._requested:
            self._requested = viewport
            self.session.look_at(viewport)

    def _show_frame(self) -> None:
        if (states := self.session.frame.rule.states) == 2 or self.pen_state >= states:
            self.set_pen_state(1)
        if not self.dragging:
            followed = self.navigator.keep_fitting and self.session.frame.bounds
            self.navigator.follow(self._whole_view() if followed else None)
        self._request_picture()  # The rule, and with it the shape of the cells, may be another.
        self.update()

    def _show_loaded(self) -> None:
        self.set_pen_state(1)
        self.fit(glide=False)
