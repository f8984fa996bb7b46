"""Choosing the rule, and what its world adds to the canvas."""

from lifeapp.ui.context import Context
from lifeapp.ui.features.rules import button, worlds
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    return [row for part in (button, worlds) for row in part.install(context)]
