"""A few words beside a place on the canvas, where they hide the least."""

from collections.abc import Sequence
from itertools import islice

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from lifeapp.core.cells import Cells
from lifeapp.core.rect import Rect
from lifeapp.render.camera import Box
from lifeapp.render.shape import covering
from lifeapp.ui.canvas.caption import paint_plate
from lifeapp.ui.canvas.placement import Obstacles, places_around
from lifeapp.ui.canvas.scene import translucent
from lifeapp.ui.canvas.widget import Canvas

_PADDING = QMarginsF(10, 5, 10, 5)
#: It keeps inside these, clear of the captions.
_MARGINS = QMarginsF(12, 66, 12, 66)
_CLEARANCE = QMarginsF(6, 6, 6, 6)
_GAPS = range(14, 200, 20)
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
_MOST_TRIED = 12
_NO_CELLS = Cells()


def paint_callout(
    painter: QPainter,
    canvas: Canvas,
    lines: Sequence[str],
    colour: str,
    focus: QRectF,
    taken: Sequence[QRectF] = (),
    ghost: Cells = _NO_CELLS,
) -> None:
    """A heading and perhaps lines under it, clear of what is taken and if possible of cells."""
    palette, plain, bold = canvas.scene.palette, painter.font(), QFont(painter.font())
    bold.setWeight(QFont.Weight.DemiBold)
    styles = [(lines[0], bold, colour), *((line, plain, palette.text) for line in lines[1:])]
    width = max(QFontMetricsF(font).horizontalAdvance(text) for text, font, _ in styles)
    pitch = QFontMetricsF(bold).height()
    size = QSizeF(width, pitch * len(lines)).grownBy(_PADDING)
    places = [_in_view(place, canvas) for place in places_around(focus, size, _SIDES, _GAPS)]
    free = filter(Obstacles(each + _CLEARANCE for each in (focus, *taken)).allow, places)
    tried = list(islice(free, _MOST_TRIED)) or places[:1]
    box = next((place for place in tried if not _hides_cells(place, canvas, ghost)), tried[0])
    paint_plate(painter, canvas.scene, box, translucent(colour, 0.55))
    for row, (text, font, ink) in enumerate(styles):
        painter.setFont(font)
        painter.setPen(QColor(ink))
        line = QRectF(box.x(), box.y() + _PADDING.top() + row * pitch, box.width(), pitch)
        painter.drawText(line, Qt.AlignmentFlag.AlignCenter, text)


def _in_view(place: QRectF, canvas: Canvas) -> QRectF:
    room = QRectF(canvas.rect()) - _MARGINS
    left = max(room.left(), min(place.left(), room.right() - place.width()))
    top = max(room.top(), min(place.top(), room.bottom() - place.height()))
    return QRectF(QPointF(left, top), place.size())


def _hides_cells(place: QRectF, canvas: Canvas, ghost: Cells) -> bool:
    camera, picture = canvas.navigator.shown, canvas.session.frame.picture
    corners = (place.topLeft(), place.bottomRight())
    (left, top), (right, bottom) = (camera.place_at(each.x(), each.y()) for each in corners)
    under = canvas.shape.cells_in(Box(left, top, right, bottom))
    if picture:
        shown = picture.viewport
        if seen := Rect(*covering(under, shown.shift)[:4]).intersection(Rect(*shown[:4])):
            x, y, width, height = seen.moved(-shown.x, -shown.y)
            if picture.pixels[y : y + height, x : x + width].any():
                return True
    return bool(ghost.cropped(under))
