"""The labels and marks that are on the canvas, painted again for each exported frame."""

import math
from dataclasses import replace
from functools import partial

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QImage, QPainter

from lifeapp.core.progress import Progress
from lifeapp.engines.engine import Engine
from lifeapp.export.request import NATURAL_WIDTH, Marks
from lifeapp.render.camera import Camera
from lifeapp.ui.canvas.exported_marks import Exportable, MarkPainter
from lifeapp.ui.canvas.scene import Scene
from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.features.export.images import from_qt


def marks_on(canvas: Canvas) -> Marks | None:
    offered = (each.mark_painter() for _, each in canvas.overlays if isinstance(each, Exportable))
    painters = [each for each in offered if each]
    return partial(_layer, painters, canvas.scene, canvas.font()) if painters else None


def _layer(
    painters: list[MarkPainter],
    scene: Scene,
    font: QFont,
    camera: Camera,
    engine: Engine,
    progress: Progress,
) -> Image.Image:
    image = QImage(*camera.device_size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    scene = replace(scene, camera=_magnified(camera, scene.camera.zoom))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font)
        # Centres are matched, since the magnified camera's size is rounded.
        painter.translate(camera.width * camera.ratio / 2, camera.height * camera.ratio / 2)
        painter.scale(scene.camera.ratio, scene.camera.ratio)
        painter.translate(-scene.camera.width / 2, -scene.camera.height / 2)
        for paint in painters:
            painter.save()
            try:
                paint(painter, scene, engine, progress)
            finally:  # It may be cancelled.
                painter.restore()
    return from_qt(image)


def _magnified(camera: Camera, zoom_on_screen: float) -> Camera:
    """The same view in larger logical pixels. Cells keep the room for marks that they had."""
    closer = min(camera.zoom - zoom_on_screen, math.log2(camera.width / NATURAL_WIDTH))
    factor = 2 ** max(0, closer)
    return replace(
        camera,
        zoom=min(camera.zoom, max(camera.zoom - closer, zoom_on_screen)),
        width=round(camera.width / factor),
        height=max(1, round(camera.height / factor)),
        ratio=camera.ratio * factor,
    )
