"""Exact work on the selection: shrinking it to its cells, and moving it by an offset."""

from functools import partial

from lifeapp.core.errors import LifeError
from lifeapp.core.numbers import signed
from lifeapp.document import edits
from lifeapp.ui.common.number_form import ask_for_numbers
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    def shrink() -> None:
        selection = context.tab.selection
        selection.submit(selection.editor.shrink, "Shrink to Fit")

    row = partial(Action, enabled=lambda: context.tab.selection.area is not None)
    return [
        row("shrink", "Shrink to Fit", shrink, "Edit/Selection", 15, ("Ctrl+Shift+A",)),
        row("move-by", "Move By…", partial(_move_by, context), "Edit/Transform", 16, ("Shift+M",)),
    ]


def _move_by(context: Context) -> None:
    selection, grid = context.tab.selection, context.frame.rule.grid
    if not (area := selection.area):
        return

    def explain(dx: int, dy: int) -> str:
        if grid.snap(dx, dy) != (dx, dy):
            raise LifeError("Triangles keep their shape only if the two add up to an even number.")
        return f"The top left corner goes to {signed(area.x + dx)}, {signed(area.y + dy)}."

    def move(dx: int, dy: int) -> None:
        selection.transform("Move", edits.move(dx, dy))

    starts = {"Move right by": 0, "Move down by": 0}
    ask_for_numbers(context, "Move By", "Move", starts, explain, move)
