"""The pop-up menu for an object or a selection, on the canvas or in a list."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from lifeapp import formats
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.ui.common.synthesis import HOW_TO_MAKE, show_synthesis
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.style.widgets import application


def add_object_rows(
    context: Context, menu: QMenu, thing: Pattern, on_canvas: Cells | None, *, moves: bool
) -> None:
    """`on_canvas` is where the object is now. It is None for one that is not there yet."""
    tab, actions = context.tab, context.actions

    def select(then: Callable[[], object] = lambda: None) -> None:
        if on_canvas:
            tab.session.stop()
            tab.selection.submit(partial(tab.selection.aimer.hold, on_canvas))
            tab.session.after(lambda: tab is context.tab and then())

    def copy() -> None:
        application().clipboard().setText(
            formats.to_text(formats.clipping(thing.cells, thing.rule))
        )

    def follow() -> None:
        if actions.get("follow").isChecked():  # It is following another.
            actions.get("follow").trigger()
        actions.get("follow").trigger()
        tab.session.after(lambda: tab.selection.set(None))  # It was selected only for Follow.

    menu.addAction(thing.name.replace("&", "&&")).setEnabled(False)
    menu.addAction("Select and Aim" if moves else "Select", lambda: select()).setEnabled(
        bool(on_canvas)
    )
    menu.addAction("Copy", copy)
    if moves:
        menu.addAction("Follow", partial(select, follow)).setEnabled(bool(on_canvas))
    explain = menu.addAction("What Is This?", partial(select, partial(show_objects, context)))
    explain.setEnabled(bool(on_canvas))
    menu.addAction(HOW_TO_MAKE, partial(show_synthesis, context, thing))
    menu.addAction("Open in a Tab", partial(open_alone, context, thing))


def show_objects(context: Context) -> None:
    if not (panel := context.actions.get("show-objects")).isChecked():
        panel.trigger()


def open_alone(context: Context, pattern: Pattern) -> None:
    open_in_tab(context, lambda document: document.load(pattern))
