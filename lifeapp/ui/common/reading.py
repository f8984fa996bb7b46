"""Reads a pattern in the background, and asks for what the reading turns out to need."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lifeapp.core.errors import MissingTable
from lifeapp.core.progress import Progress
from lifeapp.core.rule import Rule
from lifeapp.document.table_files import read_as, read_with_fallback, read_with_table
from lifeapp.formats import Reading, SeveralPatterns
from lifeapp.ui.context import Context

#: Such as `formats.read` with its path given. It takes `member` and `tables` by keyword.
Read = Callable[..., Reading]
#: Such as `Tasks.start` with its label given.
Start = Callable[[Callable[[Progress], object], Callable[..., object]], object]


class _Answers(NamedTuple):
    member: str | None = None
    #: The name of a table that was missing, and the file that was chosen for it.
    table: tuple[str, Path] | None = None


class AskingReader:
    """Asks which of an archive's patterns to read, and where a missing table is."""

    def __init__(
        self, context: Context, start: Start, read: Read, show: Callable[[Reading], object]
    ) -> None:
        self._context, self._start, self._read, self._show = context, start, read, show

    def begin(self) -> None:
        self._attempt(_Answers())

    def _attempt(self, answers: _Answers) -> None:
        present = self._context.frame.rule
        self._start(partial(self._work, answers, present), partial(self._finish, answers))

    def _work(
        self, answers: _Answers, present: Rule, progress: Progress
    ) -> Reading | SeveralPatterns | MissingTable:
        read = partial(self._read, progress, member=answers.member)
        try:
            if answers.table:
                return read_with_table(read, read_as(*answers.table))
            return read_with_fallback(read, present)
        except (SeveralPatterns, MissingTable) as question:
            return question

    def _finish(self, answers: _Answers, found: Reading | SeveralPatterns | MissingTable) -> None:
        if isinstance(found, Reading):
            self._show(found)
            return
        from lifeapp.ui.common import reading_forms  # The start need not wait for it.

        if isinstance(found, SeveralPatterns):
            reading_forms.ask_for_member(
                self._context, found, lambda name: self._attempt(answers._replace(member=name))
            )
        else:
            reading_forms.ask_for_missing_table(
                self._context,
                found,
                lambda path: self._attempt(answers._replace(table=(found.name, path))),
            )
