"""The top of the panel: the answer in words."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QFormLayout,
    QLabel,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from lifeapp.core.numbers import readable
from lifeapp.ui.common.glossary import explain_terms
from lifeapp.ui.common.query import Query
from lifeapp.ui.features.objects.answer import Answer
from lifeapp.ui.style.layouts import column
from lifeapp.ui.style.theme import Theme
from lifeapp.ui.style.widgets import button, label, plain_tooltip
from lifeapp.ui.tab import Tab

#: An answer that comes within this takes the place of the last with nothing in between.
_SLOW_MS = 250
_CODE_SHOWN = 22


class VerdictCard(QWidget):
    further = Signal()
    #: The last answer has been taken down, as the next is slow to come.
    cleared = Signal()

    def __init__(self, tab: Tab, theme: Theme, query: Query) -> None:
        super().__init__()
        self._tab, self._query = tab, query
        self.answer: Answer | None = None
        self.subject = _line("Subject", "muted")
        self._headline, self._remark = _line("Verdict", "title"), _line("Remark", "muted")
        self._facts = QFormLayout()
        self._facts.setHorizontalSpacing(12)
        self._facts.setVerticalSpacing(3)
        self._rules = QFormLayout()
        self._rules.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        self._rules.setVerticalSpacing(3)
        self._bar = QProgressBar(textVisible=False, maximum=100)
        self._bar.setAccessibleName("Progress of the search")
        self._code, self._go = explain_terms(_button("Copy apgcode")), _button("Go to the end")
        self._further = _button("Look further")
        self._code.clicked.connect(self._copy)
        self._go.clicked.connect(self._go_to_end)
        self._further.clicked.connect(self.further)
        self._timer = QTimer(self, interval=_SLOW_MS)
        self._timer.timeout.connect(self._show_progress)
        words = self.subject, self._headline, self._remark, self._bar, self._facts, self._rules
        column(
            *words, self._code, self._go, self._further, on=self, margins=(6, 0, 6, 0), spacing=5
        )
        self._write(Answer("Looking…"))
        tab.session.frame_changed.connect(self._enable_go_to_end)
        theme.keep_icon(self._code, "ph.copy")

    def showEvent(self, event: QShowEvent) -> None:
        if not self.answer:
            self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def wait(self) -> None:
        self.answer = None
        self._timer.start()

    def show_answer(self, answer: Answer) -> None:
        self.answer = answer
        self._timer.stop()
        self._write(answer)

    def _write(self, answer: Answer) -> None:
        self._headline.setText(answer.headline)
        self._remark.setText(answer.remark)
        self._remark.setVisible(bool(answer.remark))
        for table in self._facts, self._rules:
            while table.rowCount():
                table.removeRow(0)
        for name, value in answer.facts:
            if value:
                self._facts.addRow(explain_terms(label(name, "muted")), _line(name, "", value))
        for name, rule in answer.rules:
            self._rules.addRow(label(name, "muted"), _rule_field(name, rule))
        code = answer.apgcode or ""
        self._code.setText(code if len(code) <= _CODE_SHOWN else f"{code[:_CODE_SHOWN]}…")
        self._code.setToolTip(plain_tooltip("Copy its apgcode"))
        self._code.setVisible(bool(code))
        self._go.setVisible(answer.end is not None)
        self._further.setVisible(answer.is_open)
        self._bar.hide()
        self._enable_go_to_end()

    def _enable_go_to_end(self) -> None:
        present = self._tab.session.frame.generation
        self._go.setEnabled(self.answer is None or self.answer.end != present)

    def _show_progress(self) -> None:
        if self._bar.isHidden():
            self._write(Answer("Looking…"))
            self._bar.show()
            self.cleared.emit()
        self._bar.setValue(round(100 * self._query.fraction))

    def _copy(self) -> None:
        if self.answer and self.answer.apgcode:
            QGuiApplication.clipboard().setText(self.answer.apgcode)
            self._tab.notices.show("Copied the apgcode.")

    def _go_to_end(self) -> None:
        if not self.answer or (end := self.answer.end) is None:
            return
        session, start = self._tab.session, self.answer.start
        edits = [era.start for era in session.frame.timeline.eras if start < era.start <= end]
        if edits:
            self._tab.notices.show(
                f"Your edit at generation {readable(edits[0])} leads to another end.",
                offer=("Go to the edit", partial(session.go_to, edits[0])),
            )
        else:
            session.go_to(end)


def _line(name: str, role: str, text: str = "") -> QLabel:
    line = explain_terms(label(text, role, wrap=True))
    line.setObjectName(name)
    line.setMinimumWidth(1)
    line.setAlignment(Qt.AlignmentFlag.AlignTop)
    return line


def _rule_field(name: str, rule: str) -> QLineEdit:
    """A rule has no spaces at which a label could wrap, and is wanted for copying."""
    field = QLineEdit(rule, readOnly=True, cursorPosition=0)
    field.setAccessibleName(name)
    field.setToolTip(plain_tooltip(rule))
    return field


def _button(name: str) -> QPushButton:
    made = button(name)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made
