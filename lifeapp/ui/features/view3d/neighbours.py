"""The slices above and below the present one, as faint cells on the canvas."""

from PySide6.QtGui import QPainter

from lifeapp.core.cells import Cells, Layer
from lifeapp.render.palette import tint
from lifeapp.ui.canvas.ghost import Ghost
from lifeapp.ui.canvas.widget import Canvas, OverlayLayer
from lifeapp.ui.features.view3d.mesh_source import MeshSource

_OPACITY = 0.16


class Neighbours:
    """They are not shown during play, when snapshots lag behind the canvas."""

    def __init__(self, canvas: Canvas, source: MeshSource) -> None:
        self._canvas, self._source, self._ghost = canvas, source, Ghost(canvas)
        #: The revision and the slice that the ghost is for.
        self._shown: object = None
        for signal in (source.changed, canvas.view_changed, canvas.session.playing_changed):
            signal.connect(self._update)
        canvas.add_overlay(self, OverlayLayer.BACKGROUND)

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if not canvas.session.playing and self._shown == (canvas.session.frame.revision, canvas.z):
            self._ghost.paint(painter, tint(canvas.scene.palette.live, _OPACITY))

    def _update(self) -> None:
        snapshot, z = self._source.snapshot, self._canvas.z
        if snapshot and self._shown != (snapshot.revision, z) and not self._canvas.session.playing:
            below, present, above = (snapshot.cells.occupied(z + dz) for dz in (-1, 0, 1))
            self._shown = snapshot.revision, z
            self._ghost.show(Cells({Layer(z): (below | above) - present}))
            self._canvas.update()
