"""The timeline under the canvas: the population plot and its few controls."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from lifeapp.document.timeline import Timeline
from lifeapp.ui.common.query import Query, Question
from lifeapp.ui.context import Context
from lifeapp.ui.features.timeline.gap_filling import GapFiller
from lifeapp.ui.style.layouts import STRETCH, column, row
from lifeapp.ui.style.widgets import button, label
from lifeapp.ui.tab import Tab

if TYPE_CHECKING:
    from lifeapp.ui.features.timeline.population_plot import PopulationPlot

_REPLOT_SECONDS = 0.1


class TimelinePanel(QWidget):
    def __init__(self, context: Context, buttons: dict[str, Callable[[], None]]) -> None:
        super().__init__()
        self._context = context
        self._plot: PopulationPlot | None = None
        self._fillers = context.tabs.each(GapFiller)
        self._queries = context.tabs.each(self._query_for)
        self._log_x = self._switch("Log time", "timeline/log-time")
        self._log_y = self._switch("Log population", "timeline/log-population")
        title = label("Population", "heading")
        controls = row(title, STRETCH, self._log_x, self._log_y, spacing=8)
        for text, run in buttons.items():
            controls.addWidget(command := button(text))
            command.clicked.connect(run)
        self._column = column(controls, on=self, margins=(14, 6, 14, 4), spacing=6)
        self.setMinimumHeight(120)
        context.tabs.follow(lambda tab: tab.session.frame_changed, self._show_present)
        context.theme.changed.connect(self._replot)
        context.tabs.follow(lambda tab: self._fillers[tab].filled, self._replot)

    def sizeHint(self) -> QSize:
        return QSize(600, 176)

    def showEvent(self, event: QShowEvent) -> None:
        if self._plot is None:
            # pyqtgraph takes a third of a second to import, which the start cannot spare.
            from lifeapp.ui.features.timeline.population_plot import PopulationPlot

            self._plot = PopulationPlot(self._context.theme)
            self._plot.scrubbed.connect(lambda goal: self._context.tab.session.go_to(goal))
            self._column.addWidget(self._plot, 1)
        self._replot()

    def _switch(self, text: str, key: str) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(self._context.settings.get(key, False))
        box.setAccessibleName(text)
        box.toggled.connect(lambda on: self._context.settings.set(key, on))
        box.toggled.connect(self._replot)
        return box

    def _query_for(self, tab: Tab) -> Query:
        query = Query(tab, partial(self._question, tab), _REPLOT_SECONDS, eager=True)
        query.answered.connect(self._show)
        return query

    def _question(self, tab: Tab) -> Question | None:
        if not (self._plot and self.isVisible() and tab is self._context.tab):
            return None
        frame = tab.session.frame
        moment = frame.timeline, frame.revision, frame.timeline.marks(), tab.session.playing
        return Question(tab, moment, lambda doc: (doc.timeline, doc.timeline.populations()))

    def _replot(self) -> None:
        self._queries.current.forget()

    def _show(self, answer: tuple[Timeline, list[tuple[int, int]]]) -> None:
        assert self._plot
        self._plot.show_timeline(*answer, self._log_x.isChecked(), self._log_y.isChecked())
        self._fillers.current.fill(self._plot.gaps)
        self._show_present()

    def _show_present(self) -> None:
        if self._plot and self.isVisible():
            self._plot.show_present(self._context.frame.generation)
