"""Small widgets that many parts use. All of them show text as it is, never as markup."""

from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtCore import QMargins, QModelIndex, QPersistentModelIndex, QPoint, Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPushButton,
    QWidget,
)

from lifeapp.core.errors import LifeError
from lifeapp.ui.style.layouts import column

#: The text of a button, and what it does.
AnswerButton = tuple[str, Callable[[], object]]
Index = QModelIndex | QPersistentModelIndex
#: These keys do to the current row of a list what a click would.
PICKING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
#: A search field passes these on to its list.
LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
#: Pixels from a pop-up to the top of the canvas, and at least to the edges of the screen.
_POPUP_MARGIN = 16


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


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # The click that closes it draws nothing.
    menu.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
    return menu


def show_as_popup(dialog: QDialog, over: QWidget) -> None:
    """A pop-up has the keyboard at once. A window loses what is typed before it is activated."""
    dialog.setWindowFlags(Qt.WindowType.Popup)
    dialog.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
    dialog.setObjectName("popup")
    dialog.adjustSize()
    corner = over.mapToGlobal(QPoint((over.width() - dialog.width()) // 2, _POPUP_MARGIN))
    screen = over.screen().availableGeometry() - QMargins(*[_POPUP_MARGIN] * 4)
    dialog.move(
        max(screen.left(), min(corner.x(), screen.right() - dialog.width())),
        max(screen.top(), min(corner.y(), screen.bottom() - dialog.height())),
    )
    dialog.show()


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
    box.setContentsMargins(0, 10, 10, 6)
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

    def add_validation(
        self,
        numbers: Sequence[QLineEdit],
        explain: Callable[[], str],
        hint: str = "Such as 30, 1e12 or 2^64.",
    ) -> Callable[[], None]:
        """A line that shows `explain()` as numbers are typed, or the hint while one is blank.

        If `explain` raises a LifeError, the line shows that, and the form cannot be accepted.
        Returns the check, for any other field to call.
        """
        message = label(wrap=True)

        def check() -> None:
            try:
                text, is_valid = explain(), True
            except LifeError as error:
                text, is_valid = str(error), False
            is_blank = not all(field.text().strip(" +-−") for field in numbers)
            message.setText(hint if is_blank else text)
            set_role(message, "muted" if is_valid or is_blank else "error")
            self.accept_button.setEnabled(is_valid)
            if self.isVisible():  # Qt does not make a window taller for text that wraps.
                self.fields.invalidate()
                self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

        self.fields.addWidget(message)
        for field in numbers:
            field.textChanged.connect(check)
        check()
        return check

    def pop_up(self, over: QWidget) -> None:
        show_as_popup(self, over)
