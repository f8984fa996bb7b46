"""PNG, SVG and GIF: `plan` turns `Options` into an `Plan`, for `save` to write."""

from lifeapp.export.files import ENDINGS, is_animated, save
from lifeapp.export.options import Options, Plan
from lifeapp.export.painting import preview, still
from lifeapp.export.planning import check, plan

__all__ = ["ENDINGS", "Options", "Plan", "check", "is_animated", "plan", "preview", "save", "still"]
