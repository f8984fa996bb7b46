"""The population through time, which is also the control for moving through it."""

from itertools import pairwise

import numpy as np
import pyqtgraph
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip

from lifeapp.core.numbers import readable
from lifeapp.document.timeline import Mark, Timeline
from lifeapp.render.scale import Scale
from lifeapp.ui.canvas.scene import translucent
from lifeapp.ui.style.theme import Theme
from lifeapp.ui.style.widgets import plain_tooltip

#: The axis of a young timeline already reaches this far, so there is room to scrub ahead.
_SHORTEST = 100
#: Points are reduced to the lowest and highest in each of this many columns.
_COLUMNS = 800
#: Samples that are further apart than this share of the width have a gap between them.
_WIDEST_JOINED = 1 / 200
#: Pixels within which the pointer snaps to a mark.
_SNAP = 6
_MARK_HEIGHT = 1.08
_HINT = "Play, or drag along here, to plot the population"
_SYMBOLS = {"edit": "o", "rule": "d", "bookmark": "t", "contact": "star", "settled": "s"}


class PopulationPlot(pyqtgraph.PlotWidget):  # type: ignore[misc]
    """Both axes run from 0 to 1 and a Scale labels them, as the numbers may not fit a float."""

    #: With the generation that the user points to.
    scrubbed = Signal(object)

    def __init__(self, theme: Theme) -> None:
        super().__init__(enableMenu=False)
        self._theme = theme
        self._time = Scale(0, _SHORTEST)
        self._marks: list[Mark] = []
        self._curve = pyqtgraph.PlotCurveItem(antialias=True)
        self._gap_lines = pyqtgraph.PlotCurveItem()
        #: The generations on either side of each stretch that has no samples.
        self.gaps: list[tuple[int, int]] = []
        self._symbols = pyqtgraph.ScatterPlotItem(size=10, pen=None)
        self._present = pyqtgraph.InfiniteLine()
        #: A curve through one point would not show.
        self._only_point = pyqtgraph.ScatterPlotItem(size=8, pen=None)
        self._hint = pyqtgraph.TextItem(_HINT, anchor=(0.5, 0.5))
        self._hint.setPos(0.5, 0.5)
        lines = self._gap_lines, self._curve, self._present
        for item in (*lines, self._symbols, self._only_point, self._hint):
            self.addItem(item)
        self.hideButtons()
        self.setRange(xRange=(-0.01, 1.04), yRange=(-0.02, _MARK_HEIGHT + 0.08), padding=0)
        self.setAccessibleName("Population plot")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setAcceptDrops(False)  # A file that is dropped here is for the window.
        self.setStyleSheet("border: none; padding: 0")

    def show_timeline(
        self, timeline: Timeline, populations: list[tuple[int, int]], log_x: bool, log_y: bool
    ) -> None:
        self._marks = timeline.marks()
        end = max(timeline.end, timeline.start + _SHORTEST, *(m.generation for m in self._marks))
        self._time = Scale.reaching(timeline.start, end, log_x)
        size = Scale.reaching(0, max(10, *(count for _, count in populations)), log_y)
        xs = np.array([self._time.position(generation) for generation, _ in populations])
        ys = np.array([size.position(count) for _, count in populations])
        skips = [later[0] - earlier[0] > 1 for earlier, later in pairwise(populations)]
        gaps = np.flatnonzero((np.diff(xs) > _WIDEST_JOINED) & np.array(skips, bool))
        self.gaps = [(populations[index][0], populations[index + 1][0]) for index in gaps]
        ends = np.stack([gaps, gaps + 1], axis=1).ravel()
        self._gap_lines.setData(xs[ends], ys[ends], connect="pairs")
        gap_middles = (xs[gaps] + xs[gaps + 1]) / 2
        if len(xs) > 2 * _COLUMNS:
            _, firsts = np.unique((xs * _COLUMNS).astype(int), return_index=True)
            extremes = [reduce.reduceat(ys, firsts) for reduce in (np.minimum, np.maximum)]
            xs, ys = np.repeat(xs[firsts], 2), np.stack(extremes, axis=1).ravel()
        joined = np.ones(len(xs), bool)
        joined[np.searchsorted(xs, gap_middles) - 1] = False
        self._curve.setData(xs, ys, connect=joined)
        self._only_point.setData(xs[:1], ys[:1])
        for item in self._only_point, self._hint:
            item.setVisible(len(xs) == 1)
        self._symbols.setData(
            [self._time.position(mark.generation) for mark in self._marks],
            [_MARK_HEIGHT] * len(self._marks),
            symbol=[_SYMBOLS[mark.kind] for mark in self._marks] or None,
        )
        self.getAxis("bottom").setTicks([self._time.ticks()])
        self.getAxis("left").setTicks([size.ticks(most=3)])
        self._colour()

    def show_present(self, generation: int) -> None:
        nearest = min(max(generation, self._time.start), self._time.start + self._time.length)
        self._present.setValue(self._time.position(nearest))

    def x_of(self, generation: int) -> int:
        """In the pixels of the viewport."""
        place = QPointF(self._time.position(generation), 0)
        return round(float(self.getViewBox().mapViewToScene(place).x()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        generation = self._generation_at(event.position())
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.scrubbed.emit(generation)
        events = [mark.text for mark in self._marks if mark.generation == generation]
        events += ["Not sampled" for start, end in self.gaps if start < generation < end]
        text = "\n".join([f"Generation {readable(generation)}", *events])
        QToolTip.showText(event.globalPosition().toPoint(), plain_tooltip(text), self)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _generation_at(self, point: QPointF) -> int:
        place = self.getViewBox().mapSceneToView(point)
        if place.y() > 1:
            distances = {abs(self.x_of(m.generation) - point.x()): m for m in self._marks}
            if distances and min(distances) <= _SNAP:
                return distances[min(distances)].generation
        return self._time.value(place.x())

    def _colour(self) -> None:
        colours = self._theme.colours
        self.setBackground(colours.surface)
        self._curve.setPen(colours.accent)
        self._gap_lines.setPen(colours.disabled, style=Qt.PenStyle.DotLine)
        self._curve.setFillLevel(0)
        self._curve.setBrush(translucent(colours.accent, 0.16))
        self._only_point.setBrush(colours.accent)
        self._hint.setColor(colours.muted)
        self._present.setPen(colours.text)
        self._symbols.setBrush(self._theme.palette.warning)
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(colours.line)
            self.getAxis(side).setTextPen(colours.muted)
