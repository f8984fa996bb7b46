"""The manual, the sheet of keys, and the hints for a first start."""

from lifeapp.ui.context import Context
from lifeapp.ui.features.help import hint, key_sheet, manual_actions
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    return [row for part in (hint, key_sheet, manual_actions) for row in part.install(context)]
