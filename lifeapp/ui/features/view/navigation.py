"""Zooming, fitting and panning."""

from functools import partial

from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.context import Context
from lifeapp.ui.features.view.go_to_cell import ask_for_cell
from lifeapp.ui.features.view.offscreen_markers import OffscreenMarkers
from lifeapp.ui.shell.actions import DIRECTIONS, Action


def install(context: Context) -> list[Action]:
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
