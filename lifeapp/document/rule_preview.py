"""Previewing one rule after another, as a single step of undo."""

from lifeapp.core.rule import Rule
from lifeapp.document.document import Document
from lifeapp.document.timeline import Timeline


class RulePreview:
    """Each try takes back the one before, so that together they are one step of undo, and lose
    only what the last one loses. Used on the document's thread.
    """

    def __init__(self) -> None:
        self._timeline: Timeline | None = None
        self._generation = 0
        self._loss: str | None = None

    def attempt(self, rule: Rule, document: Document) -> str | None:
        """Returns a sentence on the cells that are lost, if any are."""
        untouched = document.timeline is self._timeline
        if rule == document.rule:
            return self._loss if untouched else None
        # What has been played since is given up only to get cells back.
        if untouched and (self._loss or document.generation == self._generation):
            document.undo()
        before = document.timeline
        self._loss = document.set_rule(rule)
        self._timeline = None if document.timeline is before else document.timeline
        self._generation = document.generation
        return self._loss
