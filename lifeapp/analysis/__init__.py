"""What a pattern is or becomes. docs/analysis.md says how each verdict is established."""

from lifeapp.analysis.budget import Budget
from lifeapp.analysis.census import census_of
from lifeapp.analysis.identification import identify
from lifeapp.analysis.objects import LifeObject, has_objects, objects_in
from lifeapp.analysis.picking import object_at
from lifeapp.analysis.verdict import Verdict

__all__ = [
    "Budget",
    "LifeObject",
    "Verdict",
    "census_of",
    "has_objects",
    "identify",
    "object_at",
    "objects_in",
]
