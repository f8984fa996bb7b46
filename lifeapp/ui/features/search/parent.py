"""The page that finds a parent."""

from PySide6.QtWidgets import QWidget

from lifeapp.document.speeds import nearest_speed
from lifeapp.search.sat.parents import parent_search
from lifeapp.ui.context import Context
from lifeapp.ui.features.search.finding import FindingPage
from lifeapp.ui.features.search.runner import SearchRunner

_ABOUT = "Finds a pattern that turns into the selected cells, or into all if none are selected."
#: The drawing lasts for one generation, which at the usual speed is too brief to read.
_SPEED = nearest_speed(1)


def make_page(context: Context, runner: SearchRunner) -> QWidget:
    page = FindingPage(context, runner, _ABOUT, _SPEED)
    generations = page.add_number("Generations", range(1, 100), 1)
    margin = page.add_margin()
    page.search_with(
        lambda drawing, _: parent_search(drawing, generations.value(), margin.value()),
        has_others=False,
    )
    return page
