"""Asking by how many generations to rephase what is held."""

from PySide6.QtWidgets import QSpinBox

from lifeapp.document.aiming import rephase
from lifeapp.ui.context import Context
from lifeapp.ui.features.aiming.shifting import shift
from lifeapp.ui.style.widgets import Form, label

_MOST = 1_000_000


def ask_to_rephase(context: Context) -> None:
    tab, form = context.tab, Form(context.window, "Rephase", "Rephase")
    generations = QSpinBox(minimum=-_MOST, maximum=_MOST, value=1)
    form.add_field("Generations", generations)
    form.fields.addWidget(label("A negative number rewinds. All else stays as it is.", "muted"))
    generations.selectAll()
    form.accepted.connect(lambda: shift(tab, "Rephase", rephase(generations.value()), unaimed=True))
    form.pop_up(tab.canvas)
