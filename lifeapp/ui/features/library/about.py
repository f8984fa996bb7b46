"""A few lines on one entry."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from lifeapp.library import Entry
from lifeapp.ui.common.glossary import explain_terms
from lifeapp.ui.style.layouts import STRETCH, column
from lifeapp.ui.style.widgets import label

_LONGEST_DESCRIPTION = 2000
_HOW_TO = "Click a pattern to open it, or drag it to the canvas to add it to what is there."


class About(QFrame):
    """Of one height whatever it says, so that the list keeps still."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("about")
        self._name = label(role="heading", wrap=True)
        self._facts = label(role="muted", wrap=True)
        self._facts.setAccessibleName("Facts")
        self._description = label(wrap=True)
        self._description.setAccessibleName("Description")
        page, lines = QWidget(), (self._name, self._facts, self._description)
        column(*lines, STRETCH, on=page, margins=(12, 10, 10, 10), spacing=4)
        for line in lines:
            explain_terms(line).setMinimumWidth(1)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setAccessibleName("About the pattern")
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setWidget(page)
        column(scroller, on=self)
        self.setFixedHeight(9 * self.fontMetrics().lineSpacing() + 30)
        self.show_entry(None)

    def show_entry(self, entry: Entry | None) -> None:
        self._name.setText(entry.name if entry else "Library")
        self._facts.setText(_facts(entry) if entry else _HOW_TO)
        self._facts.setVisible(bool(self._facts.text()))
        self._description.setText(entry.description[:_LONGEST_DESCRIPTION] if entry else "")


def _facts(entry: Entry) -> str:
    facts = [
        _nature(entry),
        entry.period and entry.period > 1 and f"period {entry.period:,}",
        entry.velocity,
        entry.rule_name not in entry.name and entry.rule_name,
    ]
    line = " · ".join(fact for fact in facts if fact)
    credit = ", ".join(str(fact) for fact in (entry.discoverer, entry.year) if fact)
    return "\n".join(filter(None, [line, credit]))


def _nature(entry: Entry) -> str:
    kind, lifespan = (entry.kind or "").capitalize(), entry.claims.get("lifespan")
    if entry.kind in ("dies", "settles") and lifespan:
        return f"{kind} at generation {lifespan:,}"
    return kind
