"""What a picture could be of: the selection, the view, the whole pattern or a collision."""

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
from lifeapp.ui.features.export.marks import marks_on

#: By the name that the form shows. The first is the likeliest to be wanted.
Subjects = dict[str, Request]
#: The present, an earlier generation, and the spaceship that is being aimed.
_Captured = tuple[Pattern, Pattern, Aim | None]


def capture(
    context: Context, then: Callable[[Subjects], object], *, animated: bool = False
) -> None:
    """If there is nothing to take a picture of, a notice says why."""
    tab, aimer = context.tab, context.tab.selection.aimer

    def look(document: Document) -> _Captured:
        aim = aimer.aim(document) if aimer.holds_a_shot(document) else None
        return *_present_and_past(document), aim

    def captured(moment: _Captured) -> None:
        if tab is not context.tab:
            return
        subjects = _subjects(context, *moment, animated)
        try:
            export.check(subjects.get("Collision", subjects["Whole pattern"]))
        except LifeError as refusal:
            context.tab.notices.show(str(refusal), failed=True)
        else:
            then(subjects)

    context.tab.session.submit(look, captured, label="Taking a picture")


def _present_and_past(document: Document) -> tuple[Pattern, Pattern]:
    present, era = document.pattern, document.timeline.era_at(document.generation)
    earlier = document.checkpoints.latest(era, document.generation - MEMORY)
    return present, replace(present, cells=earlier.cells, generation=earlier.generation)


def _subjects(
    context: Context, pattern: Pattern, past: Pattern, aim: Aim | None, animated: bool
) -> Subjects:
    canvas, followed = context.tab.canvas, context.tab.session.follow_velocity
    grid = context.settings.get("view/grid", True)
    whole = Request(pattern, context.theme.palette, grid, canvas.colouring, past)
    whole = replace(whole, icons=canvas.icons_visible)
    whole = replace(whole, memory_budget=context.frame.memory_budget, marks=marks_on(canvas))
    whole = replace(whole, labelled=bool(whole.marks))
    velocity = followed or AT_REST
    # During play, the camera is with the frame on the screen, not with the pattern.
    dx, dy = travelled(whole.shape, velocity, pattern.generation - context.frame.generation)
    camera = canvas.camera.centred((canvas.camera.x + dx, canvas.camera.y + dy))
    subjects = {"Whole pattern": whole, "View": replace(whole, view=camera, follow=velocity)}
    bounds = pattern.bounds
    is_cut = bounds and not canvas.visible_cells().covers(bounds)
    # Marks were given their room in the view.
    if followed or is_cut or whole.marks:
        subjects = {"View": subjects["View"]} | subjects
    # A spaceship that is being aimed is selected, but the picture wanted is of its collision.
    selected = (
        {"Selection": replace(whole, selection=context.tab.selection.area)}
        if context.tab.selection.area
        else {}
    )
    if not aim:
        return selected | subjects
    if pattern.generation == aim.rest.generation:
        subjects |= selected
    cells = aim.rest.cells | Cells.flat(aim.held.bitmap)
    start = replace(aim.rest, cells=cells, labels=pattern.labels)
    collision = {"Collision": replace(whole, pattern=start, past=None)} if animated else {}
    return subjects | collision if followed else collision | subjects
