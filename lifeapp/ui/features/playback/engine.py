"""Pinning the current tab's engine."""

from lifeapp import engines
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    def engine_row(name: str) -> Action:
        return Action(
            f"engine-{name}",
            "Automatic" if name == "auto" else name,
            lambda: context.tab.session.read(lambda document: document.use_engine(name)),
            menu="Run/Engine",
            group=90,
            checked=lambda: context.frame.engine_choice == name,
        )

    return list(map(engine_row, engines.NAMES))
