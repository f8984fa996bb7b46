"""The page that finds a spaceship."""

from PySide6.QtWidgets import QWidget

from lifeapp.ui.context import Context
from lifeapp.ui.features.search.finding import FindingPage
from lifeapp.ui.features.search.periodic import search_in_box
from lifeapp.ui.features.search.runner import SearchRunner

_ABOUT = (
    "Finds a spaceship that starts within a box, in this tab’s rule. "
    "The shift is how far it moves in a period, to the right and downwards."
)


def make_page(context: Context, runner: SearchRunner) -> QWidget:
    page = FindingPage(context, runner, _ABOUT)
    period = page.add_number("Period", range(1, 100), 4)
    right, down = page.add_numbers("Shift", range(-99, 100), ("To the right", 2), ("Downwards", 0))
    right.setSuffix(" right")
    down.setSuffix(" down")
    search_in_box(page, period, 7, lambda: (right.value(), down.value()))
    return page
