"""Opening a random soup in the present rule."""

import random
from functools import partial

from lifeapp.core.pattern import Pattern
from lifeapp.document.document import Document
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    run, keys = partial(_open_soup, context), ("Ctrl+Shift+R",)
    return [Action("soup", "Random Soup", run, "Edit", 60, keys, "ph.dice-five", "start")]


def _open_soup(context: Context) -> None:
    from lifeapp.document.soups import soup_for  # The start need not wait for it.

    rule = context.frame.rule

    def load(document: Document) -> None:
        document.load(Pattern(soup_for(rule, random.getrandbits(32)), rule, name="Random soup"))

    open_in_tab(context, load, preview=True)
