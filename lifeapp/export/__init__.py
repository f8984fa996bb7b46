"""PNG, SVG and GIF: `plan` turns a `Request` into a `Plan`, for `save` to write."""

from lifeapp.export.files import ENDINGS, is_animated, save
from lifeapp.export.painting import preview, still
from lifeapp.export.planning import check, plan
from lifeapp.export.request import Plan, Request

__all__ = ["ENDINGS", "Plan", "Request", "check", "is_animated", "plan", "preview", "save", "still"]
