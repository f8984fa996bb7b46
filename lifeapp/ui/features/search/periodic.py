"""What the pages for an oscillator and a spaceship share: the box, the symmetry and the search."""

from collections.abc import Callable

from PySide6.QtWidgets import QSpinBox

from lifeapp.search.sat.periodic import periodic_search
from lifeapp.ui.features.search.finding import FindingPage


def search_in_box(
    page: FindingPage, period: QSpinBox, side: int, shift: Callable[[], tuple[int, int] | None]
) -> None:
    """Add the page's last fields, with a box of that side to begin with."""
    width, height = page.add_numbers("Box", range(1, 1000), ("Width", side), ("Height", side))
    width.setSuffix(" wide")
    height.setSuffix(" high")
    symmetry = page.add_symmetry()
    page.search_with(
        lambda source, unlike: periodic_search(
            source.rule,
            period.value(),
            (width.value(), height.value()),
            shift(),
            symmetry.currentData(),
            unlike,
        )
    )
