"""Asks about the pattern or the selection while it is open, and shows the answers."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

from lifeapp.analysis import has_objects
from lifeapp.analysis.census_rows import MOST_COUNTED, Census, Row, census_now
from lifeapp.core.cells import Cells
from lifeapp.core.numbers import readable
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.rect import Rect
from lifeapp.document.document import Document
from lifeapp.document.timeline import Era
from lifeapp.ui.common.excerpt import excerpt
from lifeapp.ui.common.highlight import Highlight
from lifeapp.ui.common.query import Query, Question
from lifeapp.ui.features.objects.answer import Answer, answer
from lifeapp.ui.features.objects.card import VerdictCard
from lifeapp.ui.features.objects.census_list import CensusList
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.theme import Theme
from lifeapp.ui.style.widgets import button, label
from lifeapp.ui.tab import Tab

_COUNT_INTERVAL = 0.5


class ObjectsPanel(QWidget):
    #: The rows have changed, or which is chosen.
    census_changed = Signal()

    def __init__(self, tab: Tab, theme: Theme) -> None:
        super().__init__()
        self._tab, self._session, self._canvas = tab, tab.session, tab.canvas
        self._highlight = Highlight(tab.canvas)
        self._canvas.add_overlay(self._highlight)
        self._effort: tuple[object, int] = None, 0
        #: The census of now, and whether the user has chosen between that and the one at the end.
        self._present, self._has_chosen_census = Census(), False
        self._verdicts = Query(tab, self._what_is_it)
        self._counts = Query(tab, self._what_is_there, _COUNT_INTERVAL)
        self._card, self.list = VerdictCard(tab, theme, self._verdicts), CensusList(theme)
        self._now, self._end = (button(at, "tab", checkable=True) for at in ("Now", "At the end"))
        self._note = label("", "muted", wrap=True)
        self._arrange()
        self._verdicts.outdated.connect(self._await_answer)
        self._verdicts.answered.connect(self._show_answer)
        self._verdicts.failed.connect(lambda why: self._show_answer(Answer("No answer", why)))
        self._counts.outdated.connect(self._await_count)
        self._counts.answered.connect(self._show_count)
        self._counts.failed.connect(lambda why: self._show_count(Census(note=why)))
        self._card.further.connect(self._look_further)
        self._card.cleared.connect(self._show_census)
        self.list.picked.connect(self._point_out)
        self.list.picked.connect(self.census_changed)
        self._end.toggled.connect(self._switch_census)
        self._tab.selection.changed.connect(self._review)

    @property
    def chosen_ships(self) -> Row | None:
        """The chosen row, if it is of spaceships that are on the canvas now."""
        chosen = self.list.chosen
        return chosen if chosen and chosen.moves and not self._highlight.is_in_future else None

    def showEvent(self, event: QShowEvent) -> None:
        card = self._card.answer
        if self._tab.selection.area and card and card.start != self._session.frame.generation:
            self._verdicts.forget()
        self._review()

    def hideEvent(self, event: QHideEvent) -> None:
        self.list.choose(None)
        self._review()

    def _arrange(self) -> None:
        group = QButtonGroup(self)
        group.addButton(self._now)
        group.addButton(self._end)
        group.buttonClicked.connect(self._note_choice)
        self._now.setChecked(True)
        self._note.setObjectName("Census note")
        self._note.setContentsMargins(6, 0, 6, 0)
        self._note.setMinimumWidth(1)
        census = row((self._now, 1), (self._end, 1)), self._note, (self.list, 1)
        column(self._card, 8, *census, on=self, margins=(8, 12, 8, 0), spacing=6)
        self.setMinimumWidth(250)

    def _review(self) -> None:
        self._verdicts.review()
        self._counts.review()

    def _subject(self) -> tuple[Era, Rect | None]:
        return self._session.frame.revision.era, self._tab.selection.area

    def _what_is_it(self) -> Question | None:
        """The whole is judged from the start of its era, so time cannot change the answer."""
        if not self.isVisible():
            return None
        era, area = subject = self._subject()
        effort = self._effort[1] if self._effort[0] == subject else 0
        whole = Pattern(era.cells, era.rule, era.start)
        fetch = partial(excerpt, area) if area else lambda _: whole
        work = partial(answer, effort, self._session.frame.memory_budget)
        return Question((subject, effort), None, fetch, work)

    def _what_is_there(self) -> Question | None:
        if not self.isVisible() or not self._now.isChecked():
            return None
        fetch = partial(_countable, self._tab.selection.area)
        return Question(self._subject(), self._session.frame.generation, fetch, _count)

    def _look_further(self) -> None:
        subject = self._subject()
        self._effort = subject, 1 + (self._effort[1] if self._effort[0] == subject else 0)
        self._verdicts.review()

    def _await_answer(self) -> None:
        self._card.subject.setText("The selection" if self._tab.selection.area else "This pattern")
        self._card.wait()
        self.list.choose(None)

    def _show_answer(self, found: Answer) -> None:
        since = f", from generation {readable(found.start)}" if found.start else ""
        what = "The selection alone" if self._tab.selection.area else "This pattern"
        self._card.subject.setText(what + since)
        self._card.show_answer(found)
        if not self._has_chosen_census:
            is_ahead = found.ending.rows and (found.end or 0) > self._session.frame.generation
            (self._end if is_ahead else self._now).setChecked(True)
        self._show_census()

    def _await_count(self) -> None:
        self._present = Census(note="Counting…")

    def _show_count(self, census: Census) -> None:
        self._present = census
        self._show_census()

    def _note_choice(self) -> None:
        self._has_chosen_census = True

    def _switch_census(self) -> None:
        self.list.choose(None)
        self._show_census()
        self._counts.review()

    def _show_census(self) -> None:
        ending = self._card.answer.ending if self._card.answer else Census()
        census = ending if self._end.isChecked() else self._present
        self._note.setText(census.note)
        self.list.show_rows(census.rows)
        self._highlight.show(self.list.chosen, final=self._end.isChecked())
        self.census_changed.emit()

    def _point_out(self) -> None:
        chosen = self.list.chosen
        self._highlight.show(chosen, final=self._end.isChecked())
        self._highlight.bring_into_view()
        if chosen and self._highlight.is_in_future:
            self._canvas.flash(f"As it will be at generation {readable(chosen.generation)}")


def _countable(area: Rect | None, document: Document) -> Pattern | None:
    if not has_objects(document.rule):
        return Pattern(Cells(), document.rule)
    if area:
        return excerpt(area, document)
    return document.pattern if document.engine.population <= MOST_COUNTED else None


def _count(pattern: Pattern | None, progress: Progress) -> Census:
    if pattern is None or pattern.population > MOST_COUNTED:
        return Census(note=f"Select a part with at most {MOST_COUNTED:,} cells to count it.")
    return census_now(pattern, progress)
