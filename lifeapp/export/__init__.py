"""PNG, SVG and GIF: `plan` turns `ExportOptions` into an `ExportPlan`, for `save` to write."""

from lifeapp.export.files import ENDINGS, is_animated, save
from lifeapp.export.options import ExportOptions, ExportPlan
from lifeapp.export.painting import preview, still
from lifeapp.export.planning import check, plan

__all__ = [
    "ENDINGS",
    "ExportOptions",
    "ExportPlan",
    "check",
    "is_animated",
    "plan",
    "preview",
    "save",
    "still",
]
