"""Filling the selection at random, and the form that says how."""

import random

from PySide6.QtWidgets import QComboBox, QSpinBox

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.rect import Rect
from lifeapp.document.soups import SYMMETRIES, random_cells
from lifeapp.ui.context import Context
from lifeapp.ui.style.widgets import Form, label

_SEEDS = 1_000_000_000


def fill(context: Context, seed: int | None = None) -> None:
    """With the density and symmetry that were last chosen."""
    canvas = context.tab.canvas
    if not context.tab.selection.area:
        canvas.flash("Shift+drag to select an area to fill")
        return
    (percent, symmetry), state, z = _last_choices(context), canvas.pen_state, canvas.z
    chosen_seed = random.randrange(_SEEDS) if seed is None else seed

    def filled(cells: Cells, area: Rect) -> Cells:
        soup = random_cells(area, percent / 100, chosen_seed, symmetry)
        return cells.painted(Bitmap.filled(area), 0, z).painted(soup, state, z)

    context.tab.selection.change("Random Fill", filled)


def ask_and_fill(context: Context) -> None:
    percent, symmetry_name = _last_choices(context)
    density = QSpinBox(minimum=1, maximum=100, value=percent, suffix=" %")
    symmetry = QComboBox()
    symmetry.addItems(list(SYMMETRIES))
    symmetry.setCurrentText(symmetry_name)
    seed = QSpinBox(maximum=_SEEDS - 1, value=random.randrange(_SEEDS))
    form = Form(context.window, "Random Fill", "Fill")
    form.add_field("Density", density)
    form.add_field("Symmetry", symmetry)
    form.add_field("Seed", seed)
    note = "The same seed gives the same cells again."
    form.fields.addWidget(label(note, "muted", wrap=True))
    density.selectAll()

    def accepted() -> None:
        context.settings.set("fill/density", density.value())
        context.settings.set("fill/symmetry", symmetry.currentText())
        fill(context, seed.value())

    form.accepted.connect(accepted)
    form.open()


def _last_choices(context: Context) -> tuple[int, str]:
    symmetry = context.settings.get("fill/symmetry", "None")
    return context.settings.get("fill/density", 50), symmetry if symmetry in SYMMETRIES else "None"
