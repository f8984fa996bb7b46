"""“What is this?”, labels on the canvas, and a camera that follows a spaceship."""

from dataclasses import replace

from lifeapp.analysis.spaceships import nearest_ship
from lifeapp.ui.context import Context
from lifeapp.ui.features.objects.dock import ObjectsDock
from lifeapp.ui.features.objects.following import Follower
from lifeapp.ui.features.objects.labels import ObjectLabels
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    labels, followers = context.tabs.each(ObjectLabels), context.tabs.each(Follower)
    context.tabs.each(lambda tab: followers[tab].changed.connect(context.actions.refresh))
    dock = ObjectsDock(context)
    panel = context.window.add_panel("Objects", dock)

    def toggle_following() -> None:
        follower, content = followers.current, dock.panels.get(context.tab)
        if follower.ship:
            follower.stop()
        elif content and (row := content.chosen_ships):
            later = context.frame.generation - row.generation
            ships = (thing[0] for thing in row.things)
            ship = nearest_ship(ships, row.generation, context.tab.canvas.aimed_cell(), later)
            content.list.choose(None)
            if ship:
                follower.follow(ship)
        else:
            follower.follow_nearest()

    return [
        replace(panel.action("ph.info", "I"), text="What Is This?"),
        Action(
            "label-objects",
            "Label Objects",
            labels.call(ObjectLabels.toggle),
            menu="View",
            group=20,
            keys=("O",),
            enabled=lambda: labels.current.are_possible,
            checked=lambda: labels.current.enabled and labels.current.are_possible,
        ),
        Action(
            "follow",
            "Follow Spaceship",
            toggle_following,
            menu="View",
            group=10,
            keys=("Shift+F",),
            enabled=lambda: context.frame.rule.grid.dimensions == 2,
            checked=lambda: followers.current.ship is not None,
        ),
    ]
