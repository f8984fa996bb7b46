"""What a world adds to the canvas: its edges, a line on how to read it, and its states to draw."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QComboBox

from lifeapp.render.palette import cell_colours
from lifeapp.rules.captions import rule_caption
from lifeapp.ui.actions import Action
from lifeapp.ui.canvas import Canvas
from lifeapp.ui.canvas.border import Border
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.context import Context
from lifeapp.ui.widgets import key_tooltip

_SWATCH = QSize(14, 14)


def install(context: Context) -> list[Action]:
    session, canvas, states = context.session, context.canvas, _States(context)
    canvas.overlays[:0] = [Border(), _Legend(context)]
    context.window.add_transport_widget(states)
    shown = session.frame.rule

    def follow_rule() -> None:
        nonlocal shown
        before, shown = shown, session.frame.rule
        if (before.grid, before.area) != (shown.grid, shown.area):
            canvas.fit()
        if before.states != shown.states:
            states.refill()

    states.refill()
    session.frame_changed.connect(follow_rule)
    context.theme.changed.connect(states.refill)
    return [
        Action(
            "next-state",
            "Draw the Next State",
            states.choose_next,
            menu="Edit",
            group=20,
            keys=("Shift+S",),
            enabled=lambda: session.frame.rule.states > 2,
        )
    ]


class _States(QComboBox):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.setAccessibleName("State to draw")
        self.setToolTip(key_tooltip("State to Draw", "Shift+S"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.activated.connect(self._choose)

    def refill(self) -> None:
        count, pen = self._context.session.frame.rule.states, self._context.canvas.pen_state
        colours = cell_colours(self._context.theme.palette, count, False)
        self.clear()
        for state in range(1, count):
            swatch = QPixmap(_SWATCH)
            swatch.fill(QColor.fromRgb(int(colours[state])))
            icon = QIcon(swatch)
            icon.addPixmap(swatch, QIcon.Mode.Selected)
            self.addItem(icon, "Draw live" if state == 1 else f"Draw state {state}")
        self._choose(pen - 1 if pen < count else 0)
        self.setVisible(count > 2)

    def choose_next(self) -> None:
        self._choose((self.currentIndex() + 1) % self.count())

    def _choose(self, index: int) -> None:
        self.setCurrentIndex(index)
        self._context.canvas.pen_state = index + 1


class _Legend:
    """At the foot of the canvas, where it gives way to notices."""

    def __init__(self, context: Context) -> None:
        self._notices = context.notices

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        if not self._notices.texts and (text := rule_caption(canvas.session.frame.rule)):
            canvas.captions[Slot.FOOT] = text
