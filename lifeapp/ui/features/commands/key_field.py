"""A field that reports the key that is pressed in it."""

from PySide6.QtCore import QKeyCombination, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

_NO_KEYS = (
    *(Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_AltGr, Qt.Key.Key_Meta),
    *(Qt.Key.Key_Super_L, Qt.Key.Key_Super_R, Qt.Key.Key_CapsLock, Qt.Key.Key_NumLock),
    *(Qt.Key.Key_unknown, 0),
)


class KeyField(QLineEdit):
    """Unlike Qt's own, it leaves Esc to close the dialog."""

    #: With a key such as "Ctrl+J".
    pressed = Signal(str)

    def __init__(self) -> None:
        super().__init__(readOnly=True, placeholderText="Click here, then press the new key")
        self.setAccessibleName("New key")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = event.key(), Qt.KeyboardModifier
        if key == Qt.Key.Key_Escape or key in _NO_KEYS:
            event.ignore()
            return
        modifiers = event.modifiers() & ~(held.KeypadModifier | held.GroupSwitchModifier)
        if Qt.Key.Key_Space < key < Qt.Key.Key_Escape and not chr(key).isalpha():
            modifiers &= ~held.ShiftModifier  # It has been used up in making a sign such as "?".
        self.pressed.emit(QKeySequence(QKeyCombination(modifiers, Qt.Key(key))).toString())
