"""The program and the counters of a two-counter machine, beside its pattern."""

from functools import cache
from typing import TYPE_CHECKING

from lifeapp.ui.context import Context
from lifeapp.ui.features.counter_machine.programs import program_of
from lifeapp.ui.shell.actions import Action

if TYPE_CHECKING:
    from lifeapp.ui.features.counter_machine.dock import ProgramDock


def install(context: Context) -> list[Action]:
    @cache
    def dock() -> "ProgramDock":
        # Nothing more is loaded until a machine is opened.
        from lifeapp.ui.features.counter_machine.dock import ProgramDock

        return ProgramDock(context)

    def is_machine() -> bool:
        return program_of(context.frame.details) is not None

    context.tabs.follow(lambda tab: tab.session.frame_changed, lambda: is_machine() and dock())
    return [
        Action(
            "show-program",
            "Counter Machine’s Program",
            lambda: dock().panel.set_open(dock().panel.isHidden()),
            "Library",
            90,
            enabled=is_machine,
            checked=lambda: is_machine() and not dock().panel.isHidden(),
        )
    ]
