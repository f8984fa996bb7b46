"""The memory budgets, and how the tabs share them."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QSpinBox

from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MEGABYTE
from lifeapp.document.checkpoints import DEFAULT_BUDGET
from lifeapp.document.document import Document
from lifeapp.ui.context import Context
from lifeapp.ui.settings import Settings
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.widgets import Form, label
from lifeapp.ui.tab import Tab

_ENGINE, _HISTORY = "memory/engine", "memory/history"
_DEFAULTS = {_ENGINE: DEFAULT_MEMORY_BUDGET // MEGABYTE, _HISTORY: DEFAULT_BUDGET // MEGABYTE}
_FEWEST_MEGABYTES, _MOST_MEGABYTES = 16, 2**22
#: A tab that is hidden for less than this keeps its engine, and what HashLife has learnt.
_RELEASE_MS = 1000
_SHORTENED = "Undo has used up its memory, so its oldest steps are gone."


class _Share(NamedTuple):
    """In bytes."""

    engine: int
    undo: int
    checkpoints: int

    def apply(self, document: Document) -> None:
        document.engine.memory_budget, document.history.budget, document.checkpoints.budget = self
        document.fit_budgets()


def install(context: Context) -> list[Action]:
    return [Action("memory", "Memory…", _Budgets(context).ask, "Run", 90)]


class _Budgets:
    """The tabs that are shown split the engine's budget.

    Undo may take half of the history's, and each tab is sure of an equal part of that. What undo
    leaves is for the checkpoints of the tabs that are shown.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._uses = context.tabs.each(partial(_TabUse, self))
        context.tabs.changed.connect(self.share_out)
        self.share_out()

    def share_out(self) -> None:
        tabs, settings = self._context.tabs, self._context.settings
        engine, history = (_megabytes(settings, key) * MEGABYTE for key in (_ENGINE, _HISTORY))
        for_undo, in_undo = history // 2, sum(self._uses[tab].undo for tab in tabs.all)
        for tab in tabs.all:
            use = self._uses[tab]
            undo = max(for_undo // len(tabs.all), for_undo - in_undo + use.undo)
            spare = (history - min(in_undo, for_undo)) // len(tabs.shown)
            use.give(_Share(engine // len(tabs.shown), undo, 0 if use.is_released else spare))

    def ask(self) -> None:
        _ask(self._context, self)


class _TabUse(QObject):
    def __init__(self, budgets: _Budgets, tab: Tab) -> None:
        super().__init__(tab)
        self._budgets, self._tab = budgets, tab
        #: Bytes, in whole megabytes so that a small edit changes no share.
        self.undo = 0
        self.is_released = self._has_warned = False
        self._share: _Share | None = None
        self._release_later = QTimer(self, singleShot=True, interval=_RELEASE_MS)
        self._release_later.timeout.connect(self._release)
        tab.session.frame_changed.connect(self._measure)
        tab.shown_changed.connect(self._follow_shown)

    def give(self, share: _Share) -> None:
        if share != self._share:
            self._share = share
            self._tab.session.submit_quietly(share.apply)

    def _measure(self) -> None:
        frame = self._tab.session.frame
        if frame.is_history_shortened and not self._has_warned:
            self._has_warned = True
            self._tab.notices.show(_SHORTENED, offer=("Memory…", self._budgets.ask))
        if self.undo != (undo := frame.history_size // MEGABYTE * MEGABYTE):
            self.undo = undo
            self._budgets.share_out()

    def _follow_shown(self) -> None:
        self.is_released = False
        if self._tab.is_shown:
            self._release_later.stop()
        else:
            self._release_later.start()

    def _release(self) -> None:
        self.is_released = True
        self._tab.session.read(lambda document: document.use_engine(document.engine_choice))
        self._budgets.share_out()


def _megabytes(settings: Settings, key: str) -> int:
    stored = settings.get(key, _DEFAULTS[key])
    return stored if _FEWEST_MEGABYTES <= stored <= _MOST_MEGABYTES else _DEFAULTS[key]


def _ask(context: Context, budgets: _Budgets) -> None:
    form = Form(context.window, "Memory", "Apply")
    boxes = {}
    for key, name, meaning in [
        (_ENGINE, "For computing", "A pattern that outgrows this pauses, with a message."),
        (_HISTORY, "For going back", "With less, stepping back is slower and undo is shorter."),
    ]:
        boxes[key] = box = QSpinBox(suffix=" MB", singleStep=256)
        box.setRange(_FEWEST_MEGABYTES, _MOST_MEGABYTES)
        box.setValue(_megabytes(context.settings, key))
        form.add_field(name, box)
        form.fields.addWidget(label(meaning, "muted"))

    def apply() -> None:
        for key, box in boxes.items():
            context.settings.set(key, box.value())
        budgets.share_out()

    form.accepted.connect(apply)
    form.open()
