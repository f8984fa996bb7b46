"""What a picture is asked to show, and the plan of what it will show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from PIL import Image

from lifeapp.analysis.spots import travelled
from lifeapp.core.label_moves import inside
from lifeapp.core.labels import Labels
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET
from lifeapp.core.motion import AT_REST, Motion
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.rect import Rect
from lifeapp.core.region import within
from lifeapp.core.words import counted
from lifeapp.engines.engine import Engine
from lifeapp.render.camera import Camera
from lifeapp.render.colourings import Colouring, can_colour
from lifeapp.render.icons import shows_icons
from lifeapp.render.palette import LIGHT, Palette
from lifeapp.render.shape import CellShape, GridLines, grid_lines
from lifeapp.render.shapes import shape_of

#: In a wider picture, labels and marks grow with it, so that they can be read on a slide.
NATURAL_WIDTH = 800
#: Makes a transparent picture to lay over a frame, from an engine that rests at its generation.
Marks = Callable[[Camera, Engine, Progress], Image.Image]


@dataclass(frozen=True)
class Request:
    """What the user asks for. Fields that are None are chosen to suit the pattern."""

    pattern: Pattern
    palette: Palette = LIGHT
    grid: bool = True
    colouring: Colouring | None = None
    #: An earlier generation that leads to the pattern, for the colouring to learn ages from.
    past: Pattern | None = None
    #: If set, only the cells in this area are shown, and they evolve alone.
    selection: Rect | None = None
    #: If set, only what this camera sees is shown. It moves with `follow`.
    view: Camera | None = None
    follow: Motion = AT_REST
    #: The side of a cell, in pixels.
    cell_size: int | None = None
    animated: bool = False
    frames: int | None = None
    #: Generations from one frame to the next.
    step: int | None = None
    #: Bytes, for all of the export's engines together.
    memory_budget: int = DEFAULT_MEMORY_BUDGET
    #: The picture's width and height in pixels, unless there is a cell size.
    size: tuple[int, int] | None = None
    #: Generations a second.
    speed: int | None = None
    marks: Marks | None = None
    #: Whether the picture has the pattern's labels, and room for them. Any `marks` draw them.
    labelled: bool = False
    #: Whether large cells show their states' icons.
    icons: bool = True

    def __post_init__(self) -> None:
        if not can_colour(self.pattern.rule):
            object.__setattr__(self, "colouring", None)

    @cached_property
    def subject(self) -> Pattern:
        if not self.selection:
            return self.pattern
        return replace(self.pattern, cells=within(self.pattern.cells, self.selection))

    @cached_property
    def labels(self) -> Labels:
        labels, area = self.pattern.labels if self.labelled else (), self.selection
        return inside(labels, area, self.pattern.generation) if area else labels

    @property
    def shape(self) -> CellShape:
        return shape_of(self.pattern.rule.grid)


@dataclass(frozen=True)
class Plan:
    """The camera and frames of a picture. An age counts generations from the request's pattern."""

    request: Request
    #: The camera at age 0.
    camera: Camera
    #: The age of each frame.
    ages: Sequence[int] = (0,)
    follow: Motion = AT_REST
    #: Whether the first frame is what would follow the last.
    loops: bool = False
    #: The ages of earlier rounds of a loop, which only a colouring sees.
    lead_in: Sequence[int] = ()

    def camera_at(self, age: int) -> Camera:
        dx, dy = travelled(self.request.shape, self.follow, age)
        return self.camera.centred((self.camera.x + dx, self.camera.y + dy))

    @property
    def lines(self) -> GridLines | None:
        """The grid lines, all equally strong: bold tenth lines would jump when a loop restarts."""
        palette = replace(self.request.palette, grid=self.request.palette.major_grid)
        return grid_lines(self.camera, palette) if self.request.grid else None

    @property
    def has_icons(self) -> bool:
        request = self.request
        is_wanted = request.icons and not request.colouring
        return is_wanted and shows_icons(request.pattern.rule, self.camera)

    @property
    def summary(self) -> str:
        size, count = "{:,} × {:,} pixels".format(*self.camera.device_size), len(self.ages)
        if not self.request.animated:
            return size
        seamless = " in a seamless loop" if self.loops and count > 1 else ""
        return f"{size}, {counted(count, 'frame')}{seamless}"
