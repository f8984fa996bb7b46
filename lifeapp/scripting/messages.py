"""What the window and the script's process send each other."""

from pathlib import Path
from typing import NamedTuple

from lifeapp.core.pattern import Pattern
from lifeapp.core.processes import ProcessEnded
from lifeapp.core.rect import Rect


class TabCopy(NamedTuple):
    pattern: Pattern
    selection: Rect | None
    #: The pattern just after the script's first edit, and after its last if that was later.
    edits: tuple[Pattern, ...] = ()


class RunRequest(NamedTuple):
    #: What was typed, or a file.
    source: str | Path
    tab: TabCopy


class CompletionRequest(NamedTuple):
    word: str


class StopRequest(NamedTuple):
    pass


class Printed(NamedTuple):
    #: Text, or a PNG.
    content: str | bytes
    is_error: bool = False


class Completions(NamedTuple):
    word: str
    names: list[str]


class RunResult(NamedTuple):
    #: None if the tab is to stay as it is.
    tab: TabCopy | None = None
    opened: tuple[Pattern, ...] = ()
    failed: bool = False
    #: The source is the start of a statement, and has not been run.
    needs_more: bool = False


ScriptReply = Printed | Completions | RunResult | ProcessEnded
