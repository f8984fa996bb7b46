"""What OpenGL draws: lit cubes, the box round them and the sheet of the present slice."""

from itertools import product

import numpy as np
from OpenGL import GL
from pyqtgraph.opengl import GLLinePlotItem, GLMeshItem
from pyqtgraph.opengl.GLGraphicsItem import GLGraphicsItem
from pyqtgraph.opengl.shaders import FragmentShader, ShaderProgram, VertexShader
from PySide6.QtGui import QColor

from lifeapp.render.mesh import MAX_FACES, NORMALS, Block, Mesh
from lifeapp.render.palette import Palette
from lifeapp.ui.canvas.scene import translucent

# All the faces of an item look one way, so its colour can carry their normal.
_VERTEX_SHADER = """
    uniform mat4 u_mvp;
    uniform mat3 u_normal;
    attribute vec4 a_position;
    attribute vec4 a_color;
    varying vec3 v_inside;
    varying vec3 v_flat;
    varying float v_light;
    void main() {
        vec3 facing = normalize(u_normal * a_color.xyz);
        v_light = 0.42 + 0.62 * max(dot(facing, normalize(vec3(-0.45, 0.7, 0.6))), 0.0);
        v_inside = a_position.xyz - 0.5 * a_color.xyz;
        v_flat = 1.0 - abs(a_color.xyz);
        gl_Position = u_mvp * a_position;
    }
"""
_FRAGMENT_SHADER = """
    #ifdef GL_ES
    precision highp float;
    #endif
    uniform float u_plain[3];
    uniform float u_marked[3];
    uniform float u_slice[1];
    uniform float u_pixel[1];
    varying vec3 v_inside;
    varying vec3 v_flat;
    varying float v_light;
    void main() {
        vec3 colour = abs(v_inside.z - 0.5 - u_slice[0]) < 0.5
            ? vec3(u_marked[0], u_marked[1], u_marked[2])
            : vec3(u_plain[0], u_plain[1], u_plain[2]);
        vec3 off_centre = abs(fract(v_inside) - 0.5) * v_flat;
        float to_edge = 0.5 - max(off_centre.x, max(off_centre.y, off_centre.z));
        float rim = 1.0 - smoothstep(0.3, 1.3, to_edge / u_pixel[0]);
        float strength = 0.4 * (1.0 - smoothstep(0.06, 0.25, u_pixel[0]));
        gl_FragColor = vec4(colour * v_light * (1.0 - strength * rim), 1.0);
    }
"""
_TRIANGLES = (4 * np.arange(MAX_FACES)[:, None] + (0, 1, 2, 0, 2, 3)).reshape(-1, 3).astype("u4")
#: The ends of the twelve edges of a unit cube, and the corners of a sheet through it.
_EDGES = np.array(
    [np.roll((end, u, v), axis) for axis in range(3) for u, v, end in product((0, 1), repeat=3)]
)
_SHEET = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 0)])
_SHEET_OPACITY = 0.1
#: Cubes are this colour in the light, so that shade can be darker in either theme.
_PLAIN = "#c3cedd"


class Cubes(GLGraphicsItem):  # type: ignore[misc]
    """Centred on the origin, with y reversed, so that from above they look like the canvas."""

    def __init__(self) -> None:
        super().__init__()
        stages = [VertexShader(_VERTEX_SHADER), FragmentShader(_FRAGMENT_SHADER)]
        self._shader = ShaderProgram("cubes", stages, {"u_plain": _channels(_PLAIN)})
        self._sides = [
            GLMeshItem(self, color=(*normal, 1), shader=self._shader, computeNormals=False)
            for normal in NORMALS
        ]
        for side in self._sides:
            side.updateGLOptions({GL.GL_CULL_FACE: True, "glFrontFace": (GL.GL_CW,)})
        self._box, self._rim = (
            GLLinePlotItem(self, mode=mode, glOptions="translucent")
            for mode in ("lines", "line_strip")
        )
        self._sheet = GLMeshItem(self, glOptions="translucent", computeNormals=False)
        self._sheet.setDepthValue(1)
        self._extent: Block | None = None
        self._z = 0
        self.hide()

    def show_mesh(self, mesh: Mesh) -> None:
        self._extent = mesh.box
        self.show()
        self.resetTransform()
        self.translate(*(-length / 2 for length in mesh.box.size))
        self.scale(1, -1, 1, local=False)
        self._box.setData(pos=_EDGES * mesh.box.size)
        for side, faces in zip(self._sides, mesh.faces, strict=True):
            side.setVisible(len(faces) > 0)
            side.setMeshData(vertexes=faces.reshape(-1, 3), faces=_TRIANGLES[: 2 * len(faces)])
        self._mark_slice(mesh.box)

    def show_slice(self, z: int) -> None:
        has_moved, self._z = z != self._z, z
        if has_moved and self._extent:
            self._mark_slice(self._extent)

    def _mark_slice(self, extent: Block) -> None:
        z, slices = self._z, extent.slices
        level = z - slices.start if z in slices else -1
        self._shader["u_slice"] = [level]
        corners = _SHEET * extent.size + (0, 0, level + 0.5)
        self._rim.setData(pos=corners)
        self._sheet.setMeshData(vertexes=corners[:4], faces=_TRIANGLES[:2])
        for item in (self._rim, self._sheet):
            item.setVisible(z in slices)

    def set_palette(self, palette: Palette) -> None:
        self._shader["u_marked"] = _channels(palette.accent)
        self._box.setData(color=translucent(palette.text, 0.45))
        self._rim.setData(color=QColor(palette.accent))
        self._sheet.setColor(translucent(palette.accent, _SHEET_OPACITY))

    def set_pixel_size(self, cells: float) -> None:
        """The rims of the cubes are a pixel wide, and fade as the cubes get small."""
        self._shader["u_pixel"] = [cells]


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour[1:])]
