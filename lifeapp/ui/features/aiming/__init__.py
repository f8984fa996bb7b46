"""The collision lab: aiming a held spaceship, running to the next event, and the catalogue."""

from dataclasses import replace
from functools import partial

from lifeapp.analysis import has_objects
from lifeapp.document.aiming import MAX_POPULATION, shift_lane, shift_phase
from lifeapp.document.document import Document
from lifeapp.document.edits import Transform
from lifeapp.ui.context import Context
from lifeapp.ui.features.aiming.collisions import CollisionsPanel
from lifeapp.ui.features.aiming.events import EventRunner
from lifeapp.ui.features.aiming.hover_hint import HoverHint
from lifeapp.ui.features.aiming.overlay import AimingOverlay
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.tab import Tab

#: id, name, transform and key.
_SHIFTS: list[tuple[str, str, Transform, str]] = [
    ("lane-left", "One Lane Left", shift_lane(-1), "A"),
    ("lane-right", "One Lane Right", shift_lane(1), "D"),
    ("phase-forward", "Forward Along Its Path", shift_phase(1), "W"),
    ("phase-back", "Back Along Its Path", shift_phase(-1), "S"),
]


def install(context: Context) -> list[Action]:
    context.tabs.each(AimingOverlay)
    context.tabs.each(partial(HoverHint, context.settings))
    context.tabs.each(lambda tab: tab.tools.tool_changed.connect(partial(_introduce, tab)))
    panel = context.window.add_panel("Collisions", CollisionsPanel(context))
    row = partial(Action, menu="Edit/Aim", group=15, repeats=True)
    return [
        *(
            row(action_id, name, partial(_shift, context, name, transform), keys=(key,))
            for action_id, name, transform, key in _SHIFTS
        ),
        Action(
            "next-event",
            "Run to Next Event",
            context.tabs.each(EventRunner).call(EventRunner.run_to_next),
            menu="Run",
            group=10,
            keys=("N",),
            icon="ph.arrow-line-right",
            bar="transport",
        ),
        replace(panel.action("ph.crosshair", "K"), text="Glider Collisions"),
        _escape(context),
    ]


def _shift(context: Context, name: str, transform: Transform) -> None:
    tab, aimer = context.tab, context.tab.selection.aimer

    def retry(document: Document) -> str | None:
        if not has_objects(document.rule):
            return "Aiming needs a rule with two states, on squares or hexagons"
        if aimer.aim(document):
            return aimer.retry(name, transform, document)
        if document.engine.population > MAX_POPULATION:
            return f"Aiming needs a pattern of at most {MAX_POPULATION:,} cells"
        return "Shift+click a spaceship to pick it up and aim it"

    if tab.tools.stamp.floating:
        tab.tools.stamp.transform(transform, pinned=True)
        return
    tab.tools.cancel_drag()
    if tab.selection.aim:
        context.tab.session.stop()
        context.tab.notices.clear()  # Such as that everything died in the last try.
    tab.selection.submit(retry, name)


def _introduce(tab: Tab) -> None:
    frame = tab.session.frame
    if tab.tools.name == "select" and frame.population and has_objects(frame.rule):
        tab.canvas.flash("Click an object to pick it up, or drag to select")


def _escape(context: Context) -> Action:
    """For a spaceship that was put down, and so is aimed without being selected."""

    def applies() -> bool:
        return context.tab.selection.aim is not None and not context.busy

    def drop() -> None:
        context.tab.selection.submit(context.tab.selection.aimer.drop)

    return Action(
        "stop-aiming", "Stop Aiming", drop, keys=("Esc",), enabled=applies, overrides=True
    )
