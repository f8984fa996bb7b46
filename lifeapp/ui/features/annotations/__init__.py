"""Labels and arrows on the pattern, and its inputs in a menu for the keyboard."""

from functools import partial

from lifeapp.ui.context import Context
from lifeapp.ui.features.annotations.overlay import PatternLabels
from lifeapp.ui.features.annotations.tool import LabelTool
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    labels = context.tabs.each(PatternLabels)
    tools = context.tabs.each(lambda tab: LabelTool(tab, labels[tab]))
    return [
        Action(
            "add-label",
            "Add Label",
            lambda: tools.current.begin("label"),
            "Edit",
            90,
            icon="ph.text-t",
        ),
        Action(
            "add-arrow",
            "Add Arrow",
            lambda: tools.current.begin("arrow"),
            "Edit",
            90,
            icon="ph.arrow-up-right",
        ),
        Action(
            "stop-adding",
            "Cancel Adding a Label",
            lambda: tools.current.begin(None),
            keys=("Esc",),
            enabled=lambda: bool(tools.current.adding) and not context.tab.canvas.dragging,
            overrides=True,
        ),
        Action(
            "show-pattern-labels",
            "Show the Pattern’s Labels",
            lambda: labels.current.set_visible(not labels.current.visible),
            "Library",
            90,
            enabled=lambda: bool(labels.current.labels),
            checked=lambda: labels.current.visible,
        ),
        Action(
            "toggle-input",
            "Toggle Input",
            None,
            "Library",
            90,
            choices=lambda: _inputs(labels.current),
        ),
    ]


def _inputs(labels: PatternLabels) -> list[Action]:
    return [
        Action(
            label.text,
            label.text,
            partial(labels.toggle, label),
            checked=partial(labels.is_on, label),
        )
        for label in labels.labels
        if label.switch
    ]
