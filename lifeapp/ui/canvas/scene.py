"""Painting in terms of cells, for the canvas and for whatever is laid over it."""

import math
import threading
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.document.frame import Picture
from lifeapp.render.camera import Camera
from lifeapp.render.icons import paint_icons
from lifeapp.render.palette import Colours, Palette
from lifeapp.render.shape import CellShape, GridLines, Painting

#: An outline is cut off this many pixels outside the screen.
_OVERHANG = 8
_OPAQUE = 0xFF000000
_ROWS_AT_ONCE = 16


class _Buffer(threading.local):
    """Fresh memory for every paint would take as long as the painting."""

    colours: Colours = np.empty(0, np.uint32)


_buffer = _Buffer()


@dataclass(frozen=True)
class Scene:
    """The view at this instant, which during a glide is not yet that of `Canvas.camera`."""

    camera: Camera
    shape: CellShape
    palette: Palette
    lines: GridLines | None

    @property
    def view(self) -> QRectF:
        return QRectF(0, 0, self.camera.width, self.camera.height)

    def point_of(self, x: int, y: int) -> QPointF:
        """The middle of a cell."""
        return QPointF(*self.camera.point_of(self.shape.centre(x, y)))

    def box_of(self, rect: Rect) -> QRectF:
        """The box round those cells on the screen, which may reach outside the view."""
        left, top, right, bottom = self.shape.box(rect)
        corners = self.camera.point_of((left, top)), self.camera.point_of((right, bottom))
        return QRectF(*(QPointF(*corner) for corner in corners))

    def polygon(self, rect: Rect) -> QPolygonF:
        """The outline of those cells, as far as they are in view."""
        seen = self.shape.cells_in(self.camera.box).grown(math.ceil(_OVERHANG * self.camera.span))
        part = seen.intersection(rect)
        corners = self.shape.trace(self.camera, part) if part else []
        return QPolygonF([QPointF(*corner) for corner in corners])

    def outline(
        self, painter: QPainter, rect: Rect, colour: str, *, width: float = 1.5, fill: float = 0
    ) -> None:
        """Draw around those cells, and tint them with an opacity of `fill`."""
        polygon = self.polygon(rect)
        painter.setPen(QPen(QColor(colour), width))
        painter.setBrush(translucent(colour, fill))
        painter.drawPolygon(polygon)

    def fill(self, painter: QPainter, picture: Picture, colours: Colours) -> None:
        """Cover the whole screen with a raster in opaque colours."""
        self._draw(painter, Rect(0, 0, *self.camera.device_size), picture, colours)

    def fill_with_icons(self, painter: QPainter, picture: Picture, rule: Rule) -> None:
        painting = paint_icons(self.camera, picture, rule, self.palette, self.lines)
        self._put(painter, QPointF(), painting)

    def overlay(self, painter: QPainter, picture: Picture, colours: Colours) -> None:
        """Lay a raster over the screen, in colours such as `palette.tint` gives."""
        box = self.shape.box(picture.viewport.cells)
        corners = (*self.camera.point_of(box[:2]), *self.camera.point_of(box[2:]))
        reach = Rect.spanning(*(math.floor(edge * self.camera.ratio) for edge in corners))
        if area := reach.intersection(Rect(0, 0, *self.camera.device_size)):
            self._draw(painter, area, picture, colours)

    def _draw(self, painter: QPainter, area: Rect, picture: Picture, colours: Colours) -> None:
        painting = self.shape.paint(self.camera, area, *picture, colours, self.lines)
        self._put(painter, QPointF(area.x, area.y), painting)

    def _put(self, painter: QPainter, corner: QPointF, painting: Painting) -> None:
        """The corner is in device pixels."""
        indices, table = painting
        opaque, formats = table.min() >= _OPAQUE, QImage.Format
        if indices.itemsize == 1:
            image = _image(indices, formats.Format_Indexed8)
            image.setColorTable(table.tolist())
        else:
            image = _image(
                _looked_up(table, indices),
                formats.Format_RGB32 if opaque else formats.Format_ARGB32,
            )
        # Converting first is three times as fast as letting the painter do it line by line.
        image = image.convertToFormat(
            formats.Format_RGB32 if opaque else formats.Format_ARGB32_Premultiplied
        )
        image.setDevicePixelRatio(self.camera.ratio)
        painter.drawImage(corner / self.camera.ratio, image)


def _looked_up(table: Colours, indices: NDArray[np.unsignedinteger]) -> Colours:
    """The result is valid until this thread's next call."""
    if _buffer.colours.size < indices.size:
        _buffer.colours = np.empty(indices.size, np.uint32)
    colours = _buffer.colours[: indices.size].reshape(indices.shape)
    # A few rows at a time is three times as fast, as numpy first copies the indices.
    for first in range(0, len(indices), _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        table.take(indices[rows], out=colours[rows], mode="clip")
    return colours


def _image(pixels: NDArray[np.unsignedinteger], layout: QImage.Format) -> QImage:
    """It shares the array's memory, and keeps it alive."""
    height, width = pixels.shape
    return QImage(pixels.data, width, height, pixels.strides[0], layout)


def arrowhead(shaft: QLineF, length: float, degrees: float) -> QPolygonF:
    """A barb, the shaft's end and the other barb. Each barb is at that angle to the shaft."""
    left, right = (
        QLineF.fromPolar(length, shaft.angle() + turn).p2() for turn in (degrees, -degrees)
    )
    return QPolygonF([shaft.p2() - left, shaft.p2(), shaft.p2() - right])


def translucent(colour: str, opacity: float) -> QColor:
    faded = QColor(colour)
    faded.setAlphaF(opacity)
    return faded
