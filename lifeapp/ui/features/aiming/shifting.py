"""Changing the lane or the timing of whatever is being aimed."""

from lifeapp.analysis import has_objects
from lifeapp.document.aiming import MAX_POPULATION
from lifeapp.document.document import Document
from lifeapp.document.edits import Transform
from lifeapp.ui.tab import Tab


def shift(tab: Tab, name: str, transform: Transform, *, unaimed: bool = False) -> None:
    """With `unaimed`, it also changes a selection that is not one object, such as a salvo."""
    aimer = tab.selection.aimer

    def retry(document: Document) -> str | None:
        if aimer.aim(document):
            return aimer.retry(name, transform, document)
        if unaimed and document.selection:
            return tab.selection.editor.transform(name, transform, document)
        if not has_objects(document.rule):
            return "Aiming needs a rule with two states, on squares or hexagons"
        if document.engine.population > MAX_POPULATION:
            return f"Aiming needs a pattern of at most {MAX_POPULATION:,} cells"
        return "Right-click a spaceship to pick it up and aim it"

    if tab.tools.stamp.floating:
        tab.tools.stamp.transform(transform, pinned=True)
        return
    tab.tools.cancel_drag()
    if tab.selection.aim:
        tab.session.stop()
        tab.notices.clear()  # Such as that everything died in the last try.
    tab.selection.submit(retry, name)
