"""Naming a gun, a puffer or a rake after the library's. They grow, so they have no apgcode."""

from lifeapp import library
from lifeapp.analysis.budget import Clock
from lifeapp.analysis.marks import live_part
from lifeapp.analysis.pieces import canonical_form
from lifeapp.analysis.run import Run
from lifeapp.core.motion import Motion
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress

#: A library entry is recognised in its first so many generations, with at most this many cells.
_GENERATIONS, _MOST_CELLS = 1024, 2000


def library_name(pattern: Pattern, motion: Motion, progress: Progress) -> str | None:
    """The name of the entry that the pattern is, in any place, orientation and early phase."""
    pattern = live_part(pattern)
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
    forms = {canonical_form(each.occupied()) for each in phases}
    populations = {each.population for each in phases}
    for entry in entries:
        for engine in map(Run(entry.pattern(), clock).engine_at, range(_GENERATIONS + 1)):
            is_alike = engine.population in populations
            if is_alike and canonical_form(engine.cells().occupied()) in forms:
                return entry.name
    return None
