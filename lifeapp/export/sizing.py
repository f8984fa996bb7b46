"""How much of the plane a picture shows, and in how many pixels."""

import math
from collections.abc import Iterable
from fractions import Fraction

from lifeapp.analysis.spots import travelled
from lifeapp.core.errors import LimitError
from lifeapp.core.motion import AT_REST, Motion
from lifeapp.core.numbers import readable
from lifeapp.core.tones import MEMORY
from lifeapp.export.frames import FrameSource
from lifeapp.export.labels import label_areas, text_areas
from lifeapp.export.request import Request
from lifeapp.render.camera import CLOSEST, Box, Camera
from lifeapp.render.colourings import trails
from lifeapp.render.framing import whole_view
from lifeapp.render.shape import coarse_viewport

MAX_SIDE = 16_384
MAX_PIXELS = 50_000_000
MAX_FRAMES = 2500
#: The most pixels in all of an animation's frames. MAX_FRAMES fit at any automatic size.
MAX_ANIMATED_PIXELS = 4_000_000_000

#: In pixels: the longer side that cells are enlarged to fill, and the longest before they shrink.
_STILL_SIDES, _ANIMATED_SIDES = (1200, 2400), (720, 1200)
_LARGEST_CELL = 40
#: The margin is this share of the longer side, and a cell and a half.
_MARGIN = Fraction(1, 30)
#: Room for text shrinks the cells, so that the text covers more of them and needs room again.
_LABEL_ROUNDS = 5


def framed(source: FrameSource, ages: Iterable[int], follow: Motion = AT_REST) -> Box:
    """The chosen view, or else a box that moves with `follow` and holds the cells at those ages."""
    request = source.request
    if request.view:
        return request.view.box
    boxes = [*_surroundings(request), *label_areas(request)]
    lags = (0, MEMORY) if request.colouring is trails else (0,)
    for age in ages:
        if box := _extent(source, age):
            for dx, dy in (travelled(request.shape, follow, age + lag) for lag in lags):
                boxes.append(Box(box.left - dx, box.top - dy, box.right - dx, box.bottom - dy))
    box = _around(boxes)
    for _ in range(_LABEL_ROUNDS if request.labels else 0):
        camera = natural_camera(request, box)
        if request.cell_size and _fits(_size(box, Fraction(request.cell_size))):
            camera = _camera(box, Fraction(request.cell_size))
        box = _around([*boxes, *map(_whole_cells, text_areas(request, camera))])
    return box


def camera_for(request: Request, box: Box, frames: int = 1) -> Camera:
    """The camera that shows the box. Beyond the limits, the LimitError says what would fit."""
    if request.cell_size and not _fits(_size(box, Fraction(request.cell_size))):
        raise LimitError(_too_large(request, box, frames))
    camera = (
        _camera(box, Fraction(request.cell_size))
        if request.cell_size
        else natural_camera(request, box)
    )
    _check_frames(camera, frames)
    return camera


def check_early(request: Request, first: Box) -> None:
    """Refuses an animation that its first frame shows to be hopeless, before any is run."""
    _check_frames(natural_camera(request, first), request.frames or 1)
    if request.cell_size and not _fits(_size(first, Fraction(1))):
        raise LimitError(_too_large(request, first, 1))


def _check_frames(camera: Camera, frames: int) -> None:
    width, height = camera.device_size
    if frames > (most := min(MAX_FRAMES, MAX_ANIMATED_PIXELS // (width * height))):
        raise LimitError(f"{readable(frames)} frames are too many; {most:,} would fit.")


def natural_camera(request: Request, box: Box) -> Camera:
    """The camera at the automatic size, where cells are whole pixels or pixels whole blocks."""
    if request.size:
        closest = CLOSEST + 1 if request.view else math.log2(_LARGEST_CELL * 2)
        return Camera(width=request.size[0], height=request.size[1]).fitted(box, 1, closest)
    if request.view:
        return request.view
    filled, longest = _ANIMATED_SIDES if request.animated else _STILL_SIDES
    side = max(box.right - box.left, box.bottom - box.top)
    if side <= longest:
        return _camera(box, Fraction(min(max(1, round(filled / side)), _LARGEST_CELL)))
    return _camera(box, Fraction(1, 1 << (math.ceil(side / longest) - 1).bit_length()))


def _around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
    margin = math.floor(max(right - left, bottom - top) * _MARGIN) + Fraction(3, 2)
    return Box(left - margin, top - margin, right + margin, bottom + margin)


def _whole_cells(box: Box) -> Box:
    edges = *map(math.floor, box[:2]), *map(math.ceil, box[2:])
    return Box(*map(Fraction, edges))


def _surroundings(request: Request) -> Iterable[Box]:
    rule, bounds = request.pattern.rule, request.pattern.bounds
    if request.selection:
        yield request.shape.box(request.selection)
    elif rule.edges and rule.area and bounds and rule.grid.rows_are_time:
        across = whole_view(rule, bounds)
        yield request.shape.box(bounds)._replace(left=across.left, right=across.right)
    elif rule.edges:
        yield whole_view(rule, bounds)


def _extent(source: FrameSource, age: int) -> Box | None:
    if not (bounds := source.bounds(age)):
        return None
    if source.rule.grid.keeps_rectangles:
        return source.request.shape.box(bounds)
    sketch = coarse_viewport(bounds)
    return source.request.shape.extent(bounds, (sketch, source.stored(age, sketch)))


def _size(box: Box, scale: Fraction) -> tuple[int, int]:
    return math.ceil((box.right - box.left) * scale), math.ceil((box.bottom - box.top) * scale)


def _fits(size: tuple[int, int], frames: int = 1) -> bool:
    most = min(MAX_PIXELS, MAX_ANIMATED_PIXELS // frames)
    return max(size) <= MAX_SIDE and math.prod(size) <= most


def _camera(box: Box, scale: Fraction) -> Camera:
    width, height = _size(box, scale)
    zoom = math.log2(scale.numerator) - math.log2(scale.denominator)
    return Camera(*box.centre, zoom, width, height)


def _too_large(request: Request, box: Box, frames: int) -> str:
    asked = map(readable, _size(box, Fraction(request.cell_size or 1)))
    problem = "A picture of {} × {} pixels is too large".format(*asked)
    longest = max(box.right - box.left, box.bottom - box.top)
    for scale in range(MAX_SIDE // longest, 0, -1):
        if _fits(size := _size(box, Fraction(scale)), frames):
            return f"{problem}; a cell size of {scale} would fit, at {size[0]:,} × {size[1]:,}."
    width, height = natural_camera(request, box).device_size
    return f"{problem}; the automatic cell size would fit, at {width:,} × {height:,}."
