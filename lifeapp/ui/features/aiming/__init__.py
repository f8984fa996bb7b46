"""The collision lab: aiming and snapping what is held, running to the next event, the catalogue."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from lifeapp.analysis import has_objects
from lifeapp.document.aiming import shift_lane, shift_phase
from lifeapp.document.edits import Transform
from lifeapp.ui.context import Context
from lifeapp.ui.features.aiming.controls import AimingControls
from lifeapp.ui.features.aiming.events import EventRunner
from lifeapp.ui.features.aiming.hover_hint import HoverHint
from lifeapp.ui.features.aiming.overlay import AimingOverlay
from lifeapp.ui.features.aiming.shifting import shift
from lifeapp.ui.features.aiming.snapper import Snapper
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.deferred import Deferred
from lifeapp.ui.tab import Tab

_PANEL = QSize(270, 400)
#: id, name, transform and key.
_SHIFTS: list[tuple[str, str, Transform, str]] = [
    ("lane-left", "One Lane Left", shift_lane(-1), "A"),
    ("lane-right", "One Lane Right", shift_lane(1), "D"),
    ("phase-forward", "Forward Along Its Path", shift_phase(1), "W"),
    ("phase-back", "Back Along Its Path", shift_phase(-1), "S"),
]


def install(context: Context) -> list[Action]:
    overlays = context.tabs.each(AimingOverlay)
    context.tabs.each(lambda tab: AimingControls(context, tab, overlays[tab]))
    snappers = context.tabs.each(lambda tab: Snapper(tab, overlays[tab]))
    context.tabs.each(partial(HoverHint, context.settings))
    context.tabs.each(
        lambda tab: tab.tools.tool_changed.connect(partial(_explain_select_tool, tab))
    )
    panel = context.window.add_panel("Collisions", Deferred(partial(_collisions, context), _PANEL))

    def shift_current(name: str, transform: Transform, is_timing: bool) -> None:
        shift(context.tab, name, transform, unaimed=is_timing)

    row = partial(Action, menu="Edit/Aim", group=15, repeats=True)
    return [
        *(
            row(
                action_id,
                name,
                partial(shift_current, name, transform, "phase" in action_id),
                keys=(key,),
            )
            for action_id, name, transform, key in _SHIFTS
        ),
        Action("rephase", "Rephase…", partial(_rephase, context), "Edit/Aim", 15, ("Shift+W",)),
        Action(
            "snap",
            "Snap into Place",
            snappers.call(Snapper.snap),
            "Edit/Aim",
            16,
            ("Q",),
            "ph.magnet",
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


def _collisions(context: Context) -> QWidget:
    from lifeapp.ui.features.aiming.collisions import CollisionsPanel

    return CollisionsPanel(context)


def _rephase(context: Context) -> None:
    from lifeapp.ui.features.aiming.rephase_form import ask_to_rephase

    ask_to_rephase(context)


def _explain_select_tool(tab: Tab) -> None:
    frame = tab.session.frame
    if tab.tools.name == "select" and frame.population and has_objects(frame.rule):
        tab.canvas.flash("Click an object to pick it up, or drag to select")


def _escape(context: Context) -> Action:
    """For an object that was put down, and so is aimed without being selected."""

    def applies() -> bool:
        return context.tab.selection.aim is not None and not context.busy

    def drop() -> None:
        context.tab.selection.submit(context.tab.selection.aimer.drop)

    return Action(
        "stop-aiming", "Stop Aiming", drop, keys=("Esc",), enabled=applies, overrides=True
    )
