"""Pictures of what the neighbouring lanes and timings would make. A click takes one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QFrame, QGridLayout, QToolButton

from lifeapp.analysis.outcome import Outcome, prospects
from lifeapp.analysis.picking import held_object
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.document.aiming import Aim, shift_lane, shift_phase
from lifeapp.document.edits import Clip, Transform
from lifeapp.render.picture import thumbnail
from lifeapp.ui.jobs import LatestJob
from lifeapp.ui.style.rows import to_image
from lifeapp.ui.style.widgets import label, plain_tooltip
from lifeapp.ui.tab import Tab

_SIDE = 38
_KINDS = {"Lane": shift_lane, "Timing": shift_phase}
_STEPS = range(-2, 3)


class OutcomeStrip(QFrame):
    """The pictures are worked out one at a time, the nearest first."""

    def __init__(self, tab: Tab, choose: Callable[[str, Transform], object]) -> None:
        super().__init__(tab.canvas)
        self.setObjectName("notice")
        self.setAccessibleName("Nearby outcomes")
        self._tab, self._job = tab, LatestJob(tab.tasks)
        self._aim: Aim | None = None
        self._buttons: list[tuple[int, Transform, QToolButton]] = []
        grid = QGridLayout(self)
        grid.setContentsMargins(10, 6, 6, 6)
        grid.setSpacing(3)
        for line, (kind, shift) in enumerate(_KINDS.items()):
            grid.addWidget(label(f"{kind} ", "muted"), line, 0)
            for place, steps in enumerate(_STEPS, 1):
                button = QToolButton()
                button.setAccessibleName(f"{kind} {steps:+}" if steps else f"This {kind.lower()}")
                button.setProperty("role", "outcome")
                button.setIconSize(QSize(_SIDE, _SIDE))
                button.setFixedSize(_SIDE + 6, _SIDE + 6)
                button.setCheckable(not steps)
                button.setChecked(not steps)
                button.clicked.connect(
                    partial(self._click, button, partial(choose, kind, shift(steps)))
                )
                grid.addWidget(button, line, place)
                self._buttons.append((abs(steps), shift(steps), button))
        self._buttons.sort(key=lambda each: each[0])

    def show_aim(self, aim: Aim | None) -> None:
        if aim is not self._aim:
            self._aim = aim
            self.refresh()

    def refresh(self) -> None:
        self._job.cancel()
        for _, _, button in self._buttons:
            self._show_outcome(button, None)
        self._work_out(0)

    def _click(self, button: QToolButton, choose: Callable[[], object], *_: object) -> None:
        button.setChecked(button.isCheckable())
        choose()

    def _work_out(self, index: int) -> None:
        if not self._aim or index == len(self._buttons):
            return
        _, transform, button = self._buttons[index]

        def show(outcome: Outcome | None) -> None:
            self._show_outcome(button, outcome)
            self._work_out(index + 1)

        work = partial(_outcome, self._aim, transform, self._tab.session.frame.memory_budget)
        self._job.start(None, work, show, lambda _: show(None))

    def _show_outcome(self, button: QToolButton, outcome: Outcome | None) -> None:
        button.setToolTip(plain_tooltip(outcome.name if outcome else ""))
        button.setText(_in_a_word(outcome) if outcome else "")
        button.setIcon(QIcon())
        if outcome and outcome.products and self._aim:
            side, made = round(_SIDE * self.devicePixelRatioF()), outcome.ghost
            picture = thumbnail(
                Pattern(made, self._aim.rest.rule), side, side, self._tab.canvas.colours
            )
            button.setIcon(QIcon(QPixmap.fromImage(to_image(picture))))


def _outcome(
    aim: Aim, transform: Transform, memory_budget: int, progress: Progress
) -> Outcome | None:
    rule, generation = aim.rest.rule, aim.rest.generation
    clip = transform(Clip(Cells.flat(aim.held.bitmap), aim.held.bounds), rule, generation)
    held = held_object(clip.cells, rule, generation)
    return [*prospects(held, aim.rest, progress, memory_budget)][-1].outcome if held else None


def _in_a_word(outcome: Outcome) -> str:
    """For an outcome that leaves nothing to picture."""
    if outcome.report:
        return outcome.report.word
    words = {"misses": "miss", "vanish": "gone", "nothing": "same"}
    return next((short for long, short in words.items() if long in outcome.name), "?")
