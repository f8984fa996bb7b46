"""The slider that chooses which slice the canvas shows."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSlider, QToolButton

from lifeapp.core.words import counted
from lifeapp.render.mesh import MAX_SIDE, extent
from lifeapp.ui.context import Context
from lifeapp.ui.features.view3d.mesh_source import MeshSource
from lifeapp.ui.features.view3d.slice_choice import SliceChoice
from lifeapp.ui.style.layouts import row
from lifeapp.ui.style.widgets import label
from lifeapp.ui.tabs import PerTab

#: In endless space, the slider reaches this far past the cells.
_MARGIN = 4
#: Pixels, without and with the count of cells.
_LEAST_WIDTH, _FULL_WIDTH = 220, 360


class SliceControl(QFrame):
    def __init__(
        self, context: Context, sources: PerTab[MeshSource], choices: PerTab[SliceChoice]
    ) -> None:
        super().__init__()
        self._context, self._sources, self._choices = context, sources, choices
        self.setObjectName("transport-bar")  # It continues the bar under the canvas.
        self.setMinimumWidth(_LEAST_WIDTH)
        self._first = 0
        self._shown: object = None
        self._name, self._count = label(), label(role="muted")
        for text, widest in ((self._name, "Slice −000 "), (self._count, "00,000 cells")):
            text.setMinimumWidth(self.fontMetrics().horizontalAdvance(widest))
        self._count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._slider = QSlider(Qt.Orientation.Horizontal)
        self._slider.setAccessibleName("Slice")
        self._slider.setPageStep(1)
        self._slider.valueChanged.connect(lambda value: choices.current.go_to(self._first + value))
        self._row = row(self._name, self._slider, self._count, on=self, margins=(12, 7, 12, 7))
        context.tabs.follow(lambda tab: sources[tab].changed, self._show)
        context.tabs.follow(lambda tab: tab.canvas.view_changed, self._show)

    def add_buttons(self, lower: str, higher: str) -> None:
        """For two actions, one on each side of the slider."""
        for position, action_id in ((1, lower), (3, higher)):
            button = QToolButton()
            button.setDefaultAction(self._context.actions[action_id])
            button.setAutoRepeat(True)
            self._row.insertWidget(position, button)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._count.setVisible(self.width() >= _FULL_WIDTH)

    def _show(self) -> None:
        snapshot, z = self._sources.current.snapshot, self._context.tab.canvas.z
        if not snapshot or self._shown == (snapshot.revision, z):
            return
        self._shown = snapshot.revision, z
        count = snapshot.cells.occupied(z).population
        self._name.setText(self._choices.current.title)
        self._count.setText(counted(count, "cell"))
        if self._slider.isSliderDown():
            return
        if not (slices := snapshot.rule.slices):
            used = extent(snapshot.cells)
            low, high = (used.slices[0], used.slices[-1]) if used else (0, 0)
            low, high = min(low - _MARGIN, z), max(high + _MARGIN, z)
            slices = range(max(low, z - MAX_SIDE), min(high, z + MAX_SIDE) + 1)
        with QSignalBlocker(self._slider):
            self._first = slices.start
            self._slider.setMaximum(len(slices) - 1)
            self._slider.setValue(min(max(z - self._first, 0), len(slices)))
