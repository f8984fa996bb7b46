"""Small widgets that many parts use. All of them show text as it is, never as markup."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QMessageBox,
    QPushButton,
    QWidget,
)

from lifeapp.ui.style.layouts import column

#: The text of a button, and what it does.
AnswerButton = tuple[str, Callable[[], object]]
Index = QModelIndex | QPersistentModelIndex
#: They do to the current row of a list what a click would.
PICKING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_POPUP_DROP = 16


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """The style sheet knows the roles "heading", "muted" and "error"."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    return widget


def button(text: str, role: str = "", tip: str = "", *, checkable: bool = False) -> QPushButton:
    made = QPushButton(text)
    made.setAccessibleName(text.rstrip("…"))
    made.setProperty("role", role)
    made.setToolTip(plain_tooltip(tip))
    made.setCheckable(checkable)
    return made


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def plain_tooltip(text: str) -> str:
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>" if text else ""


def key_tooltip(text: str, key: str = "") -> str:
    shortcut = f"   <b>{escape(key)}</b>" if key else ""
    return f"<p style='white-space: pre'>{escape(text)}{shortcut}</p>"


def application() -> QApplication:
    instance = QApplication.instance()
    assert isinstance(instance, QApplication)
    return instance


def ask(
    parent: QWidget,
    question: str,
    detail: str = "",
    *,
    safe: AnswerButton | None = None,
    risky: AnswerButton,
    refusal: str = "Cancel",
) -> None:
    """Returns at once. Esc refuses, and Enter takes the safe choice or else refuses too."""
    box, roles = QMessageBox(parent), QMessageBox.ButtonRole
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("lifeapp")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText("\n\n".join(filter(None, [question, detail])))
    box.setEscapeButton(default := box.addButton(refusal, roles.RejectRole))
    box.addButton(risky[0], roles.DestructiveRole).clicked.connect(lambda: risky[1]())
    if safe:
        default = box.addButton(safe[0], roles.AcceptRole)
        default.clicked.connect(lambda: safe[1]())
    box.setDefaultButton(default)
    box.open()


class Form(QDialog):
    """A column of fields over a button and Cancel. Show it with open() or pop_up()."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(400)
        self.fields = column(spacing=6)
        self.buttons = buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.accept_button = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        column((self.fields, 1), buttons, on=self, margins=(20, 12, 20, 16), spacing=16)
        self.accept_button.setDefault(True)

    def add_field(self, name: str, field: QWidget) -> None:
        field.setAccessibleName(name)
        self.fields.addSpacing(6)
        self.fields.addWidget(label(name))
        self.fields.addWidget(field)
        if self.focusWidget() is None:
            field.setFocus()

    def pop_up(self, over: QWidget) -> None:
        """It has the keyboard at once. A window loses what is typed before it is activated."""
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.setObjectName("popup")
        self.adjustSize()
        self.move(over.mapToGlobal(QPoint((over.width() - self.width()) // 2, _POPUP_DROP)))
        self.show()
