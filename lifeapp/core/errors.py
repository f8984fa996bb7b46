"""The errors that input can cause. Each message is one sentence, fit to show to a user."""

import logging
from typing import Self


class LifeError(Exception):
    """Base of every error that input can cause."""

    def reworded(self, message: str) -> Self:
        """The same error with another message, whatever its class is constructed from."""
        self.args = (message,)
        return self


class RuleError(LifeError):
    """A rule is misspelt, or cannot be run."""


class MissingTable(RuleError):
    """A rule's name means nothing to lifeapp, and no table of that name was found."""

    def __init__(self, message: str, name: str = "", places: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        #: Without a grid or an extension.
        self.name = name
        #: Where the table was looked for, in order: folders, or words such as "the pattern's file".
        self.places = places


class FormatError(LifeError):
    """A pattern cannot be read or written."""


class LimitError(LifeError):
    """Something is larger than a stated limit or the memory budget."""


def reason_for(error: Exception) -> str:
    """What to tell the user. An error that input should not cause is logged too."""
    if isinstance(error, LifeError):
        return str(error)
    logging.getLogger("lifeapp").error("Background work failed", exc_info=error)
    return f"Something went wrong inside lifeapp: {error!r}"
