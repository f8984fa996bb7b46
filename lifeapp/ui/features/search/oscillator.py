"""The page that finds an oscillator."""

from PySide6.QtWidgets import QWidget

from lifeapp.ui.context import Context
from lifeapp.ui.features.search.finding import FindingPage
from lifeapp.ui.features.search.periodic import search_in_box
from lifeapp.ui.features.search.runner import SearchRunner

_ABOUT = "Finds an oscillator that keeps within a box, in this tab’s rule."


def make_page(context: Context, runner: SearchRunner) -> QWidget:
    page = FindingPage(context, runner, _ABOUT)
    period = page.add_number("Period", range(1, 100), 3)
    search_in_box(page, period, 10, lambda: None)
    return page
