"""Terms that explain themselves under the pointer, in the words of docs/glossary.md."""

import re
from functools import cache
from html import escape
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QToolTip, QWidget

from lifeapp.core.folders import shipped

Worded = TypeVar("Worded", bound=QLabel | QAbstractButton | QComboBox | QLineEdit)

_MOST_SHOWN = 4
#: For the terms that stand for a whole notation.
_NOTATIONS = {
    "apgcode": r"apgcodes?|x[spq]\d+_\w+",
    "B3/S23": r"B\d*/S\d*[A-Z]?",
    "c/2, c/4": r"\d*c/\d+",
}
#: These give way to others, where a text has many.
_EVERYDAY = ("generation", "glider", "population")


class Term(NamedTuple):
    name: str
    meaning: str
    spelling: re.Pattern[str]


@cache
def glossary() -> list[Term]:
    page = (shipped("docs") / "glossary.md").read_text("utf-8")
    _, *rows = re.findall(r"(?m)^\| (.+) \| (.+) \|$", page)
    return [Term(name, meaning, _spelling(name)) for name, meaning in rows]


def terms_in(text: str) -> list[Term]:
    """In the order in which they come."""
    found = [(match.start(), term) for term in glossary() if (match := term.spelling.search(text))]
    found.sort(key=lambda each: (each[1].name in _EVERYDAY, each[0]))
    return [term for _, term in found]


def explain_terms(widget: Worded) -> Worded:
    """Add to its tooltip the meanings of the terms in whatever it says at the time."""
    widget.installEventFilter(_Explainer(widget))
    return widget


def _spelling(name: str) -> re.Pattern[str]:
    words = _NOTATIONS.get(name) or f"{re.escape(name.removesuffix('s'))}[sd]?"
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


class _Explainer(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return False
        assert isinstance(watched, QWidget)
        terms = terms_in(watched.property("currentText") or watched.property("text") or "")
        meanings = "".join(
            f"<p><b>{escape(term.name)}</b><br>{escape(term.meaning)}</p>"
            for term in terms[:_MOST_SHOWN]
        )
        if meanings:
            QToolTip.showText(event.globalPos(), meanings + watched.toolTip(), watched)
        return bool(meanings)
