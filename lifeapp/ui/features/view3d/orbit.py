"""The OpenGL widget, and its camera."""

import math
import re
import time

from OpenGL import GL
from pyqtgraph import Vector
from pyqtgraph.opengl import GLViewWidget
from PySide6.QtCore import QEasingCurve, QPointF, Qt, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QMatrix4x4, QMouseEvent, QVector3D, QWheelEvent

from lifeapp.render.mesh import MAX_FACES, MAX_SOFTWARE_FACES, Block, Mesh
from lifeapp.render.palette import Palette
from lifeapp.ui.features.view3d.cubes import Cubes

#: Degrees. The field of view is across the shorter side of the widget.
_FIELD, _ELEVATION, _AZIMUTH = 30, 27, -62
_DEGREES_PER_PIXEL = 0.5
_ZOOM_PER_NOTCH = 1.15
_LEAST_ZOOM, _MOST_ZOOM = 0.25, 200
_ZOOM_KEYS = {"]": 1, "[": -1}
_GLIDE_MS = 350
_SOFTWARE_RENDERER = re.compile(rb"llvmpipe|softpipe|swiftshader|software|basic render", re.I)


class OrbitView(GLViewWidget):  # type: ignore[misc]
    """Keeps the box of cells in view. The user's turn, zoom and pan are on top of that."""

    def __init__(self) -> None:
        super().__init__()
        self.cubes = Cubes()
        self.most_faces_in_play = MAX_SOFTWARE_FACES
        #: How long the last painting took.
        self.paint_seconds = 0.0
        self._extent: Block | None = None
        self._zoom = self._radius = 1.0
        #: Where a glide began: the camera's centre, and the radius that was in view.
        self._start = Vector(), 1.0
        self._glide = QVariantAnimation(self)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.setDuration(_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._approach)
        self.addItem(self.cubes)
        self.setCameraPosition(elevation=_ELEVATION, azimuth=_AZIMUTH)
        # In a native window of its own. Otherwise Qt would replace the main window with one for
        # OpenGL, and paint everything through OpenGL from then on.
        self.setAttribute(Qt.WidgetAttribute.WA_DontCreateNativeAncestors)
        self.setAttribute(Qt.WidgetAttribute.WA_NativeWindow)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Cubes")
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setToolTip("Drag to orbit, right-drag to pan, scroll to zoom, double-click to fit")

    def show_mesh(self, mesh: Mesh) -> None:
        self.cubes.show_mesh(mesh)
        old, new = self._extent, mesh.box
        self._extent = new
        if old is None or not old.grown(max(old.size) + max(new.size)).holds(new):
            self._glide.stop()
            self._approach(1)
        elif old != new:
            x, y, z = (
                before - after + (old_size - size) / 2
                for before, after, old_size, size in zip(
                    old.corner, new.corner, old.size, new.size, strict=True
                )
            )
            self.opts["center"] = self.opts["center"] + QVector3D(x, -y, z)
            self._start_glide()

    def set_palette(self, palette: Palette) -> None:
        self.setBackgroundColor(palette.background)
        self.cubes.set_palette(palette)

    def fit(self) -> None:
        self._radius, self._zoom = self._radius / self._zoom, 1.0
        self._start_glide()

    def projectionMatrix(self, region: object, viewport: tuple[int, ...]) -> QMatrix4x4:
        """pyqtgraph's own spreads the depth buffer too thinly for the sheet and the cubes."""
        aspect, distance = viewport[2] / max(viewport[3], 1), self.opts["distance"]
        matrix = QMatrix4x4()
        field = _widened(_FIELD, 1 / aspect)
        matrix.perspective(field, aspect, distance / 20, distance + 20 * self._radius)
        return matrix

    def initializeGL(self) -> None:
        super().initializeGL()
        if not _SOFTWARE_RENDERER.search(GL.glGetString(GL.GL_RENDERER)):
            self.most_faces_in_play = MAX_FACES

    def paintGL(self) -> None:
        started = time.perf_counter()
        self.opts["fov"] = _widened(_FIELD, self.width() / max(self.height(), 1))
        self.opts["distance"] = self._radius / self._zoom / math.sin(math.radians(_FIELD / 2))
        self.cubes.set_pixel_size(self.pixelSize(self.opts["center"]))
        super().paintGL()
        self.paint_seconds = time.perf_counter() - started

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved = event.position() - self.mousePos
        self.mousePos: QPointF = event.position()
        if event.buttons() == Qt.MouseButton.LeftButton:
            self.orbit(-moved.x() * _DEGREES_PER_PIXEL, moved.y() * _DEGREES_PER_PIXEL)
        elif event.buttons():
            self.pan(moved.x(), moved.y(), 0, relative="view")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom_by(event.angleDelta().y() / 120)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """pyqtgraph's own orbits with the arrows."""
        if notches := _ZOOM_KEYS.get(event.text()):
            self._zoom_by(notches)
        else:
            super().keyPressEvent(event)

    def _zoom_by(self, notches: float) -> None:
        self._zoom = min(max(self._zoom * _ZOOM_PER_NOTCH**notches, _LEAST_ZOOM), _MOST_ZOOM)
        self.update()

    def _start_glide(self) -> None:
        self._glide.stop()
        self._start = Vector(self.opts["center"]), self._radius
        self._glide.start()

    def _approach(self, share: float) -> None:
        if self._extent:
            centre, radius = self._start
            self._radius = radius + share * (math.hypot(*self._extent.size) / 2 - radius)
            self.setCameraPosition(pos=Vector(centre * (1 - share)))


def _widened(degrees: float, aspect: float) -> float:
    """The field of view along one side, given its ratio to the other."""
    return math.degrees(2 * math.atan(math.tan(math.radians(degrees / 2)) * max(aspect, 1)))
