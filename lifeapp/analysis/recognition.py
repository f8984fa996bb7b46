"""Naming a gun, a puffer or a rake after the library's. They grow, so they have no apgcode."""

from lifeapp import library
from lifeapp.analysis.budget import Clock
from lifeapp.analysis.run import Run
from lifeapp.core.cells import Cells
from lifeapp.core.grid import SQUARE
from lifeapp.core.motion import Motion
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress

#: A library entry is recognised in its first so many generations, with at most this many cells.
_GENERATIONS, _MOST_CELLS = 1024, 2000


def library_name(pattern: Pattern, motion: Motion, progress: Progress) -> str | None:
    """The name of the entry that the pattern is, in any place, orientation and early phase."""
    rule, clock = str(pattern.rule), Clock(progress)
    entries = [
        entry
        for entry in library.entries()
        if "growth" in entry.claims and (entry.rule, entry.period) == (rule, motion.period)
    ]
    if not entries or pattern.population > _MOST_CELLS:
        return None
    cells = pattern.cells
    # A pattern that only lacks the entry's latest output has it a period later, so try that too.
    later = Run(pattern, clock).cells(motion.period).moved(*(-d for d in motion.displacement))
    phases = cells, cells if cells - later else later
    forms = {_cornered(form) for each in phases for form in SQUARE.orientations(each)}
    for entry in entries:
        if _takes_any(forms, Run(entry.pattern(), clock)):
            return entry.name
    return None


def _takes_any(forms: set[Cells], run: Run) -> bool:
    populations = {form.population for form in forms}
    for age in range(_GENERATIONS + 1):
        engine = run.engine_at(age)
        if engine.population in populations and _cornered(engine.cells()) in forms:
            return True
    return False


def _cornered(cells: Cells) -> Cells:
    assert cells.bounds
    return cells.moved(-cells.bounds.x, -cells.bounds.y)
