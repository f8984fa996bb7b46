"""A list of the searches, over the chosen one's page, over the progress of the one that runs."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QComboBox, QProgressBar, QStackedWidget, QWidget

from lifeapp.ui.context import Context
from lifeapp.ui.features.search.pages import PAGES, SearchPage
from lifeapp.ui.features.search.runner import SearchRunner
from lifeapp.ui.style.deferred import Deferred
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.widgets import button, label

_STEPS = 1000


class SearchDock(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self.runner = context, SearchRunner(context, self)
        self._chooser, pages = QComboBox(), QStackedWidget()
        self._chooser.setAccessibleName("Kind of search")
        for page in PAGES:
            self._chooser.addItem(page.title)
            pages.addWidget(Deferred(partial(self._make, page), QSize()))
        self._chooser.currentIndexChanged.connect(pages.setCurrentIndex)
        self._footer, self._bar = QWidget(), QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Search progress")
        self._clock, stop = label(role="muted"), button("Stop")
        stop.setObjectName("Stop searching")
        context.actions.keep_tooltip(stop, "Stop searching", "stop-search")
        stop.clicked.connect(self.runner.stop)
        row((self._bar, 1), self._clock, stop, on=self._footer, spacing=10)
        column(self._chooser, (pages, 1), self._footer, on=self, margins=(12,) * 4, spacing=10)
        self.runner.changed.connect(self._show_progress)
        self.runner.ticked.connect(self._show_progress)
        self._show_progress()

    def choose(self, index: int) -> None:
        self._chooser.setCurrentIndex(index)

    def _make(self, page: SearchPage) -> QWidget:
        module = import_module(f"{__package__}.{page.module}")
        widget: QWidget = module.make_page(self._context, self.runner)
        return widget

    def _show_progress(self) -> None:
        self._footer.setVisible(self.runner.is_running)
        # Without a range, the bar shows only that something is going on.
        self._bar.setRange(0, _STEPS if self.runner.fraction else 0)
        self._bar.setValue(round(self.runner.fraction * _STEPS))
        minutes, seconds = divmod(int(self.runner.elapsed), 60)
        self._clock.setText(f"{minutes}:{seconds:02}")
