"""Works the main window with real key and mouse events."""

import threading
from contextlib import contextmanager

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QPushButton, QWidget

from lifeapp.formats import parse
from lifeapp.ui.common.opening import show_reading


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.context, self.wait = window, window.context, qtbot.waitUntil

    def __getattr__(self, name):
        """The current tab's session, canvas, selection, tools and notices."""
        return getattr(self.tab, name)

    @property
    def tab(self):
        return self.context.tab

    @property
    def frame(self):
        return self.context.tab.session.frame

    def press(self, *keys):
        """Keys such as "Ctrl+Z", sent to whatever has the keyboard."""
        for key in keys:
            stroke = QKeySequence(key)[0]
            QTest.keyClick(self._focused(), stroke.key(), stroke.keyboardModifiers())

    def type(self, text):
        QTest.keyClicks(self._focused(), text)

    def find(self, name):
        """The visible widget with that object name or accessible name."""
        (widget,) = self._visible(name)
        return widget

    def shows(self, name):
        return bool(self._visible(name))

    def click(self, widget, point=None):
        widget = self.find(widget) if isinstance(widget, str) else widget
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point or QPoint())

    def choose(self, action_id):
        """Pick a menu item."""
        self.context.actions[action_id].trigger()

    def dialog(self):
        if isinstance(popup := QApplication.activePopupWidget(), QDialog):
            return popup
        self.wait(lambda: QApplication.activeModalWidget() is not None)
        dialog = QApplication.activeModalWidget()
        dialog.activateWindow()
        self.wait(dialog.isActiveWindow)
        return dialog

    def pick_file(self, path):
        """Answer the file dialog that is open, or about to be."""
        self.dialog().findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.press("Return")

    def drop_file(self, path):
        carried = QMimeData()
        carried.setUrls([QUrl.fromLocalFile(path)])
        how = (Qt.DropAction.CopyAction, carried, Qt.MouseButton.NoButton, Qt.KeyboardModifier(0))
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(self.canvas, kind(QPointF(300, 300), *how))

    def load(self, text):
        show_reading(self.context, parse(text), preview=True)
        self.pattern()

    def pattern(self):
        """The open pattern, once everything asked for so far has been done."""
        self.wait(lambda: not (self.context.tasks.shown or self.tasks.shown))
        while True:  # What was asked for may open another tab, or lead to another command.
            before = self.tab, self.session.changes_asked
            pattern = self.on_document(lambda document: document.pattern)
            if before == (self.tab, self.session.changes_asked):
                return pattern

    def on_document(self, command):
        results, session = [], self.session
        session.read(command, results.append)
        self.wait(lambda: bool(results) or session.is_closed)
        return results[0] if results else self.on_document(command)

    def answer(self, text):
        """Click a button of the question that is open, or about to be."""
        buttons = self.dialog().findChildren(QPushButton)
        self.click(next(button for button in buttons if button.text() == text))

    def offer(self, text):
        """The button of a notice."""
        buttons = self.canvas.findChildren(QPushButton)
        return next(button for button in buttons if button.text() == text and button.isVisible())

    def titles(self):
        self.pattern()
        return [tab.title for tab in self.context.tabs.all]

    @contextmanager
    def document_held_up(self):
        released = threading.Event()
        self.session.read(lambda _: released.wait(30))
        try:
            yield
        finally:
            released.set()

    def notice(self):
        self.wait(lambda: bool(self.context.tab.notices.texts))
        return self.context.tab.notices.texts[-1]

    def _visible(self, name):
        return [
            widget
            for widget in self.window.findChildren(QWidget)
            if name in (widget.objectName(), widget.accessibleName()) and widget.isVisible()
        ]

    def _focused(self):
        top = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if top is None and not self.window.isActiveWindow():
            self.window.activateWindow()
            self.wait(self.window.isActiveWindow)
        top = top or self.window
        return top.focusWidget() or top
