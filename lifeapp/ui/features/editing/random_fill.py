"""Filling the selection at random, and the form that says how."""

import random

from PySide6.QtWidgets import QComboBox, QSpinBox

from lifeapp.core.cells import Cells
from lifeapp.core.rect import Rect
from lifeapp.core.region import mask_of, within
from lifeapp.document.soups import SYMMETRIES, random_cells, random_states
from lifeapp.ui.context import Context
from lifeapp.ui.style.widgets import Form, label

_SEEDS = 1_000_000_000
_EVERY_STATE = "fill/every-state"


def fill(context: Context, seed: int | None = None) -> None:
    """With the density, symmetry and states that were last chosen."""
    canvas = context.tab.canvas
    if not context.tab.selection.area:
        canvas.flash("Shift+drag to select an area to fill")
        return
    (percent, symmetry), state, z = _last_choices(context), canvas.pen_state or 1, canvas.z
    count = context.frame.rule.states
    is_mixed = count > 2 and context.settings.get(_EVERY_STATE, False)
    chosen_seed = random.randrange(_SEEDS) if seed is None else seed

    def filled(cells: Cells, area: Rect) -> Cells:
        mask = mask_of(area)
        rest = cells.painted(mask, 0, z)
        if is_mixed:
            return rest | within(
                random_states(area, percent / 100, chosen_seed, count, symmetry), area
            )
        return rest.painted(
            random_cells(area, percent / 100, chosen_seed, symmetry) & mask, state, z
        )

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
    states = QComboBox()
    states.addItems(["The state that is chosen for drawing", "All states"])
    states.setCurrentIndex(context.settings.get(_EVERY_STATE, False))
    if context.frame.rule.states > 2:
        form.add_field("States", states)
    form.add_field("Seed", seed)
    note = "The same seed gives the same cells again."
    form.fields.addWidget(label(note, "muted", wrap=True))
    density.selectAll()

    def accepted() -> None:
        context.settings.set("fill/density", density.value())
        context.settings.set("fill/symmetry", symmetry.currentText())
        context.settings.set(_EVERY_STATE, states.currentIndex() == 1)
        fill(context, seed.value())

    form.accepted.connect(accepted)
    form.open()


def _last_choices(context: Context) -> tuple[int, str]:
    symmetry = context.settings.get("fill/symmetry", "None")
    return context.settings.get("fill/density", 50), symmetry if symmetry in SYMMETRIES else "None"
