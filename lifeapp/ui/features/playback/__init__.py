"""Moving through time, the engine that does it, and the figures that report on it."""

from lifeapp.ui.context import Context
from lifeapp.ui.features.playback import (
    engine,
    memory,
    progress,
    renumbering,
    settling,
    speed,
    status,
    transport,
)
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    return [
        row
        for part in (transport, settling, renumbering, speed, engine, memory, status, progress)
        for row in part.install(context)
    ]
