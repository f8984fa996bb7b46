"""Opening and saving, and bringing work back at the next start."""

from lifeapp.ui.context import Context
from lifeapp.ui.features.files import recovery, saving, sources
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    return [row for part in (sources, saving, recovery) for row in part.install(context)]
