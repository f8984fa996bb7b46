"""“Stop When It Settles”: finds that generation in the background, and ends play there."""

from functools import partial

from PySide6.QtCore import QObject

from lifeapp.analysis import Budget, Verdict, identify
from lifeapp.core.motion import SOURCES, Kind
from lifeapp.core.numbers import readable
from lifeapp.core.pattern import Pattern
from lifeapp.document.playback import StopPoint
from lifeapp.ui.common.query import Query, Question
from lifeapp.ui.common.tab_setting import TabSetting
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.tab import Tab

_SETTING = "play/stop-when-settled"
#: A search that ends without a verdict is repeated with more effort, up to this.
_MOST_EFFORT = 2


def install(context: Context) -> list[Action]:
    watches = context.tabs.each(_SettlingWatch)
    setting = TabSetting(context, _SETTING, False, lambda tab, on: watches[tab].set_on(on))
    text = "Stop When It Settles"
    return [Action("stop-when-settled", text, setting.toggle, "Run", 20, checked=setting.is_on)]


class _SettlingWatch(QObject):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._tab, self._session, self._is_on = tab, tab.session, False
        #: Where play began. It is stopped only if the pattern settles later than that.
        self._played_from = self._effort = 0
        self._query = Query(tab, self._question)
        self._query.outdated.connect(self._forget)
        self._query.answered.connect(self._act_on)
        self._query.failed.connect(tab.notices.show_failure)
        tab.session.playing_changed.connect(self._note_start)

    def set_on(self, is_on: bool) -> None:
        if is_on != self._is_on:
            self._is_on = is_on
            self._note_start()
            self._forget()
            self._query.forget()

    def _note_start(self) -> None:
        self._played_from = self._session.frame.generation

    def _forget(self) -> None:
        self._effort = 0
        self._session.stop_at(None)

    def _question(self) -> Question | None:
        if not (self._is_on and self._session.playing):
            return None
        frame = self._session.frame
        era, budget = frame.revision.era, Budget.of_effort(self._effort, frame.memory_budget)
        start = Pattern(era.cells, era.rule, era.start)
        return Question(era, self._effort, lambda _: start, partial(identify, budget=budget))

    def _act_on(self, verdict: Verdict) -> None:
        session, notices, end = self._session, self._tab.notices, verdict.lifespan
        era = session.frame.revision.era
        if verdict.kind is Kind.UNKNOWN and self._effort < _MOST_EFFORT:
            self._effort += 1
        elif verdict.kind in SOURCES:
            notices.show(f"A {verdict.kind} never settles, so play goes on.")
        elif end is None:
            notices.show("No end was found, so play goes on.")
        elif end == era.start:
            notices.show("It has settled already, so play goes on.")
        else:
            what = "Everything has died" if verdict.kind is Kind.DIES else "It has settled"
            stop = StopPoint(era, end, f"{what} at generation {readable(end)}.")
            session.stop_at(stop, self._played_from)
