"""What a world adds to the canvas: its edges, and a line on how to read it."""

from PySide6.QtGui import QPainter

from lifeapp.rules.captions import rule_caption
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.canvas.widget import Canvas, OverlayLayer
from lifeapp.ui.context import Context
from lifeapp.ui.features.rules.border import paint_border
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.tab import Tab


def install(context: Context) -> list[Action]:
    context.tabs.each(_WorldOverlay)
    return []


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
