"""What the pages that search for one pattern share: fields, Find, Another and the answer."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QGridLayout, QScrollArea, QSpinBox, QWidget

from lifeapp.core.errors import LifeError
from lifeapp.core.pattern import Pattern
from lifeapp.document.document import Document
from lifeapp.document.speeds import DEFAULT_SPEED, Speed
from lifeapp.search.answer import OUT_OF_TIME, USUAL_SECONDS, PatternSearch, SearchAnswer
from lifeapp.search.sat.bounds import USUAL_MARGIN
from lifeapp.search.sat.symmetries import SYMMETRIES
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.features.search.runner import SearchEnding, SearchRunner
from lifeapp.ui.style.layouts import STRETCH, column, row
from lifeapp.ui.style.widgets import button, label, set_role

#: Makes the search from the selected cells and the earlier answers, or refuses with a LifeError.
Prepare = Callable[[Pattern, Sequence[Pattern]], PatternSearch]

_NARROWEST_FIELD = 52
_LAYOUT_MS = 50
_TIME_LIMITS = {
    "10 seconds": 10,
    "1 minute": USUAL_SECONDS,
    "10 minutes": 600,
    "1 hour": 3600,
    "None": math.inf,
}


class FindingPage(QScrollArea):
    def __init__(
        self, context: Context, runner: SearchRunner, about: str, speed: Speed = DEFAULT_SPEED
    ) -> None:
        """`speed` is that of an answer's tab."""
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._context, self._runner, self._speed = context, runner, speed
        self._form = QGridLayout()
        self._form.setSpacing(6)
        self._form.setColumnStretch(1, 1)
        self._limit = QComboBox()
        self._limit.addItems([*_TIME_LIMITS])
        self._limit.setCurrentText("1 minute")
        self._find = button("Find")
        self._find.setDefault(True)
        self._another = button("Another", tip="Find one that is unlike those found so far")
        self._message = label(wrap=True)
        self._message.setAccessibleName("Answer")
        #: What the latest search began from, and what has been found from it.
        self._source: Pattern | None = None
        self._found: list[Pattern] = []
        self._answer = OUT_OF_TIME
        content = QWidget()
        column(
            label(about, "muted", wrap=True),
            self._form,
            row((self._find, 1), (self._another, 1)),
            self._message,
            STRETCH,
            on=content,
            spacing=10,
        )
        self.setWidget(content)
        runner.enable_while_idle(self._find)
        runner.changed.connect(self._offer_another)
        self._offer_another()

    def add_numbers(self, title: str, span: range, *starts: tuple[str, int]) -> list[QSpinBox]:
        """A row with a field for each name and value."""
        fields = [QSpinBox(minimum=span[0], maximum=span[-1], value=value) for _, value in starts]
        for field, (name, _) in zip(fields, starts, strict=True):
            field.setAccessibleName(name)
            field.setToolTip(name)
            field.valueChanged.connect(self._forget)
        self._add_row(title, *fields)
        return fields

    def add_number(self, title: str, span: range, value: int) -> QSpinBox:
        return self.add_numbers(title, span, (title, value))[0]

    def add_margin(self) -> QSpinBox:
        margin = self.add_number("Margin", range(100), USUAL_MARGIN)
        margin.valueChanged.connect(partial(_show_unit, margin))
        _show_unit(margin, margin.value())
        margin.setToolTip("How many cells beyond the drawing to search")
        return margin

    def add_symmetry(self) -> QComboBox:
        """Its current data is the symmetry's name."""
        choice = QComboBox()
        choice.setAccessibleName("Symmetry")
        for name in SYMMETRIES:
            words = name if name.endswith(("right", "bottom")) else name.replace("-", " ")
            choice.addItem(words.capitalize(), name)
        choice.currentIndexChanged.connect(self._forget)
        self._add_row("Symmetry", choice)
        return choice

    def search_with(self, prepare: Prepare, *, has_others: bool = True) -> None:
        """Call it after the last field has been added."""
        self._limit.setAccessibleName("Time limit")
        self._add_row("Time limit", self._limit)
        self.setTabOrder(self._limit, self._find)
        self._another.setVisible(has_others)
        begin = partial(self._begin, prepare)
        self._find.clicked.connect(lambda: self._context.tab.session.read(_selected, begin))
        self._another.clicked.connect(partial(self._start, prepare))

    def _add_row(self, title: str, *fields: QWidget) -> None:
        for field in fields:
            field.setMinimumWidth(_NARROWEST_FIELD)
        index = self._form.rowCount()
        self._form.addWidget(label(title), index, 0)
        self._form.addLayout(row(*((field, 1) for field in fields), spacing=6), index, 1)

    def _begin(self, prepare: Prepare, source: Pattern) -> None:
        self._source, self._found = source, []
        self._start(prepare)

    def _start(self, prepare: Prepare, *_: object) -> None:
        if self._source is None:
            return
        try:
            search = prepare(self._source, self._found)
        except LifeError as error:
            self._say(str(error), "error")
            self._offer_another()
            return
        self._runner.start(search, self._take, self._end, _TIME_LIMITS[self._limit.currentText()])
        self._answer = OUT_OF_TIME
        self._say("Searching…", "muted")

    def _take(self, answer: SearchAnswer) -> None:
        self._answer = answer
        self._say(f"{answer.summary} Looking further…", "muted")

    def _end(self, ending: SearchEnding) -> None:
        answer = self._answer
        if ending.failure:
            self._say(ending.failure, "error")
        else:
            self._say("Stopped." if ending.is_stopped and answer.found is None else answer.summary)
        if found := answer.pattern:
            self._found.append(found)
            self._offer_another()
            open_in_tab(
                self._context,
                lambda document: document.load(found),
                lambda tab: tab.session.set_speed(self._speed),
            )

    def _forget(self) -> None:
        self._source = None
        self._offer_another()

    def _offer_another(self) -> None:
        has_one = self._source is not None and bool(self._found)
        self._another.setEnabled(has_one and not self._runner.is_running)

    def _say(self, text: str, role: str = "") -> None:
        self._message.setText(text)
        set_role(self._message, role)
        # In a low window the message lies below the fold, and grows only when it is laid out.
        QTimer.singleShot(_LAYOUT_MS, self, lambda: self.ensureWidgetVisible(self._message))


def _show_unit(field: QSpinBox, cells: int) -> None:
    field.setSuffix(" cell" if cells == 1 else " cells")


def _selected(document: Document) -> Pattern:
    """The generation matters where empty space flashes."""
    return replace(document.selected_pattern(), generation=document.generation)
