"""Where the canvas looks, and how it and the window are drawn."""

from lifeapp.ui.context import Context
from lifeapp.ui.features.view import appearance, colouring, navigation
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    return [row for part in (navigation, appearance, colouring) for row in part.install(context)]
