"""The figures in the status bar, and their exact values on request."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from lifeapp.core.numbers import exact, readable, signed
from lifeapp.ui.context import Context
from lifeapp.ui.features.playback.readout import Readout
from lifeapp.ui.features.playback.selection_readout import show_selection
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.widgets import Form

#: A shortened figure still shows its part below this, so that a small step is seen.
_TAIL = 10**6


def install(context: Context) -> list[Action]:
    generation, population = Readout("Generation", "0,000"), Readout("Population", "0,000")
    rate, cell = Readout("Running at", "00.0 gen/s"), Readout("Cell", "−00, −00")
    zoom, engine = Readout("Zoom", "00 px/cell"), Readout("Engine", "tiles")
    for readout in (generation, population, rate):
        context.window.statusBar().addWidget(readout)
    selection = Readout("Selection", "00 × 00 at 00, 00  ·  00 cells")
    for readout in (selection, cell, zoom, engine):
        context.window.add_status_widget(readout)
    show_selection(context, selection, (zoom, engine))
    show_exact = partial(_show_exact, context)
    for readout in (generation, population, selection):
        readout.setToolTip("Click for every digit")
        readout.setCursor(Qt.CursorShape.PointingHandCursor)
        readout.clicked.connect(lambda: show_exact())

    def show_frame() -> None:
        frame, session = context.frame, context.tab.session
        generation.show_value(_figure(frame.generation))
        population.show_value(_figure(frame.population))
        rate.show_value(_rate_text(frame.rate) if session.playing and frame.rate else "")
        # In a narrow window, the selection's figures need the room.
        rate.setVisible(bool(rate.value) or not context.tab.selection.area)
        engine.show_value(frame.engine)

    def show_cell() -> None:
        place = pointer.cell if (pointer := context.tab.canvas.pointer) else ()
        cell.show_value(", ".join(map(signed, place)))

    follow = context.tabs.follow
    follow(lambda tab: tab.session.frame_changed, show_frame)
    follow(lambda tab: tab.session.playing_changed, show_frame)
    follow(lambda tab: tab.canvas.pointer_moved, show_cell)
    follow(
        lambda tab: tab.canvas.view_changed,
        lambda: zoom.show_value(context.tab.canvas.camera.label),
    )
    return [Action("exact", "Exact Figures…", show_exact, "View", 85, ("Ctrl+Shift+I",))]


def _figure(number: int) -> str:
    """1,234, or 1×10¹⁰⁰ + 40, or 1.845×10¹⁹ (…551,616)."""
    short = readable(number)
    if "×" not in short:
        return short
    rest = number - round(number, 4 - len(exact(number)))
    if abs(rest) >= _TAIL:
        return f"{short} (…{number % _TAIL:07,})"
    return f"{short} {'−' if rest < 0 else '+'} {abs(rest):,}" if rest else short


def _rate_text(rate: float | int) -> str:
    """Three digits: the rest would only flicker."""
    if rate < 100:
        return f"{rate:.1f} gen/s"
    whole = int(rate)
    return f"{readable(round(whole, 3 - len(exact(whole))))} gen/s"


def _show_exact(context: Context) -> None:
    frame = context.frame
    figures = {"Generation": frame.generation, "Population": frame.population}
    if frame.bounds:
        figures |= zip(("Left", "Top", "Width", "Height"), frame.bounds, strict=True)
    if area := context.tab.selection.area:
        names = (f"Selection’s {side}" for side in ("left", "top", "width", "height"))
        figures |= zip(names, area, strict=True)
    text = "\n".join(f"{name}: {exact(figure)}" for name, figure in figures.items())
    field = QPlainTextEdit(readOnly=True, plainText=text)
    form = Form(context.window, "Exact Figures", "Copy")
    form.add_field("The pattern at this moment", field)
    form.accepted.connect(lambda: QGuiApplication.clipboard().setText(text))
    form.open()
