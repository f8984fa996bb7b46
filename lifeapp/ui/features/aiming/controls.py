"""The buttons beside an object that is being aimed, and the strip of nearby outcomes."""

from collections.abc import Iterable
from itertools import product

from PySide6.QtCore import QMarginsF, QObject, QPointF, QRectF, QSizeF, Qt
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from lifeapp.document.edits import Transform
from lifeapp.ui.canvas.placement import Obstacles, places_around
from lifeapp.ui.context import Context
from lifeapp.ui.features.aiming.outcome_strip import OutcomeStrip
from lifeapp.ui.features.aiming.overlay import AimingOverlay
from lifeapp.ui.features.aiming.shifting import shift
from lifeapp.ui.style.layouts import row
from lifeapp.ui.style.widgets import label
from lifeapp.ui.tab import Tab

_TIMING = ("Timing", ("phase-back", "ph.minus"), ("phase-forward", "ph.plus"))
#: A word, or an action's id and icon.
_BAR: list[str | tuple[str, str]] = [
    ("snap", "ph.magnet"),
    *("Lane", ("lane-left", "ph.caret-left"), ("lane-right", "ph.caret-right")),
    *_TIMING,
    *(("turn-right", "ph.arrow-clockwise"), ("flip-x", "ph.arrows-left-right")),
    *(("next-event", "ph.arrow-line-right"), ("stop-aiming", "ph.x")),
]
_SIDES = ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1))
_GAPS = range(30, 250, 40)
_MARGINS = QMarginsF(8, 8, 8, 8)
#: Where the outcome is named after the contact, from the middle of the top edge.
_CAPTION = QRectF(-130, 20, 260, 44)
#: Where a notice of two lines appears, from the middle of the bottom edge.
_NOTICE = QRectF(-280, -72, 560, 72)


class AimingControls(QObject):
    """They move only to get out of the way, so that a button stays under the pointer."""

    def __init__(self, context: Context, tab: Tab, overlay: AimingOverlay) -> None:
        super().__init__(tab)
        self._context, self._tab, self._overlay = context, tab, overlay
        self._widgets: tuple[QFrame, OutcomeStrip] | None = None
        #: The bar's widgets that a still life has no use for.
        self._timing: list[QWidget] = []
        for signal in (
            *(overlay.changed, tab.selection.aim_changed, tab.canvas.view_changed),
            *(tab.tools.tool_changed, tab.tools.dragging_changed, tab.shown_changed),
        ):
            signal.connect(self._update)

    def _update(self) -> None:
        tab, aim = self._tab, self._tab.selection.aim
        is_aimed = aim and (aim.is_a_shot or self._overlay.is_in_circuit)
        if not (is_aimed and tab.is_shown) or tab.tools.stamp.floating:
            aim = None
        if not (aim or self._widgets):
            return
        bar, strip = self._widgets = self._widgets or (self._bar(), self._strip())
        shot = aim if aim and aim.is_a_shot else None
        strip.show_aim(shot)
        self._overlay.covered = []
        if aim and not tab.canvas.dragging:
            self._show_timing(bar, aim.held.period != 1)
            ship, view = tab.canvas.scene.box_of(aim.held.bounds), QRectF(tab.canvas.rect())
            caption = _CAPTION.translated(view.center().x(), 0)
            avoided = [box + _MARGINS for box in (ship, *self._overlay.boxes())]
            near = ship + QMarginsF(*[_GAPS[-1]] * 4)
            notice = _NOTICE.translated(view.center().x(), view.bottom())
            places = places_around(ship, QSizeF(bar.sizeHint()), _SIDES, _GAPS)
            places = filter(Obstacles([notice]).allow, places)
            self._place(bar, places, Obstacles([*avoided, caption, notice]), near)
            # Where there is too little room for both, the strip gives way.
            needed = [ship, caption, QRectF(bar.geometry())]
            corners = _corners(view - _MARGINS, QSizeF(strip.sizeHint()))
            if shot and (free := list(filter(Obstacles(needed).allow, corners))):
                taken = Obstacles([*avoided, *needed])
                self._place(strip, sorted(free, key=taken.overlap), taken, view)
            else:
                strip.hide()
        else:
            bar.hide()
        if not shot or tab.canvas.dragging:
            strip.hide()

    def _show_timing(self, bar: QFrame, is_shown: bool) -> None:
        if self._timing[0].isHidden() == is_shown:
            for widget in self._timing:
                widget.setVisible(is_shown)
            bar.hide()  # So that it is placed again, at its new size.

    def _place(
        self, widget: QWidget, places: Iterable[QRectF], taken: Obstacles, near: QRectF
    ) -> None:
        view, here = QRectF(self._tab.canvas.rect()), QRectF(widget.geometry())
        may_stay = widget.underMouse() or (taken.allow(here) and near.intersects(here))
        is_resized = widget.size() != widget.sizeHint()  # Presenting changes the size of text.
        if widget.isHidden() or is_resized or not (may_stay and view.contains(here)):
            in_view = [place for place in places if view.contains(place)]
            fallback = QRectF((view - _MARGINS).topLeft(), QSizeF(widget.sizeHint()))
            here = next(filter(taken.allow, in_view), in_view[0] if in_view else fallback)
            widget.setGeometry(here.toRect())
            widget.setCursor(Qt.CursorShape.ArrowCursor)
            widget.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
            widget.show()
        self._overlay.covered.append(here)

    def _bar(self) -> QFrame:
        bar = QFrame(self._tab.canvas)
        bar.setObjectName("notice")
        bar.setAccessibleName("Aiming")
        parts = [label(f" {p}", "muted") if isinstance(p, str) else self._button(*p) for p in _BAR]
        self._timing = [part for part, name in zip(parts, _BAR, strict=True) if name in _TIMING]
        row(*parts, on=bar, margins=(6, 3, 3, 3), spacing=1)
        bar.hide()
        return bar

    def _strip(self) -> OutcomeStrip:
        strip = OutcomeStrip(self._tab, self._shift)
        self._context.theme.changed.connect(strip.refresh)
        return strip

    def _button(self, action_id: str, icon: str) -> QToolButton:
        button, action = QToolButton(), self._context.actions.get(action_id)
        button.setAccessibleName(action.text())
        self._context.actions.keep_tooltip(button, action.text(), action_id)
        self._context.theme.keep_icon(button, icon)
        if action_id == "snap":
            button.setText("Snap")
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.clicked.connect(lambda: self._run(action_id))
        return button

    def _run(self, action_id: str) -> None:
        self._context.tabs.select(self._tab)
        if action_id == "stop-aiming":
            self._tab.session.stop()
            self._tab.selection.set(None)
            self._context.actions.refresh()
        self._context.actions.get(action_id).trigger()

    def _shift(self, name: str, transform: Transform) -> None:
        self._context.tabs.select(self._tab)
        shift(self._tab, name, transform)


def _corners(room: QRectF, size: QSizeF) -> Iterable[QRectF]:
    """In a narrow view, the upper corners are free only below the caption."""
    tops = room.top(), room.bottom() - size.height(), _CAPTION.bottom() + _MARGINS.top()
    lefts = room.right() - size.width(), room.left()
    return (QRectF(QPointF(left, top), size) for top, left in product(tops, lefts))
