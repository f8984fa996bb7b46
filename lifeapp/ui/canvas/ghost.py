"""Cells that are shown over the world without being part of it."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QPainter

from lifeapp.core.cells import Cells
from lifeapp.core.raster import Viewport, rasterise
from lifeapp.document.frame import Picture
from lifeapp.render.palette import Colours
from lifeapp.render.shape import XY, covering
from lifeapp.ui.canvas.scene import Scene
from lifeapp.ui.canvas.widget import Canvas

#: More tiles than this are rasterised on the document's thread.
_QUICK_TILES = 100
_NO_CELLS = Cells()


class Ghost:
    """Keeps its raster for as long as it will do, so that dragging costs the same at any size."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._cells, self._offset = _NO_CELLS, (0, 0)
        #: The last raster, and the cells that it is of.
        self._picture: Picture | None = None
        self._pictured = _NO_CELLS
        self._waiting = False
        canvas.view_changed.connect(self._update)

    def show(self, cells: Cells = _NO_CELLS, offset: XY = (0, 0)) -> None:
        """Prepare to paint those cells, moved by the offset."""
        self._cells, self._offset = cells, offset
        self._update()

    def paint(self, painter: QPainter, colours: Colours, offset: XY | None = None) -> None:
        if self._picture and self._pictured is self._cells:
            self._scene(offset or self._offset).overlay(painter, self._picture, colours)

    def _scene(self, offset: XY) -> Scene:
        scene = self._canvas.scene
        (x0, y0), (x1, y1) = scene.shape.centre(0, 0), scene.shape.centre(*offset)
        camera = scene.camera.centred((scene.camera.x + x0 - x1, scene.camera.y + y0 - y1))
        return replace(scene, camera=camera)

    def _update(self) -> None:
        if not (bounds := self._cells.bounds):
            return
        scene, z = self._scene(self._offset), self._canvas.z
        view = scene.shape.cells_in(scene.camera.box)
        if not (needed := bounds.intersection(view)):
            return
        kept = self._picture.viewport if self._picture and self._pictured is self._cells else None
        covered = kept and kept.cells.covers(needed)
        if not kept or (kept.shift, kept.z) != (scene.camera.shift, z) or not covered:
            ample = bounds.intersection(view.grown(max(view.width, view.height) // 4)) or needed
            self._rasterise(self._cells, covering(ample, scene.camera.shift, z))

    def _rasterise(self, cells: Cells, viewport: Viewport) -> None:
        if cells.tile_count <= _QUICK_TILES:
            self._pictured, self._picture = cells, Picture(viewport, rasterise(cells, viewport))
        elif not self._waiting:
            self._waiting = True
            self._canvas.session.read(
                lambda _: Picture(viewport, rasterise(cells, viewport)),
                partial(self._keep, cells),
                failed=partial(self._keep, cells, Picture(viewport, rasterise(Cells(), viewport))),
            )

    def _keep(self, cells: Cells, picture: Picture) -> None:
        self._pictured, self._picture, self._waiting = cells, picture, False
        self._update()
        self._canvas.update()
