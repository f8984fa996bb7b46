"""The frames of an export: the cells at each age, as a raster with its colours."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PIL import Image

from lifeapp.core.cells import Cells
from lifeapp.core.progress import Progress
from lifeapp.core.raster import Pixels, Viewport, rasterise
from lifeapp.core.rect import Rect
from lifeapp.core.tones import MEMORY
from lifeapp.engines.evolution import Evolution, Tick
from lifeapp.export.labels import label_layer
from lifeapp.export.request import Plan, Request
from lifeapp.render.ageing import aged
from lifeapp.render.background import on_background
from lifeapp.render.camera import Camera
from lifeapp.render.overview import overview, overview_colours
from lifeapp.render.palette import Colours
from lifeapp.render.shape import Raster
from lifeapp.render.state_colours import cell_colours


class FrameSource(Evolution):
    """Bounds and rasters at any age. Age 0 needs no engine, so a still picture makes none.

    Its engine may take the whole memory budget, so only one source at a time goes past age 0.
    """

    def __init__(self, request: Request, tick: Tick) -> None:
        super().__init__(request.subject, tick, request.memory_budget)
        self.request = request

    def bounds(self, age: int) -> Rect | None:
        return self.engine_at(age).bounds if age else self.pattern.bounds

    def stored(self, age: int, viewport: Viewport) -> Pixels:
        if not age:
            return rasterise(self.pattern.cells, viewport)
        return self.engine_at(age).raster(viewport)

    def shown(self, age: int, viewport: Viewport) -> Pixels:
        pixels = self.stored(age, viewport)
        return on_background(viewport, pixels, self.rule, self.start + age, self.bounds(age))

    def overview(self, age: int, densities: Raster) -> Pixels | None:
        def cells() -> Cells:
            return self.engine_at(age).cells() if age else self.pattern.cells

        return overview(densities, self.rule, self.bounds(age), partial(self.stored, age), cells)


class FrameRaster(NamedTuple):
    camera: Camera
    viewport: Viewport
    pixels: Pixels
    colours: Colours
    marks: Image.Image | None


def frame_rasters(planned: Plan, progress: Progress) -> Iterator[FrameRaster]:
    request, done = planned.request, 0

    def tick() -> None:
        progress(done / len(planned.ages))

    source, tones = FrameSource(request, tick), None
    for viewport, pixels in _lead_in(planned, source) if request.colouring else ():
        tones = viewport, aged(viewport, pixels, tones)
    for age in planned.ages:
        tick()
        camera = planned.camera_at(age)
        viewport = request.shape.viewport(camera)
        pixels = source.shown(age, viewport)
        marks = request.marks and request.marks(camera, source.engine_at(age), lambda _: tick())
        if request.labels and not marks:
            marks = label_layer(request, camera, source.start + age)
        if request.colouring:
            tones = viewport, aged(viewport, pixels, tones)
            yield FrameRaster(camera, *tones, request.colouring(request.palette), marks)
        elif (states := source.overview(age, (viewport, pixels))) is not None:
            colours = overview_colours(request.palette, source.rule)
            yield FrameRaster(camera, viewport, states, colours, marks)
        else:
            colours = cell_colours(request.palette, source.rule, viewport.shift > 0)
            yield FrameRaster(camera, viewport, pixels, colours, marks)
        done += 1


def _lead_in(planned: Plan, source: FrameSource) -> Iterator[Raster]:
    """The rasters before the first frame, from which a colouring learns the cells' ages."""
    request = planned.request
    if planned.lead_in:
        for age in planned.lead_in:
            viewport = request.shape.viewport(planned.camera_at(age))
            yield viewport, source.shown(age, viewport)
    elif request.past is not None and request.past.cells:
        past = FrameSource(replace(request, pattern=request.past, selection=None), source.tick)
        viewport, gap = request.shape.viewport(planned.camera), source.start - past.start
        for age in range(max(0, gap - MEMORY), gap):
            if request.selection:
                cropped = FrameSource(replace(request, pattern=past.pattern_at(age)), source.tick)
                yield viewport, cropped.shown(0, viewport)
            else:
                yield viewport, past.shown(age, viewport)
