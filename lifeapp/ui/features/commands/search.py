"""The commands in the menus, and which of them some words mean."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lifeapp.ui.shell.actions import Action
from lifeapp.ui.shell.menus import MENUS


class ListedAction(NamedTuple):
    row: Action
    name: str
    #: Such as "View ▸ Theme".
    place: str


def commands_in(rows: Iterable[Action], *, with_choices: bool = False) -> list[ListedAction]:
    """In the order of the menus. The choices are such rows as the recent files."""
    listed = [(row.menu, row) for row in rows if row.menu]
    listed.sort(key=lambda each: (MENUS.index(each[0].split("/")[0]), each[1].group))
    commands = []
    for menu, row in listed:
        place = menu.replace("/", " ▸ ")
        if not row.choices:
            commands.append(ListedAction(row, row.summary or row.title.rstrip("…"), place))
        elif with_choices:
            inside = f"{place} ▸ {row.title}"
            commands += [
                ListedAction(each, each.title, inside) for each in row.choices() if each.run
            ]
    return commands


def matching(commands: Iterable[ListedAction], text: str) -> list[ListedAction]:
    """Those that have every word, in their name or their place. The best comes first."""
    words = text.casefold().split()

    def has_words(command: ListedAction) -> bool:
        known = f"{command.name} {command.row.title} {command.place}".casefold()
        return all(word in known for word in words)

    def begin_words_of(known: str) -> bool:
        return all(re.search(rf"\b{re.escape(word)}", known.casefold()) for word in words)

    def rank(command: ListedAction) -> tuple[bool, ...]:
        name, phrase = command.name.casefold(), " ".join(words)
        inexact = name != phrase, not name.startswith(phrase)
        return *inexact, not begin_words_of(name), not begin_words_of(f"{name} {command.place}")

    return sorted(filter(has_words, commands), key=rank)
