"""The questions that reading a pattern can raise."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from lifeapp.core.errors import MissingTable
from lifeapp.formats import SeveralPatterns
from lifeapp.rules import user_rule_folder
from lifeapp.ui.common.file_dialogs import Chosen, ask_for_table
from lifeapp.ui.context import Context
from lifeapp.ui.style.widgets import Form, label


def ask_for_member(
    context: Context, several: SeveralPatterns, chosen: Callable[[str], object]
) -> None:
    form, names = Form(context.window, "Open from the Archive", "Open"), QListWidget()
    names.setProperty("role", "flat")
    names.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    names.ensurePolished()  # Or the rows lack their padding.
    names.addItems(several.names)
    names.setCurrentRow(0)
    names.doubleClicked.connect(form.accept)
    form.add_field(f"The archive holds {len(several.names):,} patterns", names)
    form.accepted.connect(lambda: chosen(several.names[names.currentRow()]))
    form.open()


def ask_for_missing_table(context: Context, missing: MissingTable, chosen: Chosen) -> None:
    form = Form(context.window, "Missing Rule Table", "Choose the Table…")
    places = "\n".join(f"•  {place}" for place in missing.places)
    advice = f"Tables that you put in {user_rule_folder()} are found from then on."
    form.fields.addSpacing(6)
    for text, role in (
        (f"This pattern needs the rule “{missing.name}”.", "heading"),
        (f"There is no {missing.name}.rule in:\n{places}", ""),
        (advice, "muted"),
    ):
        sentence = label(text, role, wrap=True)
        sentence.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        form.fields.addWidget(sentence)
        form.fields.addSpacing(4)
    form.setMinimumWidth(480)
    form.accepted.connect(lambda: ask_for_table(context, chosen))
    form.open()
