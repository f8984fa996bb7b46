"""The main window, which only assembles parts."""

from importlib import import_module

from PySide6.QtGui import QCloseEvent

from lifeapp.document.document import Document
from lifeapp.ui.context import Context
from lifeapp.ui.features import FEATURES
from lifeapp.ui.jobs import Tasks
from lifeapp.ui.settings import Settings
from lifeapp.ui.shell.actions import Actions
from lifeapp.ui.shell.focus import FocusKeeper
from lifeapp.ui.shell.keymap import Keymap
from lifeapp.ui.shell.panes import Panes
from lifeapp.ui.shell.workspace import Workspace
from lifeapp.ui.style.theme import Theme
from lifeapp.ui.tab import Tab
from lifeapp.ui.tabs import Tabs


class MainWindow(Workspace):
    def __init__(self) -> None:
        super().__init__()
        self._closed = False
        tab = Tab(Document(interactive=True), self)
        try:
            self._assemble(tab)
        except BaseException:
            tab.close()  # Its thread would keep the process alive with no window.
            raise

    def _assemble(self, tab: Tab) -> None:
        settings, tabs, tasks = Settings(), Tabs(tab, self), Tasks(self)
        theme = Theme(settings, self)
        panes = Panes(tabs)
        actions = Actions(self, panes.focus_canvas, theme, Keymap(settings))
        self.context = Context(self, tabs, settings, tasks, theme, actions)
        features = (import_module(f"lifeapp.ui.features.{name}") for name in FEATURES)
        actions.add([row for feature in features for row in feature.install(self.context)])
        self._lay_out(panes, actions)
        self._restore_layout(settings)
        tabs.each(self._connect)
        tabs.changed.connect(actions.refresh)
        tasks.changed.connect(actions.refresh)
        tasks.failed.connect(lambda reason: tabs.current.notices.show_failure(reason))
        FocusKeeper(self, panes.focus_canvas)
        panes.focus_canvas()

    def _connect(self, tab: Tab) -> None:
        for signal in (
            *(tab.session.frame_changed, tab.session.playing_changed, tab.tasks.changed),
            *(tab.selection.changed, tab.selection.aim_changed),
            *(tab.tools.tool_changed, tab.tools.dragging_changed),
            *(tab.canvas.navigator.keep_fitting_changed, tab.session.slow_work_changed),
        ):
            signal.connect(self.context.actions.refresh)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._closed or all(guard() for guard in self.close_guards))
        if event.isAccepted():
            self.shut_down()

    def shut_down(self) -> None:
        """End all work, without asking the guards."""
        if not self._closed:
            self._closed = True
            self.closing.emit()
            self._save_layout(self.context.settings)
            self.context.settings.save()
            self.context.tasks.close()
            for tab in self.context.tabs.all:
                tab.close(wait=False)
