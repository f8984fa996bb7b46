"""The labels of the open library entry, and its inputs in a menu for the keyboard."""

from functools import partial

from lifeapp.ui.context import Context
from lifeapp.ui.features.annotations.overlay import EntryLabels
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    labels = context.tabs.each(EntryLabels)
    return [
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


def _inputs(labels: EntryLabels) -> list[Action]:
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
