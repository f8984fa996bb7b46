"""The few large controls and figures that a presentation has."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QToolButton

from lifeapp.core.numbers import readable
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.widgets import button, label, set_role

_ICON_SIDE = 32
_GAP = 14
#: For actions that have no icon of their own.
_ICONS = {"slower": "ph.minus", "faster": "ph.plus"}


class PresenterBar(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.setObjectName("transport-bar")
        self.setAccessibleName("Presenter’s controls")
        self._generation, self._population = _figure("generation"), _figure("population")
        self._speed = label(role="muted")
        self._speed.setAlignment(Qt.AlignmentFlag.AlignCenter)
        leave = button(" Exit")
        leave.setAccessibleName("Stop presenting")
        context.actions.bind(leave, "present")
        context.actions.keep_tooltip(leave, "Stop Presenting", "present")
        context.theme.keep_icon(leave, "ph.x")
        leave.setIconSize(QSize(20, 20))
        row(
            *self._buttons("show-library"),
            _GAP,
            *self._buttons("reset", "back", "play", "forward"),
            _GAP,
            *self._buttons("slower"),
            self._speed,
            *self._buttons("faster"),
            2 * _GAP,
            (column(self._generation, self._population, spacing=0), 1),
            *self._buttons("zoom-out", "zoom-in", "fit", "explain", "neighbour-counts"),
            _GAP,
            leave,
            on=self,
            margins=(14, 6, 14, 6),
            spacing=2,
        )
        context.tabs.follow(lambda tab: tab.session.frame_changed, self._show_figures)
        context.tabs.follow(lambda tab: tab.session.speed_changed, self._show_figures)

    def showEvent(self, event: QShowEvent) -> None:
        # So that the buttons beside it keep still under the pointer.
        self._speed.setMinimumWidth(self._speed.fontMetrics().horizontalAdvance("0,000 gen/s"))
        self._show_figures()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_figures()

    def _buttons(self, *action_ids: str) -> list[QToolButton]:
        rows = {each.id: each for each in self._context.actions.rows}
        return [self._button(rows[id]) for id in action_ids if id in rows]

    def _button(self, action: Action) -> QToolButton:
        made = QToolButton()
        made.setAutoRepeat(action.repeats)
        made.setCheckable(action.checked is not None)
        made.setObjectName(action.id)
        made.setIconSize(QSize(_ICON_SIDE, _ICON_SIDE))
        set_role(made, "prominent" if action.prominent else "")
        self._context.actions.bind(made, action.id)
        self._context.actions[action.id].changed.connect(partial(self._update_button, made, action))
        self._context.theme.changed.connect(partial(self._update_button, made, action))
        self._update_button(made, action)
        return made

    def _update_button(self, made: QToolButton, action: Action) -> None:
        name = action.icon_name or _ICONS[action.id]
        colour = "on_accent" if action.prominent else "text"
        made.setIcon(self._context.theme.icon(name, colour, (_ICON_SIDE,)))
        made.setAccessibleName(action.title)
        made.setToolTip(self._context.actions[action.id].toolTip())

    def _show_figures(self) -> None:
        if self.isVisible():
            frame = self._context.frame
            _show_figure(self._generation, "Generation", frame.generation)
            _show_figure(self._population, "Population", frame.population)
            self._speed.setText(self._context.tab.session.speed.label)


def _show_figure(figure: QLabel, name: str, number: int) -> None:
    """The name gives way first, as a number that is cut off would read as another."""
    metrics, digits = figure.fontMetrics(), readable(number)
    texts = f"{name} {digits}", f"{name[:3]}. {digits}"
    short = metrics.elidedText(digits, Qt.TextElideMode.ElideRight, figure.width())
    figure.setText(
        next((t for t in texts if metrics.horizontalAdvance(t) <= figure.width()), short)
    )


def _figure(name: str) -> QLabel:
    figure = label()
    figure.setObjectName(f"presented-{name}")
    figure.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return figure
