"""The grid lines, the theme and full screen."""

from functools import partial

from PySide6.QtCore import Qt

from lifeapp.ui.common.tab_setting import TabSetting
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.theme import CHOICES


def install(context: Context) -> list[Action]:
    window, theme = context.window, context.theme
    grid = TabSetting(context, "view/grid", True, lambda tab, on: tab.canvas.set_grid_visible(on))

    def theme_row(choice: str) -> Action:
        return Action(
            f"theme-{choice}",
            choice.capitalize(),
            partial(theme.choose, choice),
            menu="View/Theme",
            group=90,
            checked=lambda: theme.choice == choice,
        )

    def recolour() -> None:
        for tab in context.tabs.all:
            tab.canvas.set_palette(theme.palette)

    context.tabs.each(lambda tab: tab.canvas.set_palette(theme.palette))
    theme.changed.connect(recolour)
    return [
        Action("grid", "Grid", grid.toggle, "View", 20, ("L",), checked=grid.is_on),
        *map(theme_row, CHOICES),
        Action(
            "full-screen",
            "Full Screen",
            lambda: window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen),
            menu="View",
            group=90,
            checked=window.isFullScreen,
        ),
    ]
