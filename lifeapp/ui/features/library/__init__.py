"""The library panel: finding a pattern, opening it, and dragging it to the canvas."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDrag

from lifeapp import formats, library
from lifeapp.core.errors import LifeError
from lifeapp.core.limits import MEGABYTE
from lifeapp.document.frame import Frame
from lifeapp.document.speeds import DEFAULT_SPEED, nearest_speed
from lifeapp.library import Entry
from lifeapp.render.camera import FURTHEST
from lifeapp.rules import parse_rule
from lifeapp.ui.common.opening import open_entry
from lifeapp.ui.context import Context
from lifeapp.ui.features.library.panel import LibraryPanel
from lifeapp.ui.features.library.user_library import UserLibrary
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.tab import Tab

#: A drag needs its text at once, so only what can be read and written in a moment is dragged.
_MAX_DRAGGED_BYTES = MEGABYTE // 2
_MAX_DRAGGED_CELLS = 500_000

#: By category. Further out, the view would only chase the gliders that have escaped.
_FURTHEST_ZOOMS = {"Guns": 2.0, "Methuselahs": 0.0}


def install(context: Context) -> list[Action]:
    content = LibraryPanel(context.tasks, context.theme)
    content.list.picked.connect(partial(open_entry, context))
    content.list.dragged.connect(partial(_drag, context))
    context.tabs.each(lambda tab: tab.session.loaded.connect(partial(_apply_entry_view, tab)))
    context.tabs.follow(
        lambda tab: tab.session.frame_changed,
        lambda: content.show_open(_id_of(context.frame)),
    )
    panel = context.window.add_panel("Library", content, "left", shown=True)

    def find() -> None:
        panel.show()
        content.field.setFocus()
        content.field.selectAll()

    return [
        panel.action("ph.books", "F9", "Ctrl+L", bar="start"),
        Action("find", "Find a Pattern", find, "Library", 10, ("Ctrl+F",), "ph.magnifying-glass"),
        *UserLibrary(context, content).actions(),
    ]


def _id_of(frame: Frame) -> str | None:
    """An entry's card holds only while the pattern has the entry's rule and description."""
    details = frame.details
    if (entry := details.library_id and library.find(details.library_id)) and frame.edited:
        is_described = entry.description == details.description
        return entry.id if is_described and parse_rule(entry.rule) == frame.rule else None
    return details.library_id or (str(details.path) if details.path else None)


def _apply_entry_view(tab: Tab) -> None:
    """However an entry was opened, it gets its view and its speed."""
    canvas, library_id = tab.canvas, tab.session.frame.details.library_id
    entry = library.find(library_id) if library_id else None
    if entry and entry.view:
        canvas.navigator.fit(canvas.shape.box(entry.view), glide=False)
    if entry:
        tab.session.set_speed(nearest_speed(entry.speed) if entry.speed else DEFAULT_SPEED)
    furthest = _FURTHEST_ZOOMS.get(entry.category, FURTHEST) if entry else FURTHEST
    canvas.navigator.keep_in_sight(
        entry is not None and _should_stay_in_sight(entry, tab), furthest
    )


def _should_stay_in_sight(entry: Entry, tab: Tab) -> bool:
    """A close look at one part stays where it is, and so do a circuit's switches and lamps."""
    bounds = tab.session.frame.timeline.eras[0].cells.bounds
    is_close_up = entry.view and bounds and not entry.view.covers(bounds)
    return not (is_close_up or any(label.has_value for label in entry.labels))


def _drag(context: Context, entry: Entry) -> None:
    try:
        text = _dragged_text(entry)
    except LifeError as error:
        context.tab.notices.show_failure(str(error))
        return
    carried = QMimeData()
    carried.setText(text)
    drag = QDrag(context.window)
    drag.setMimeData(carried)
    drag.exec(Qt.DropAction.CopyAction)
    context.tab.canvas.setFocus()


def _dragged_text(entry: Entry) -> str:
    if entry.is_within(_MAX_DRAGGED_BYTES):
        pattern = entry.pattern()
        if pattern.cells.population <= _MAX_DRAGGED_CELLS:
            # A part is dragged in to be used, and its labels would crowd the circuit.
            return formats.to_text(replace(pattern, labels=()))
    raise LifeError(f"“{entry.name}” is too large to drag. Open it, and copy what you need.")
