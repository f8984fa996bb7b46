"""What a feature is given: the application's parts, and through `tabs` those of each tab."""

from dataclasses import dataclass

from lifeapp.document.frame import Frame
from lifeapp.ui.jobs import Tasks
from lifeapp.ui.settings import Settings
from lifeapp.ui.shell.actions import Actions
from lifeapp.ui.shell.workspace import Workspace
from lifeapp.ui.style.theme import Theme
from lifeapp.ui.tab import Tab
from lifeapp.ui.tabs import Tabs


@dataclass(frozen=True)
class Context:
    #: Takes panels and widgets, and is the parent of dialogs.
    window: Workspace
    tabs: Tabs
    settings: Settings
    #: For work that belongs to no tab.
    tasks: Tasks
    theme: Theme
    actions: Actions

    @property
    def tab(self) -> Tab:
        """The current one."""
        return self.tabs.current

    @property
    def frame(self) -> Frame:
        return self.tab.session.frame

    @property
    def busy(self) -> bool:
        """Whether anything runs that Esc would stop."""
        session = self.tab.session
        is_moving = session.playing or self.frame.progress is not None
        return is_moving or bool(session.slow_work or self.tasks.shown or self.tab.tasks.shown)
