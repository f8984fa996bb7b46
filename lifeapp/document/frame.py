"""Everything that the window shows of one moment, taken on the worker's thread."""

from dataclasses import dataclass
from typing import NamedTuple

from lifeapp.core.raster import Pixels, Viewport
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.document.ages import CellAges
from lifeapp.document.details import Details
from lifeapp.document.document import Document
from lifeapp.document.next_step import NextStep, next_step
from lifeapp.document.timeline import Revision, Timeline
from lifeapp.render.colourings import can_colour
from lifeapp.render.overview import overview
from lifeapp.render.shape import coarse_viewport

#: How many views away the nearer of the coarse pictures reaches.
_NEARBY = 2


class Picture(NamedTuple):
    viewport: Viewport
    pixels: Pixels


@dataclass(frozen=True, eq=False)
class Frame:
    revision: Revision
    generation: int
    population: int
    bounds: Rect | None
    rule: Rule
    engine: str
    engine_choice: str
    memory_budget: int
    details: Details
    modified: bool
    edited: bool
    is_blank: bool
    undo_name: str | None
    redo_name: str | None
    #: Bytes that undo takes, and whether the budget has cut it short.
    history_size: int
    is_history_shortened: bool
    timeline: Timeline
    #: None until the window has said what it looks at.
    picture: Picture | None
    #: Coarse pictures of what is near the view and of the whole, if any cell is out of view.
    surroundings: tuple[Picture, ...]
    #: The picture in states, where it is zoomed out. See lifeapp.render.overview.
    overview: Picture | None = None
    #: The picture in tones, and the next generation, if they are asked for.
    tones: Picture | None = None
    next_step: NextStep | None = None
    #: Generations a second, as measured during play.
    rate: float | int | None = None
    #: The fraction done of a seek that is taking long.
    progress: float | None = None


def capture(
    document: Document,
    viewport: Viewport | None,
    ages: CellAges | None = None,
    with_next_step: bool = False,
    rate: float | int | None = None,
    progress: float | None = None,
    earlier: Frame | None = None,
    is_moving: bool = False,
) -> Frame:
    """The pictures of an `earlier` frame are reused, if it is of the same cells."""
    engine, rule = document.engine, document.rule
    bounds = engine.bounds
    views = [viewport, *_coarse_views(viewport, bounds)] if viewport else []
    is_same = earlier and earlier.revision == document.revision
    known = (earlier.picture, *earlier.surroundings) if earlier and is_same else ()
    reusable = {picture.viewport: picture for picture in known if picture}
    pictures = [reusable.get(view) or Picture(view, engine.raster(view)) for view in views]
    # Taking the cells out of the engine for every frame would slow play down.
    cells = None if is_moving else lambda: document.cells
    states = overview(pictures[0], rule, bounds, engine.raster, cells) if pictures else None
    ages = ages if can_colour(rule) else None
    return Frame(
        revision=document.revision,
        generation=document.generation,
        population=engine.population,
        bounds=bounds,
        rule=rule,
        engine=engine.name,
        engine_choice=document.engine_choice,
        memory_budget=engine.memory_budget,
        details=document.details,
        modified=document.modified,
        edited=document.edited,
        is_blank=document.is_blank,
        undo_name=document.undo_name,
        redo_name=document.redo_name,
        history_size=document.history.size,
        is_history_shortened=document.history.is_shortened,
        timeline=document.timeline,
        picture=pictures[0] if pictures else None,
        surroundings=tuple(pictures[1:]),
        overview=None if states is None else Picture(views[0], states),
        tones=Picture(viewport, ages.tones(document, *pictures[0])) if viewport and ages else None,
        next_step=next_step(document, viewport) if viewport and with_next_step else None,
        rate=rate,
        progress=progress,
    )


def _coarse_views(viewport: Viewport, bounds: Rect | None) -> list[Viewport]:
    seen = viewport.cells
    if bounds is None or seen.covers(bounds):
        return []
    nearby = seen.grown(_NEARBY * max(seen.width, seen.height)).intersection(bounds)
    return [coarse_viewport(area, viewport.z) for area in dict.fromkeys([nearby, bounds]) if area]
