"""Choosing what the left mouse button does."""

from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action

_TOOLS = [
    ("draw", "F2 Shift+D", "ph.pencil-simple"),
    ("line", "Shift+L", "ph.line-segment"),
    ("rectangle", "Shift+R", "ph.square"),
    ("ellipse", "Shift+E", "ph.circle"),
    ("fill", "Shift+B", "ph.paint-bucket"),
    ("dropper", "Shift+P", "ph.eyedropper"),
    ("select", "F4 V", "ph.selection"),
    ("lasso", "Shift+V", "ph.polygon"),
    ("ruler", "Shift+U", "ph.ruler"),
    ("pan", "F5 H", "ph.hand"),
]
_ALWAYS_ON_TOOLBAR = ("draw", "select", "pan")


def install(context: Context) -> list[Action]:
    def row(name: str, keys: str, icon: str) -> Action:
        return Action(
            f"tool-{name}",
            name.capitalize(),
            lambda: context.tab.tools.choose(name),
            menu="Edit/Tool",
            group=20,
            keys=tuple(keys.split()),
            icon=icon,
            bar="start",
            transient=name not in _ALWAYS_ON_TOOLBAR,
            enabled=lambda: name != "dropper" or context.frame.rule.states > 2,
            checked=lambda: context.tab.tools.name == name,
        )

    return [row(*tool) for tool in _TOOLS]
