"""The rows of the Help menu that open a page of the manual."""

from functools import partial

from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    return [
        Action("read-rules", "The Rules of Life", partial(_read, context, "life"), "Help", 20),
        Action("read-glossary", "Glossary", partial(_read, context, "glossary"), "Help", 20),
        Action(
            "read-manual",
            "Manual",
            partial(_read, context, "start"),
            "Help",
            20,
            icon="ph.book-open",
        ),
    ]


def _read(context: Context, page: str) -> None:
    from lifeapp.ui.features.help.manual import Manual  # The start need not wait for it.

    open_ones = (each for each in context.window.findChildren(Manual) if each.isVisible())
    manual = next(open_ones, None) or Manual(context)
    manual.turn_to(page)
    manual.show()
    manual.raise_()
    manual.activateWindow()
