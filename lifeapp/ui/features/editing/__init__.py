"""Changing the cells: tools, the selection, the clipboard and undo."""

from lifeapp.ui.context import Context
from lifeapp.ui.features.editing import (
    canvas_menu,
    commands,
    details,
    key_pointer,
    placing,
    soup,
    tool_choice,
    undo,
)
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    return [
        row
        for part in (undo, soup, tool_choice, key_pointer, commands, placing, details, canvas_menu)
        for row in part.install(context)
    ]
