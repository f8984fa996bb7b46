"""What a picture is asked to show, and what it will show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lifeapp.analysis.spots import travelled
from lifeapp.core.motion import AT_REST, Motion
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.render.camera import Camera
from lifeapp.render.colourings import Colouring
from lifeapp.render.palette import LIGHT, Palette
from lifeapp.render.shape import CellShape, GridLines, grid_lines
from lifeapp.render.shapes import shape_of


@dataclass(frozen=True)
class Shot:
    """Whatever is None is chosen to suit the pattern."""

    pattern: Pattern
    palette: Palette = LIGHT
    grid: bool = True
    colouring: Colouring | None = None
    #: An earlier generation that leads to the pattern, for the colouring to learn ages from.
    past: Pattern | None = None
    #: Only these cells are shown, and they evolve alone.
    selection: Rect | None = None
    #: Only what this camera sees is shown, as it travels with `drift`.
    view: Camera | None = None
    drift: Motion = AT_REST
    #: In pixels.
    cell_size: int | None = None
    animated: bool = False
    frames: int | None = None
    #: Generations from one frame to the next.
    step: int | None = None

    @cached_property
    def subject(self) -> Pattern:
        if not self.selection:
            return self.pattern
        return replace(self.pattern, cells=self.pattern.cells.cropped(self.selection))

    @property
    def shape(self) -> CellShape:
        return shape_of(self.pattern.rule.grid)


@dataclass(frozen=True)
class Take:
    """An age is a number of generations since the shot's pattern."""

    shot: Shot
    #: As it stands at age 0.
    camera: Camera
    #: Of each frame.
    ages: Sequence[int] = (0,)
    drift: Motion = AT_REST
    #: Whether the first frame is what would follow the last.
    loops: bool = False
    #: The ages of earlier rounds of a loop, which only a colouring sees.
    rehearsal: Sequence[int] = ()

    def camera_at(self, age: int) -> Camera:
        dx, dy = travelled(self.shot.shape, self.drift, age)
        return self.camera.centred((self.camera.x + dx, self.camera.y + dy))

    @property
    def lines(self) -> GridLines | None:
        """All alike: stronger tenth lines would jump where a spaceship's loop starts over."""
        palette = replace(self.shot.palette, grid=self.shot.palette.major_grid)
        return grid_lines(self.camera, palette) if self.shot.grid else None

    @property
    def summary(self) -> str:
        size, count = "{:,} × {:,} pixels".format(*self.camera.device_size), len(self.ages)
        if not self.shot.animated:
            return size
        seamless = " in a seamless loop" if self.loops and count > 1 else ""
        return f"{size}, {count:,} frame{'s' * (count != 1)}{seamless}"
