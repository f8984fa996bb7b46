"""Finding any command by its name, and choosing its key."""

from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    # The start need not wait for either dialog.
    def find() -> None:
        from lifeapp.ui.features.commands.finder import CommandFinder

        CommandFinder(context).pop_up(context.tab.canvas)

    def change_keys() -> None:
        from lifeapp.ui.features.commands.key_editor import KeyEditor

        KeyEditor(context).open()

    return [
        Action("commands", "Find a Command…", find, "Help", 5, ("Ctrl+Shift+P",), "ph.command"),
        Action("change-keys", "Change Keys…", change_keys, "Help", 30),
    ]
