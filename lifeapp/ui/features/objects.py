"""“What is this?”, labels on the canvas, and a camera that follows a spaceship."""

from dataclasses import replace

from PySide6.QtWidgets import QPushButton

from lifeapp.analysis.spaceships import nearest_ship
from lifeapp.ui.actions import Action
from lifeapp.ui.context import Context
from lifeapp.ui.objects.following import Follower
from lifeapp.ui.objects.labels import Labels
from lifeapp.ui.panels.objects.panel import ObjectsPanel
from lifeapp.ui.widgets import plain_tooltip


def install(context: Context) -> list[Action]:
    labels, follower = Labels(context), Follower(context)
    label_button = _button(context, "Labels", "label-objects", "Name the objects in view (O)")
    follow_button = _button(
        context, "Follow", "follow", "Follow the chosen spaceship, or the nearest (Shift+F)"
    )
    content = ObjectsPanel(context, [label_button, follow_button])
    panel = context.window.add_panel("Objects", content)
    context.canvas.overlays.insert(0, labels)  # Whatever else is said goes over them.

    def refresh() -> None:
        show_buttons()
        context.actions.refresh()

    def show_buttons() -> None:
        label_button.setEnabled(labels.are_possible)
        label_button.setChecked(labels.enabled and labels.are_possible)
        follow_button.setEnabled(can_follow())
        follow_button.setChecked(follower.ship is not None)

    def can_follow() -> bool:
        return context.session.frame.rule.grid.dimensions == 2

    def toggle_labels() -> None:
        labels.toggle()
        refresh()

    def toggle_following() -> None:
        if follower.ship:
            follower.stop()
        elif row := content.chosen_ships:
            later = context.session.frame.generation - row.generation
            ships = (thing[0] for thing in row.things)
            ship = nearest_ship(ships, row.generation, context.canvas.aimed_cell(), later)
            content.list.choose(None)
            if ship:
                follower.follow(ship)
        else:
            follower.follow_nearest()
        refresh()

    follower.changed.connect(refresh)
    context.session.frame_changed.connect(lambda _: show_buttons())
    return [
        replace(panel.action("ph.info", "I"), text="What Is This?"),
        Action(
            "label-objects",
            "Label Objects",
            toggle_labels,
            menu="View",
            group=20,
            keys=("O",),
            enabled=lambda: labels.are_possible,
            checked=lambda: labels.enabled and labels.are_possible,
        ),
        Action(
            "follow",
            "Follow Spaceship",
            toggle_following,
            menu="View",
            group=10,
            keys=("Shift+F",),
            enabled=can_follow,
            checked=lambda: follower.ship is not None,
        ),
    ]


def _button(context: Context, text: str, action_id: str, tip: str) -> QPushButton:
    button = QPushButton(text)
    button.setCheckable(True)
    button.setAccessibleName(text)
    button.setToolTip(plain_tooltip(tip))
    button.clicked.connect(lambda: context.actions[action_id].trigger())
    return button
