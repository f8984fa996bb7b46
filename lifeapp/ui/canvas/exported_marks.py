"""How an overlay puts its marks on exported pictures too."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from PySide6.QtGui import QPainter

from lifeapp.core.progress import Progress
from lifeapp.engines.engine import Engine
from lifeapp.ui.canvas.scene import Scene

#: Paints the marks for the engine's generation. It runs on a worker, so it touches no widget.
MarkPainter = Callable[[QPainter, Scene, Engine, Progress], None]


@runtime_checkable
class Exportable(Protocol):
    def mark_painter(self) -> MarkPainter | None:
        """None while the overlay shows nothing."""
