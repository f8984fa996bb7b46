"""The window's present state, as the pictures that could be taken of it."""

from collections.abc import Callable
from dataclasses import replace

from lifeapp import export
from lifeapp.analysis.spots import travelled
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError
from lifeapp.core.motion import AT_REST
from lifeapp.core.pattern import Pattern
from lifeapp.core.tones import MEMORY
from lifeapp.document.aiming import Aim
from lifeapp.document.document import Document
from lifeapp.export.request import Request
from lifeapp.ui.context import Context

#: By the name that the form shows. The first is the likeliest to be wanted.
Shots = dict[str, Request]
#: The present, an earlier generation, and the spaceship that is being aimed.
Moment = tuple[Pattern, Pattern, Aim | None]


def capture(context: Context, then: Callable[[Shots], object], *, animated: bool = False) -> None:
    """If there is nothing to take a picture of, a notice says why."""

    def look(document: Document) -> Moment:
        aimer = context.canvas.selector.aimer
        aim = aimer.aim(document) if aimer.holds_a_shot(document) else None
        return *_present_and_past(document), aim

    def captured(moment: Moment) -> None:
        shots = _shots(context, *moment, animated)
        try:
            export.check(shots.get("Collision", shots["Whole pattern"]))
        except LifeError as refusal:
            context.notices.show(str(refusal), failed=True)
        else:
            then(shots)

    context.session.submit(look, captured)


def _present_and_past(document: Document) -> tuple[Pattern, Pattern]:
    present, era = document.pattern, document.timeline.era_at(document.generation)
    earlier = document.checkpoints.latest(era, document.generation - MEMORY)
    return present, replace(present, cells=earlier.cells, generation=earlier.generation)


def _shots(
    context: Context, pattern: Pattern, past: Pattern, aim: Aim | None, animated: bool
) -> Shots:
    canvas, followed = context.canvas, context.session.drift
    grid = context.settings.get("view/grid", True)
    whole = Request(pattern, context.theme.palette, grid, canvas.colouring, past)
    drift = followed or AT_REST
    # During play, the camera is with the frame on the screen, not with the pattern.
    dx, dy = travelled(whole.shape, drift, pattern.generation - context.session.frame.generation)
    camera = canvas.camera.centred((canvas.camera.x + dx, canvas.camera.y + dy))
    shots = {"Whole pattern": whole, "View": replace(whole, view=camera, follow=drift)}
    bounds = pattern.bounds
    if followed or (bounds and canvas.visible_cells().intersection(bounds) != bounds):
        shots = {"View": shots["View"]} | shots
    # A spaceship in hand is selected for aiming, not for its portrait.
    selected = {"Selection": replace(whole, selection=canvas.selection)} if canvas.selection else {}
    if not aim:
        return selected | shots
    if pattern.generation == aim.rest.generation:
        shots |= selected
    start = replace(aim.rest, cells=aim.rest.cells | Cells.flat(aim.held.bitmap))
    collision = {"Collision": replace(whole, pattern=start, past=None)} if animated else {}
    return shots | collision if followed else collision | shots
