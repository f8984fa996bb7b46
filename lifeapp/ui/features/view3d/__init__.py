"""Three dimensions: a view of the cubes beside the canvas, which edits one slice at a time."""

from dataclasses import replace
from functools import partial

from lifeapp.ui.context import Context
from lifeapp.ui.features.view3d.neighbours import Neighbours
from lifeapp.ui.features.view3d.panel import CubesPanel
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    content = CubesPanel(context)
    panel = context.window.add_panel("3D View", content)
    panel.returns = True
    context.tabs.each(lambda tab: Neighbours(tab.canvas, content.sources[tab]))
    had_depth = False

    def has_depth() -> bool:
        return context.frame.rule.grid.has_depth

    def follow_world() -> None:
        nonlocal had_depth
        if had_depth != has_depth():
            had_depth = has_depth()
            panel.set_open(had_depth)

    def slice_row(name: str, dz: int, key: str, icon: str) -> Action:
        def go() -> None:
            canvas, choice = context.tab.canvas, content.choices.current
            choice.go_to(canvas.z + dz)
            if panel.isHidden():
                canvas.flash(choice.title)

        row = partial(Action, menu="View/Move the View", group=15, enabled=has_depth, repeats=True)
        return row(f"slice-{name.lower()}", f"Slice {name}", go, keys=(key,), icon=icon)

    context.tabs.follow(lambda tab: tab.session.frame_changed, follow_world)
    # The next window begins flat, and must not restore the panel.
    context.window.closing.connect(panel.hide)
    return [
        slice_row("Up", 1, ".", "ph.caret-up"),
        slice_row("Down", -1, ",", "ph.caret-down"),
        replace(panel.action("ph.cube", "3"), enabled=has_depth, bar=None),
    ]
