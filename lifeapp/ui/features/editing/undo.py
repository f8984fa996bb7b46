"""Undo, redo and a random soup."""

import random
from collections.abc import Callable
from functools import partial

from lifeapp.core.pattern import Pattern
from lifeapp.document.document import Document
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    def travel(command: Callable[[Document], None]) -> None:
        """It stops play, as undo also goes back to the generation of the edit."""
        session, canvas = context.tab.session, context.tab.canvas
        session.stop()
        before = session.frame.timeline.eras[0]

        def show_if_replaced(_: None) -> None:
            bounds, is_replaced = session.frame.bounds, session.frame.timeline.eras[0] is not before
            if is_replaced and bounds and bounds.intersection(canvas.visible_cells()) != bounds:
                canvas.fit()

        session.submit(command, show_if_replaced)

    row = partial(Action, menu="Edit", group=10, bar="start")
    return [
        row(
            "undo",
            lambda: f"Undo {context.frame.undo_name or ''}".strip(),
            partial(travel, Document.undo),
            keys=("Ctrl+Z",),
            icon="ph.arrow-u-up-left",
            summary="Undo",
            enabled=lambda: context.frame.undo_name is not None,
            repeats=True,
        ),
        row(
            "redo",
            lambda: f"Redo {context.frame.redo_name or ''}".strip(),
            partial(travel, Document.redo),
            keys=("Ctrl+Shift+Z", "Ctrl+Y"),
            icon="ph.arrow-u-up-right",
            summary="Redo",
            enabled=lambda: context.frame.redo_name is not None,
            repeats=True,
        ),
        row(
            "soup",
            "Random Soup",
            partial(_open_soup, context),
            group=60,
            keys=("Ctrl+Shift+R",),
            icon="ph.dice-five",
        ),
    ]


def _open_soup(context: Context) -> None:
    from lifeapp.document.soups import soup_for  # The start need not wait for it.

    rule = context.frame.rule

    def load(document: Document) -> None:
        document.load(Pattern(soup_for(rule, random.getrandbits(32)), rule, name="Random soup"))

    open_in_tab(context, load, preview=True)
