"""The generations at which a post's script stops play, or starts it again."""

from typing import NamedTuple

from lifeapp.document.document import Document
from lifeapp.formats.viewer_settings import viewer_settings


class PostLimits(NamedTuple):
    stop: int | None = None
    loop: int | None = None


def post_limits(document: Document) -> PostLimits:
    """They were chosen for the post's own cells, so an edit ends them."""
    timeline = document.timeline
    if timeline.eras[-1].cause != "Open":
        return PostLimits()
    asked = viewer_settings(document.details.description)
    return PostLimits(*(age and timeline.start + age for age in (asked.stop, asked.loop)))
