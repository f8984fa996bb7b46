"""Undo and redo."""

from collections.abc import Callable
from functools import partial

from lifeapp.document.document import Document
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    def undo_or_redo(command: Callable[[Document], None]) -> None:
        """It stops play, as undo also goes back to the generation of the edit."""
        session, canvas = context.tab.session, context.tab.canvas
        session.stop()
        before = session.frame.timeline.eras[0]

        def show_if_replaced(_: None) -> None:
            bounds, is_replaced = session.frame.bounds, session.frame.timeline.eras[0] is not before
            if is_replaced and bounds and not canvas.visible_cells().covers(bounds):
                canvas.fit()

        session.submit(command, show_if_replaced)

    row = partial(Action, menu="Edit", group=10, bar="start")
    return [
        row(
            "undo",
            lambda: f"Undo {context.frame.undo_name or ''}".strip(),
            partial(undo_or_redo, Document.undo),
            keys=("Ctrl+Z",),
            icon="ph.arrow-u-up-left",
            summary="Undo",
            enabled=lambda: context.frame.undo_name is not None,
            repeats=True,
        ),
        row(
            "redo",
            lambda: f"Redo {context.frame.redo_name or ''}".strip(),
            partial(undo_or_redo, Document.redo),
            keys=("Ctrl+Shift+Z", "Ctrl+Y"),
            icon="ph.arrow-u-up-right",
            summary="Redo",
            enabled=lambda: context.frame.redo_name is not None,
            repeats=True,
        ),
    ]
