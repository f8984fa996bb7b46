"""What a world adds to the canvas: its edges, a line on how to read it, and its states to draw."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QComboBox

from lifeapp.render.palette import cell_colours
from lifeapp.rules.captions import rule_caption
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.canvas.widget import Canvas, OverlayLayer
from lifeapp.ui.context import Context
from lifeapp.ui.features.rules.border import paint_border
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.tab import Tab

_SWATCH = QSize(14, 14)


def install(context: Context) -> list[Action]:
    states = _States(context)
    context.window.add_transport_widget(states)
    context.tabs.each(_WorldOverlay)
    context.tabs.follow(lambda tab: tab.session.frame_changed, states.follow)
    context.theme.changed.connect(states.refill)
    return [
        Action(
            "next-state",
            "Draw the Next State",
            states.choose_next,
            menu="Edit",
            group=20,
            keys=("Shift+S",),
            enabled=lambda: context.frame.rule.states > 2,
        )
    ]


class _States(QComboBox):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.setAccessibleName("State to draw")
        context.actions.keep_tooltip(self, "State to Draw", "next-state")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.activated.connect(self._choose)

    def follow(self) -> None:
        shown = self.count() + 1, self.currentIndex() + 1
        if shown != (self._context.frame.rule.states, self._context.tab.canvas.pen_state):
            self.refill()

    def refill(self) -> None:
        count, pen = self._context.frame.rule.states, self._context.tab.canvas.pen_state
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
        self._context.tab.canvas.pen_state = index + 1


class _WorldOverlay:
    """The grid's border and the rule's caption. It also fits the view to each new grid."""

    def __init__(self, tab: Tab) -> None:
        self._tab, self._rule = tab, tab.session.frame.rule
        tab.canvas.add_overlay(self, OverlayLayer.BACKGROUND)
        tab.session.frame_changed.connect(self._fit_new_grid)

    def paint(self, painter: QPainter, canvas: Canvas) -> None:
        paint_border(painter, canvas)
        # Notices show in the same place.
        if not self._tab.notices.texts and (text := rule_caption(self._rule)):
            canvas.captions[Slot.BOTTOM] = text

    def _fit_new_grid(self) -> None:
        before, self._rule = self._rule, self._tab.session.frame.rule
        if (before.grid, before.area) != (self._rule.grid, self._rule.area):
            self._tab.canvas.fit()
