"""What a click on a label or an arrow opens."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QWidget

from lifeapp.core.labels import Label
from lifeapp.ui.style.widgets import Form, button, popup_menu

_LONGEST_TEXT = 1000
#: Stands for a line break in the field, as it does in LifeViewer.
_BREAK = "\\n"

#: Given the name of the change, and what takes the label's place.
Replace = Callable[[str, Label | None], None]


def ask_for_text(parent: QWidget, label: Label, done: Replace) -> None:
    """A label without text is a new one."""
    title, verb = ("Edit Label", "Apply") if label.text else ("Add Label", "Add")
    form, field = Form(parent, title, verb), QLineEdit(label.text.replace("\n", _BREAK))
    field.setMaxLength(max(_LONGEST_TEXT, len(field.text())))
    field.selectAll()
    form.add_field("Label", field)

    def apply() -> None:
        if field.isModified():
            done(title, replace(label, text=field.text().strip().replace(_BREAK, "\n")))

    def delete() -> None:
        form.reject()
        done("Delete Label", None)

    def follow_text() -> None:
        form.accept_button.setEnabled(bool(field.text().replace(_BREAK, "").strip()))

    if label.text:
        remove = button("Delete")
        remove.setAutoDefault(False)
        remove.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        remove.clicked.connect(delete)
        form.buttons.addButton(remove, QDialogButtonBox.ButtonRole.ResetRole)
    field.textChanged.connect(follow_text)
    follow_text()
    form.accepted.connect(apply)
    form.pop_up(parent)


def show_arrow_menu(parent: QWidget, place: QPoint, arrow: Label, done: Replace) -> None:
    assert arrow.tail
    dx, dy = arrow.tail
    backwards = replace(arrow, area=arrow.area.moved(dx, dy), tail=(-dx, -dy))
    menu = popup_menu(parent)
    menu.addAction("Reverse Arrow", lambda: done("Reverse Arrow", backwards))
    menu.addAction("Delete Arrow", lambda: done("Delete Arrow", None))
    menu.popup(parent.mapToGlobal(place))
