"""The envelope: the trail of every cell that has been live."""

from functools import partial

from lifeapp.document.document import Document
from lifeapp.rules.marked import cleared_envelope, has_envelope, with_envelope
from lifeapp.ui.common.undo_offer import UndoOffer
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    submit = partial(context.tabs.each(partial(UndoOffer, context)).call, UndoOffer.submit)

    def is_kept() -> bool:
        return has_envelope(context.frame.rule)

    def clear() -> None:
        context.tab.session.submit(_clear, label="Clear the Envelope")

    row = partial(Action, menu="Run/Envelope", group=80)
    return [
        row(
            "envelope",
            "Keep the Envelope",
            submit(_toggle),
            keys=("Shift+H",),
            enabled=lambda: is_kept() or context.frame.rule.states == 2,
            checked=is_kept,
        ),
        row(
            "clear-envelope",
            "Clear the Envelope",
            clear,
            keys=("Shift+C",),
            icon="ph.eraser",
            enabled=is_kept,
        ),
    ]


def _toggle(document: Document) -> str | None:
    if has_envelope(document.rule):
        return document.edit("Drop the Envelope", document.cells, document.rule.unmarked)
    rule, cells = with_envelope(document.rule, document.cells)
    return document.edit("Keep the Envelope", cells, rule)


def _clear(document: Document) -> None:
    document.edit("Clear the Envelope", cleared_envelope(document.rule, document.cells))
