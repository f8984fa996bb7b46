"""Parses what is typed in the picker. A table that takes long to compile goes to the background."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from lifeapp.core.errors import LifeError
from lifeapp.core.progress import Cancelled, Progress, cancellable, unwatched
from lifeapp.core.rule import Rule
from lifeapp.document.commands import Grace
from lifeapp.document.table_files import as_files, with_file_of
from lifeapp.rules import Surroundings, rule_from, table_of
from lifeapp.ui.jobs import LatestJob, Tasks

_SECONDS_AT_ONCE = 0.05


class TypedRules:
    """Tables are also looked for in the tab, and in the folder of its file."""

    def __init__(self, tasks: Tasks, present: Rule, path: Path | None) -> None:
        self._job, self._present = LatestJob(tasks), present
        self._near = Surroundings(as_files(present), path.parent if path else None)

    @property
    def is_busy(self) -> bool:
        return self._job.running is not None

    def cancel(self) -> None:
        self._job.cancel()

    def parse(
        self, text: str, done: Callable[[Rule], object], failed: Callable[[str], object]
    ) -> None:
        self.cancel()
        try:
            with cancellable(Grace(_SECONDS_AT_ONCE).check):
                rule = self._parsed(text)
        except Cancelled:
            self._job.start(None, partial(self._parsed, text), done, failed)
        except LifeError as error:
            failed(str(error))
        else:
            done(rule)

    def _parsed(self, text: str, progress: Progress = unwatched) -> Rule:
        rule = rule_from(text, self._near)
        _ = rule.states, rule.appearance  # A built-in table works these out when first asked.
        return with_file_of(table_of(self._present), rule)
