"""The page that completes a drawing to a still life or an oscillator."""

from PySide6.QtWidgets import QWidget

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
    margin = page.add_margin()
    page.search_with(
        lambda drawing, unlike: completion_search(drawing, period.value(), margin.value(), unlike)
    )
    return page
