"""Reading a logic gate's inputs and outputs, and toggling its inputs."""

from lifeapp.analysis.excerpts import cells_in
from lifeapp.analysis.marks import live_cells
from lifeapp.core.labels import Label
from lifeapp.core.rule import Rule
from lifeapp.document.document import Document
from lifeapp.engines.engine import Engine


def read(labels: tuple[Label, ...], engine: Engine, rule: Rule) -> dict[Label, bool]:
    """From rasters, which cost the same however large the whole pattern is."""
    return {
        label: bool(label.value(live_cells(cells_in(label.area, engine), rule).occupied()))
        for label in labels
        if label.has_value
    }


def toggle(label: Label, document: Document) -> None:
    """At the last safe generation, so that time need not jump.

    If that would rewrite an edit or a bookmark made since, it is at the next one.
    """
    assert label.switch
    now = document.generation
    chance = label.switch.last_safe_generation(now)
    if any(chance < mark.generation <= now for mark in document.timeline.marks()):
        chance += label.switch.period
    document.go_to(chance)
    live = live_cells(document.cells, document.rule)
    toggled = label.toggled(live)
    document.edit(f"Toggle {label.text}", document.cells - (live - toggled) | toggled - live)
    document.go_to(max(now, chance))
