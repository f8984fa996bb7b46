"""Copying a document for a script, and taking the script's changes back."""

from dataclasses import replace
from typing import NamedTuple

from lifeapp.document.checkpoints import Checkpoint
from lifeapp.document.document import Document
from lifeapp.document.timeline import Era
from lifeapp.scripting.messages import TabCopy

_CHANGE = "Script"


class ScriptStart(NamedTuple):
    copy: TabCopy
    #: Every edit of the cells or the rule changes these; moving in time does not.
    eras: tuple[Era, ...]


def copy_for_script(document: Document) -> ScriptStart:
    return ScriptStart(TabCopy(document.pattern, document.selection), document.timeline.eras)


def changes_pattern(start: ScriptStart, end: TabCopy) -> bool:
    old, new = start.copy.pattern, end.pattern
    return bool(end.edits) or (new.generation, new.labels) != (old.generation, old.labels)


def apply_changes(document: Document, start: ScriptStart, end: TabCopy) -> bool:
    """As one step of undo. If the user has edited meanwhile, change nothing and return False."""
    if changes_pattern(start, end):
        timeline = document.timeline
        has_relabelled = end.pattern.labels != start.copy.pattern.labels
        labels = end.pattern.labels if has_relabelled else document.labels
        if timeline.eras != start.eras or (
            has_relabelled and document.labels != start.copy.pattern.labels
        ):
            return False
        first, last = start.copy.pattern.generation, end.pattern.generation
        if end.edits or timeline.era_at(first) is not timeline.era_at(last):
            # The script saw no later edits, so they are left to undo, as by any edit of the past.
            past = tuple(era for era in timeline.eras if era.start <= first)
            timeline = replace(timeline, eras=past)
        for edit in end.edits:
            timeline = timeline.branched(Era(edit.generation, edit.cells, edit.rule, _CHANGE))
        document.continue_from(_CHANGE, timeline, Checkpoint(last, end.pattern.cells), labels)
    if end.selection != start.copy.selection:
        document.selection = end.selection
    return True
