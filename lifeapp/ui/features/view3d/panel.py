"""The 3D panel: the cubes, or a line on why they cannot be shown, over the slice control."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QGuiApplication, QOffscreenSurface, QOpenGLContext, QShowEvent
from PySide6.QtWidgets import QWidget

from lifeapp.core.numbers import readable
from lifeapp.core.progress import Progress
from lifeapp.render.mesh import Mesh
from lifeapp.ui.context import Context
from lifeapp.ui.features.view3d.mesh_source import MeshSource
from lifeapp.ui.features.view3d.slice_choice import SliceChoice
from lifeapp.ui.features.view3d.slices import SliceControl
from lifeapp.ui.style.layouts import column
from lifeapp.ui.style.widgets import label
from lifeapp.ui.tab import Tab

if TYPE_CHECKING:
    from lifeapp.ui.features.view3d.orbit import OrbitView

_LEAST_OPENGL = 2, 1


class CubesPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.view: OrbitView | None = None
        self._context, self._has_started = context, False
        self.sources = context.tabs.each(lambda tab: MeshSource(tab, partial(self._viewer, tab)))
        self.choices = context.tabs.each(lambda tab: SliceChoice(tab, self.sources[tab]))
        self.slices = SliceControl(context, self.sources, self.choices)
        context.tabs.changed.connect(lambda: self.sources.current.query.review())
        self._note = label(role="muted", wrap=True)
        self._note.setObjectName("space-note")
        self._note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._note.setContentsMargins(12, 6, 12, 6)
        self._note.hide()
        # The siblings of a native widget become native too, so the view has none.
        self._holder = QWidget()
        self._column = column((self._holder, 1), self._note, self.slices, on=self, spacing=0)

    def sizeHint(self) -> QSize:
        return QSize(self._context.window.width() * 2 // 5, 400)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._has_started:
            self._has_started = True
            self.slices.add_buttons("slice-down", "slice-up")
            if problem := _platform_problem():
                self._do_without(problem)
            else:
                self._say("Starting the 3D view…")
                self._context.tasks.start(None, _import_pyopengl, self._start)
        self.sources.current.query.review()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Beside a native OpenGL view, Qt does not repaint what a menu or pop-up has covered."""
        if event.type() == QEvent.Type.Expose:
            self.window().update()
        return False

    def _start(self, problem: str | None) -> None:
        if problem := problem or _display_problem():
            self._do_without(problem)
        else:
            self._add_view()
            self.sources.current.query.review()

    def _do_without(self, problem: str) -> None:
        self._say(f"There is no 3D view, as {problem}. Slices can still be edited.")
        self._column.setStretchFactor(self._note, 1)
        self._holder.hide()

    def _add_view(self) -> None:
        from lifeapp.ui.features.view3d.orbit import OrbitView

        context, view = self._context, OrbitView()
        column(view, on=self._holder)
        self.view = view
        context.window.windowHandle().installEventFilter(self)
        view.set_palette(context.theme.palette)
        context.theme.changed.connect(lambda: view.set_palette(context.theme.palette))
        context.actions.get("fit").triggered.connect(view.fit)
        context.tabs.follow(lambda tab: tab.session.loaded, view.fit)
        context.tabs.follow(lambda tab: tab.canvas.view_changed, self._show_slice)
        context.tabs.follow(lambda tab: self.sources[tab].changed, self._show_mesh)

    def _viewer(self, tab: Tab) -> OrbitView | None:
        return self.view if self.isVisible() and tab is self._context.tab else None

    def _show_mesh(self) -> None:
        snapshot = self.sources.current.snapshot
        if self.view and snapshot and (mesh := snapshot.mesh):
            self._show_slice()
            self.view.show_mesh(mesh)
            self._say(_omissions(mesh))

    def _show_slice(self) -> None:
        if self.view:
            self.view.cubes.show_slice(self._context.tab.canvas.z)

    def _say(self, text: str) -> None:
        self._note.setText(text)
        self._note.setVisible(bool(text))


def _omissions(mesh: Mesh) -> str:
    if not mesh.part:
        return ""
    size = " × ".join(map(readable, mesh.part.size))
    return f"Too large to show whole: these are the {size} cells around the canvas."


def _platform_problem() -> str | None:
    if (platform := QGuiApplication.platformName()) in ("offscreen", "minimal", "vnc"):
        return f"Qt’s {platform} platform cannot show OpenGL"
    return None


def _import_pyopengl(_: Progress) -> str | None:
    """It takes long, and needs no Qt. Returns what went wrong."""
    try:
        import_module("OpenGL.GL.shaders")
    except Exception as error:  # Without libGL, PyOpenGL raises all sorts.
        return f"PyOpenGL could not be loaded ({error})"
    return None


def _display_problem() -> str | None:
    context, surface = QOpenGLContext(), QOffscreenSurface()
    if not context.create():
        return "this display offers no OpenGL"
    surface.create()
    if not context.makeCurrent(surface):
        return "OpenGL could not be started"
    context.doneCurrent()
    if not context.isOpenGLES() and context.format().version() < _LEAST_OPENGL:
        return "it needs OpenGL 2.1"
    return None
