"""The page that finds an oscillator."""

from PySide6.QtWidgets import QWidget

from lifeapp.search.sat.periodic import periodic_search
from lifeapp.ui.context import Context
from lifeapp.ui.features.search.finding import FindingPage
from lifeapp.ui.features.search.runner import SearchRunner

_ABOUT = "Finds an oscillator that keeps within a box, in this tab’s rule."


def make_page(context: Context, runner: SearchRunner) -> QWidget:
    page = FindingPage(context, runner, _ABOUT)
    period = page.add_number("Period", range(1, 100), 3)
    width, height = page.add_numbers("Box", range(1, 1000), ("Width", 10), ("Height", 10))
    symmetry = page.add_symmetry()
    page.search_with(
        lambda source, unlike: periodic_search(
            source.rule,
            period.value(),
            (width.value(), height.value()),
            None,
            symmetry.currentData(),
            unlike,
        )
    )
    return page
