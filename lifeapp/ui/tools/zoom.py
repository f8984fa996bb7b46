"""The wheel and a pinch zoom at the pointer. Two fingers on a trackpad pan."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QGestureEvent, QPinchGesture

from lifeapp.core.rect import Rect
from lifeapp.document.document import Document
from lifeapp.render.camera import Camera, Place, Point
from lifeapp.render.shape import XY
from lifeapp.ui.canvas.widget import Canvas

_NOTCH = 120
#: A hand on the wheel moves the mouse by this many pixels without meaning to.
_TREMOR = 3
#: From blocks of 2^this cells outwards, nobody can aim well enough to arrive at a live cell.
_HOMING_SHIFT = 6
_HOMING_PIXELS = 10


class PointerZoom:
    """Holds one place under the pointer for as long as the pointer rests.

    Far out, a pixel is a vast and nearly empty square. Zooming in near live cells therefore
    takes one of them as that place.
    """

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._anchor: tuple[Place, Point] | None = None
        self._left_at: Camera | None = None

    def wheel(self, event: QWheelEvent) -> None:
        turn, camera = event.angleDelta(), self._canvas.camera
        is_trackpad = event.phase() != Qt.ScrollPhase.NoScrollPhase or (
            event.device().type() == QInputDevice.DeviceType.TouchPad
            and not event.pixelDelta().isNull()
        )
        if is_trackpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            slide = event.pixelDelta() if not event.pixelDelta().isNull() else turn
            self._canvas.navigator.steer(camera.panned(-slide.x(), -slide.y()))
        elif abs(turn.x()) > abs(turn.y()):
            self._canvas.navigator.steer(camera.panned(-(event.pixelDelta().x() or turn.x()), 0))
        elif turn.y():
            notched = turn.y() % _NOTCH == 0
            self._zoom(camera.stepped(turn.y() / _NOTCH), event.position(), glide=notched)

    def pinch(self, event: QEvent, cancel_drag: Callable[[], object]) -> bool:
        """Follow a pinch on a touchpad or a touch screen, and say whether the event was one."""
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() != Qt.NativeGestureType.ZoomNativeGesture:
                return False
            factor, position = 1 + event.value(), event.position()
        elif isinstance(event, QGestureEvent) and isinstance(
            pinch := event.gesture(Qt.GestureType.PinchGesture), QPinchGesture
        ):
            cancel_drag()  # On a touch screen, the first finger has begun to draw.
            # On macOS the centre is in the widget's coordinates; the hot spot is always global.
            middle = pinch.hotSpot() if pinch.hasHotSpot() else pinch.centerPoint()
            factor, position = pinch.scaleFactor(), self._canvas.mapFromGlobal(middle)
        else:
            return False
        camera = self._canvas.camera
        self._zoom(camera.zoomed(camera.zoom + math.log2(max(factor, 0.1))), position, glide=False)
        return True

    def _zoom(self, zoomed: Camera, position: QPointF, glide: bool) -> None:
        camera, point = self._canvas.camera, (position.x(), position.y())
        anchor = self._anchor
        if not anchor or camera != self._left_at or math.dist(anchor[1], point) > _TREMOR:
            anchor = self._anchor = camera.place_at(*point), point
            if zoomed.zoom > camera.zoom and (block := self._live_block_near(anchor[0])):
                self._canvas.session.read(
                    partial(_live_cell_in, block, self._canvas.z), partial(self._home, anchor)
                )
        self._left_at = zoomed.pinned(*anchor)
        self._canvas.navigator.steer(self._left_at, glide=glide)

    def _live_block_near(self, place: Place) -> Rect | None:
        picture = self._canvas.session.frame.picture
        if not picture or picture.viewport.shift < _HOMING_SHIFT:
            return None
        viewport, pixels = picture
        x, y = (coordinate >> viewport.shift for coordinate in self._canvas.shape.cell_at(place))
        reach = Rect(x - viewport.x, y - viewport.y, 1, 1)
        reach = reach.grown(round(_HOMING_PIXELS * self._canvas.camera.ratio))
        near = reach.intersection(Rect(0, 0, viewport.width, viewport.height))
        if not near:
            return None
        live = np.argwhere(pixels[near.y : near.bottom, near.x : near.right]).tolist()
        blocks = [(viewport.x + near.x + dx, viewport.y + near.y + dy) for dy, dx in live]
        if not blocks:
            return None
        column, row = min(blocks, key=lambda block: math.hypot(block[0] - x, block[1] - y))
        return viewport._replace(x=column, y=row, width=1, height=1).cells

    def _home(self, anchor: tuple[Place, Point], cell: XY | None) -> None:
        if cell and anchor is self._anchor and self._canvas.camera == self._left_at:
            self._anchor = self._canvas.shape.centre(*cell), anchor[1]
            self._left_at = self._canvas.camera.pinned(*self._anchor)
            self._canvas.navigator.steer(self._left_at, glide=True)


def _live_cell_in(block: Rect, z: int, document: Document) -> XY | None:
    live = document.cells.occupied(z).cropped(block)
    top_row = live.bounds and live.cropped(live.bounds._replace(height=1)).bounds
    return (top_row.x, top_row.y) if top_row else None
