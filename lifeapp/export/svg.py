"""SVG: one path for each colour, over a repeating grid."""

import base64
import io
import re
from collections.abc import Iterable
from typing import BinaryIO
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np
from PIL import Image

from lifeapp.core.progress import Progress
from lifeapp.core.rect import Rect
from lifeapp.export.border import SHADE, GridBorder, border_in
from lifeapp.export.frames import FrameRaster, frame_rasters
from lifeapp.export.painting import painted
from lifeapp.export.request import Plan
from lifeapp.formats.scripts import without_scripts
from lifeapp.render.camera import Camera, Point
from lifeapp.render.icons import icon_side, state_pictures
from lifeapp.render.palette import blend, hexadecimal, packed, to_channels
from lifeapp.render.shape import CellShape

#: With more cells than this, or with several to a pixel, the file holds a PNG instead.
MAX_SHAPES = 500_000

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
#: A zoom at which every cell shape shows its corners.
_CLOSE = 6


def write(planned: Plan, file: BinaryIO, progress: Progress) -> None:
    raster, pattern = next(frame_rasters(planned, progress)), planned.request.pattern
    width, height = planned.camera.device_size
    size = {"width": str(width), "height": str(height)}
    svg = Element("svg", size, xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}")
    credit = "\n".join(filter(None, [pattern.author, without_scripts(pattern.description)]))
    for tag, text in ("title", pattern.name), ("desc", credit):
        if text:
            SubElement(svg, tag).text = _NOT_IN_XML.sub("", text)
    marked = (raster.colours != raster.colours[0])[raster.pixels]
    if raster.viewport.shift or np.count_nonzero(marked) > MAX_SHAPES:
        _embed(svg, size, painted(planned, raster))
    else:
        SubElement(svg, "rect", size, fill=planned.request.palette.background)
        _draw_cells(svg, size, planned, raster, progress)
        if border := border_in(planned.request, raster.camera):
            _draw_border(svg, planned, border)
        if raster.marks:
            _embed(svg, size, raster.marks)
    indent(svg)
    ElementTree(svg).write(file, "utf-8", xml_declaration=True)


def _embed(svg: Element, attributes: dict[str, str], image: Image.Image) -> None:
    png = io.BytesIO()
    image.save(png, "PNG")
    data = base64.b64encode(png.getvalue()).decode()
    SubElement(svg, "image", attributes, href=f"data:image/png;base64,{data}")


class _Tiling:
    """Every grid repeats after two cells each way, so four outlines place all the others."""

    def __init__(self, shape: CellShape, raster: FrameRaster) -> None:
        camera, (x, y) = raster.camera, raster.viewport[:2]

        def middle(dx: int, dy: int) -> complex:
            return complex(*camera.point_of(shape.centre(x + dx, y + dy))) * camera.ratio

        self.across, self.down = middle(2, 0) - middle(0, 0), middle(0, 2) - middle(0, 0)
        self._starts, self._sides = {}, {}
        for dx, dy in (0, 0), (1, 0), (0, 1), (1, 1):
            close = Camera(*shape.centre(x + dx, y + dy), _CLOSE, 0, 0)
            outline = dict.fromkeys(shape.trace(close, Rect(x + dx, y + dy, 1, 1)))
            corners = np.array([complex(*each) for each in outline])
            corners *= 2 ** (camera.device_zoom - _CLOSE)
            self._starts[dx, dy] = middle(dx, dy) + complex(corners[0])
            self._sides[dx, dy] = _pairs((side.real, side.imag) for side in np.diff(corners))

    def path(self, column: int, row: int, origin: complex = 0) -> str:
        """The SVG path around a cell, whose column and row count from the raster's corner."""
        kind = column % 2, row % 2
        start = self._starts[kind] + column // 2 * self.across + row // 2 * self.down - origin
        return f"M{_pairs([(start.real, start.imag)])}l{self._sides[kind]}z"

    @property
    def origin(self) -> complex:
        return self._starts[0, 0]


def _draw_cells(
    svg: Element, size: dict[str, str], planned: Plan, raster: FrameRaster, progress: Progress
) -> None:
    tiling, lines = _Tiling(planned.request.shape, raster), planned.lines
    group = Element("g", {"stroke-linejoin": "round"})
    if lines:
        shade = blend(raster.colours[:1], packed(lines.palette.grid), lines.strength)
        group.set("stroke", hexadecimal(shade[0]))
        _define_grid(svg, tiling, hexadecimal(shade[0]))
        SubElement(svg, "rect", size, fill="url(#grid)")
    svg.append(group)
    if planned.has_icons:
        _draw_icons(svg, tiling, planned, raster, progress)
        return
    colours = raster.colours[raster.pixels]
    used = np.unique(raster.colours[np.unique(raster.pixels)])
    for colour in used[used != raster.colours[0]]:
        rows = []
        for row, matches in enumerate(colours == colour):
            progress(0)
            rows.append("".join(tiling.path(x, row) for x in np.flatnonzero(matches).tolist()))
        SubElement(group, "path", fill=hexadecimal(colour), d="".join(rows))


def _draw_icons(
    svg: Element, tiling: _Tiling, planned: Plan, raster: FrameRaster, progress: Progress
) -> None:
    """Each state is one small image, which its cells refer to."""
    request, side, origin = planned.request, tiling.across.real / 2, tiling.origin
    pictures = state_pictures(request.pattern.rule, request.palette, icon_side(raster.camera))
    images, inset = SubElement(svg, "defs"), 0.5 if planned.lines else 0
    size = dict.fromkeys(("width", "height"), f"{side - 2 * inset:.7g}")
    for state in np.unique(raster.pixels[raster.pixels > 0]).tolist():
        _embed(
            images, size | {"id": f"state{state}"}, Image.fromarray(to_channels(pictures[state]))
        )
    for row, states in enumerate(raster.pixels):
        progress(0)
        for column in np.flatnonzero(states).tolist():
            corner = origin.real + column * side + inset, origin.imag + row * side + inset
            x, y = _pairs([corner]).split()
            SubElement(svg, "use", href=f"#state{states[column]}", x=x, y=y)


def _define_grid(svg: Element, tiling: _Tiling, colour: str) -> None:
    origin = tiling.origin
    box = {"x": origin.real, "y": origin.imag}
    box |= {"width": tiling.across.real, "height": tiling.down.imag}
    place = {key: f"{length:.9g}" for key, length in box.items()}
    tile = SubElement(
        SubElement(svg, "defs"), "pattern", place, id="grid", patternUnits="userSpaceOnUse"
    )
    outlines = (tiling.path(x, y, origin) for x in range(-3, 5) for y in range(-1, 3))
    SubElement(tile, "path", fill="none", stroke=colour, d="".join(outlines))


def _draw_border(svg: Element, planned: Plan, border: GridBorder) -> None:
    inside = f"M{_pairs(border.corners)}z" if border.corners else ""
    outside = "M0 0H{}V{}H0z".format(*planned.camera.device_size) + inside
    shade = {"fill": planned.request.palette.major_grid, "fill-opacity": str(SHADE)}
    SubElement(svg, "path", shade | {"fill-rule": "evenodd"}, d=outside)
    SubElement(svg, "path", fill="none", stroke=border.colour, d=inside)


def _pairs(points: Iterable[Point]) -> str:
    return " ".join(f"{round(length, 2) + 0:.7g}" for point in points for length in point)
