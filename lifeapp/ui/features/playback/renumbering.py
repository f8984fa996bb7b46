"""Giving the present generation another number."""

from functools import partial

from lifeapp.core.errors import LifeError
from lifeapp.document.document import Document
from lifeapp.ui.common.number_form import ask_for_numbers
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    return [Action("set-generation", "Set Generation…", partial(_ask, context), "Run", 70)]


def _ask(context: Context) -> None:
    session = context.tab.session
    session.stop()

    def explain(generation: int) -> str:
        if generation < 0:
            raise LifeError("A generation cannot be negative.")
        return "The cells stay as they are, and the timeline starts here."

    def renumber(generation: int) -> None:
        session.submit(partial(Document.make_start, generation=generation))

    starts = {"Set the generation to": session.frame.generation}
    ask_for_numbers(context, "Set Generation", "Set", starts, explain, renumber)
