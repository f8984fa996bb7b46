"""The menu that a right click on the canvas opens."""

from functools import partial

from lifeapp.analysis import LifeObject
from lifeapp.analysis.objects import is_moving
from lifeapp.analysis.picking import whole_at
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.document.document import Document
from lifeapp.ui.canvas.widget import Pointer
from lifeapp.ui.common.object_menu import add_object_rows, open_alone, show_objects
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.widgets import popup_menu
from lifeapp.ui.tab import Tab

#: Action ids. An empty one is a separator.
_TURNS = ("flip-x", "flip-y", "turn-right", "turn-left")
_FOR_STAMP = (*_TURNS, "snap", "", "stamp-replaces", "stamp-xor", "stamp-and", "", "put-down")
_FOR_SELECTION = (
    "cut",
    "copy",
    "paste",
    "clear-inside",
    "shrink",
    "",
    *_TURNS,
    "move-by",
    "snap",
    "rephase",
    "",
    "follow",
    "find-parent",
    "find-completion",
    "find-synthesis",
)
_FOR_SPACE = (
    "undo",
    "paste",
    "paste-in-place",
    "select-all",
    "",
    "add-label",
    "add-arrow",
    "",
    "fit",
    "keep-fitting",
    "show-objects",
    "find-parent",
)


def install(context: Context) -> list[Action]:
    context.tabs.each(lambda tab: tab.tools.menu_requested.connect(partial(_look, context, tab)))
    return []


def _look(context: Context, tab: Tab, pointer: Pointer) -> None:
    """Play pauses over an object, so that it is still there when a row is chosen."""

    def find(document: Document) -> LifeObject | None:
        found = whole_at(document.cells, document.rule, *pointer.cell, document.generation)
        if found:
            tab.session.pause()
        return found

    if tab.tools.stamp.floating or tab.selection.holds(*pointer.cell) or tab.canvas.camera.shift:
        _show(context, tab, pointer, None)
    else:
        tab.session.read(find, partial(_show, context, tab, pointer))


def _show(context: Context, tab: Tab, pointer: Pointer, found: LifeObject | None) -> None:
    if tab is not context.tab:
        return
    menu, frame = popup_menu(context.window), tab.session.frame

    def add(ids: tuple[str, ...]) -> None:
        for id in ids:
            if not id:
                menu.addSeparator()
            elif (action := context.actions.get(id)).text():
                menu.addAction(action)

    if found:
        cells = Cells.flat(found.bitmap)
        thing = Pattern(cells, frame.rule, name=found.label[:1].upper() + found.label[1:])
        add_object_rows(context, menu, thing, cells, moves=is_moving(found))
    elif tab.tools.stamp.floating:
        add(_FOR_STAMP)
        menu.addAction("Cancel", tab.tools.stamp.dismiss)
    elif tab.selection.holds(*pointer.cell):
        add(_FOR_SELECTION)
        menu.addAction("What Is This?", partial(show_objects, context))
        alone = partial(open_alone, context)
        menu.addAction("Open in a Tab", lambda: tab.session.read(Document.selected_pattern, alone))
    else:
        add(_FOR_SPACE)
    menu.popup(tab.canvas.mapToGlobal(pointer.position.toPoint()))
