"""Icons from the Phosphor font that the qtawesome package carries.

Importing qtawesome itself would load all of Qt's classes and twelve fonts: a third of start-up.
"""

import json
from functools import cache
from importlib.util import find_spec
from itertools import product
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QIcon,
    QPainter,
    QPainterPath,
    QPixmap,
    QRawFont,
    QTransform,
)

#: In menus and fields, and on bars.
SIDES = (16, 20)
#: The size at which outlines are taken from the font.
_EM = 256


@cache
def icon(
    name: str, normal: str, checked: str, disabled: str, sides: tuple[int, ...] = SIDES
) -> QIcon:
    """A name such as "ph.play", or our own "fit", and its colour in each state."""
    outline, made = _framed_glider() if name == "fit" else _outline(name), QIcon()
    density = max(screen.devicePixelRatio() for screen in QGuiApplication.screens())
    for side in (round(side * density) for side in sides):
        made.addPixmap(_filled(outline, side, normal))
        made.addPixmap(_filled(outline, side, checked), state=QIcon.State.On)
        made.addPixmap(_filled(outline, side, disabled), QIcon.Mode.Disabled)
    return made


@cache
def _phosphor() -> tuple[QRawFont, dict[str, str]]:
    package = find_spec("qtawesome")
    assert package and package.origin
    fonts = Path(package.origin).with_name("fonts")
    font = QRawFont(str(next(fonts.glob("phosphor*.ttf"))), _EM)
    return font, json.loads(next(fonts.glob("phosphor*.json")).read_bytes())


def _outline(name: str) -> QPainterPath:
    """Within the unit square."""
    font, codes = _phosphor()
    (glyph,) = font.glyphIndexesForString(chr(int(codes[name.removeprefix("ph.")], 16)))
    middle = (font.ascent() - font.descent()) / 2
    return QTransform.fromScale(1 / _EM, 1 / _EM).map(
        font.pathForGlyph(glyph).translated(0, _EM / 2 + middle)
    )


def _framed_glider() -> QPainterPath:
    """Bare corners would mean full screen. It is drawn on the pixels of a bar's icon."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for edge, arm in product((1, 17.75), (1, 15)):
        path.addRect(arm, edge, 4, 1.25)
        path.addRect(edge, arm, 1.25, 4)
    for x, y in (1, 0), (2, 1), (0, 2), (1, 2), (2, 2):
        path.addRect(5 + 3.5 * x, 5 + 3.5 * y, 3, 3)
    return QTransform.fromScale(1 / SIDES[-1], 1 / SIDES[-1]).map(path)


def _filled(outline: QPainterPath, side: int, colour: str) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(QColor("transparent"))
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(side, side)
        painter.fillPath(outline, QColor(colour))
    return pixmap
