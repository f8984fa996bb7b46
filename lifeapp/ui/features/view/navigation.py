"""Where the canvas looks, and how the window looks."""

from functools import partial

from PySide6.QtCore import Qt

from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.context import Context
from lifeapp.ui.features.view.go_to_cell import ask_for_cell
from lifeapp.ui.features.view.offscreen_markers import OffscreenMarkers
from lifeapp.ui.shell.actions import DIRECTIONS, Action
from lifeapp.ui.style.theme import CHOICES


def install(context: Context) -> list[Action]:
    return [*_camera(context), _grid(context), *_appearance(context)]


def _camera(context: Context) -> list[Action]:
    call = context.tabs.each(lambda tab: tab.canvas).call
    context.tabs.each(lambda tab: tab.canvas.add_overlay(OffscreenMarkers()))
    row = partial(Action, menu="View", group=10, bar="end")
    move = partial(Action, menu="View/Move the View", group=10)
    return [
        row(
            "zoom-out",
            "Zoom Out",
            call(Canvas.zoom_out),
            keys=("[", "Ctrl+-"),
            icon="ph.magnifying-glass-minus",
            repeats=True,
        ),
        row(
            "zoom-in",
            "Zoom In",
            call(Canvas.zoom_in),
            keys=("]", "Ctrl++", "Ctrl+="),
            icon="ph.magnifying-glass-plus",
            repeats=True,
        ),
        row("fit", "Fit Pattern", call(Canvas.fit), keys=("F",), icon="fit"),
        row(
            "keep-fitting",
            "Keep Fitting",
            call(Canvas.toggle_keep_fitting),
            keys=("T",),
            bar=None,
            checked=lambda: context.tab.canvas.navigator.keep_fitting,
        ),
        move("origin", "Go to Origin", call(Canvas.go_to_origin), keys=("M",)),
        move("go-to-cell", "Go to Cell…", partial(ask_for_cell, context), keys=("Ctrl+Shift+M",)),
        *(
            move(
                f"pan-{key.lower()}",
                f"Pan {key}",
                call(Canvas.pan, dx, dy),
                group=11,
                keys=(key,),
                repeats=True,
            )
            for key, (dx, dy) in DIRECTIONS.items()
        ),
    ]


def _grid(context: Context) -> Action:
    def visible() -> bool:
        return context.settings.get("view/grid", True)

    def toggle() -> None:
        context.settings.set("view/grid", not visible())
        for tab in context.tabs.all:
            tab.canvas.set_grid_visible(visible())

    context.tabs.each(lambda tab: tab.canvas.set_grid_visible(visible()))
    return Action("grid", "Grid", toggle, "View", 20, ("L",), checked=visible)


def _appearance(context: Context) -> list[Action]:
    window, theme = context.window, context.theme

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
        *map(theme_row, CHOICES),
        Action(
            "full-screen",
            "Full Screen",
            lambda: window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen),
            menu="View",
            group=90,
            checked=window.isFullScreen,
        ),
        Action(
            "next-control",
            "Focus the Controls",
            window.focusNextChild,
            menu="Edit/Without a Mouse",
            group=90,
            keys=("F6", "Ctrl+J"),
        ),
    ]
