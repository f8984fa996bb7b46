"""The page that completes a drawing to a still life or an oscillator."""

from PySide6.QtWidgets import QWidget

from lifeapp.search.sat.bounds import USUAL_MARGIN
from lifeapp.search.sat.periodic import completion_search
from lifeapp.ui.context import Context
from lifeapp.ui.features.search.finding import FindingPage
from lifeapp.ui.features.search.runner import SearchRunner

_ABOUT = (
    "Adds cells to the selected ones, or to all if none are selected, "
    "to make a still life or an oscillator."
)


def make_page(context: Context, runner: SearchRunner) -> QWidget:
    page = FindingPage(context, runner, _ABOUT)
    period = page.add_number("Period", range(1, 100), 1)
    period.setSpecialValueText("1 (still life)")
    margin = page.add_number("Margin", range(100), USUAL_MARGIN)
    margin.setToolTip("How many cells beyond the drawing to search")
    page.search_with(
        lambda drawing, unlike: completion_search(drawing, period.value(), margin.value(), unlike)
    )
    return page
