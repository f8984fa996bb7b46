"""The guided tour, and its one offer to a newcomer."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from lifeapp.ui.context import Context
from lifeapp.ui.features.tour.guide import Guide
from lifeapp.ui.features.tour.marker import Marker
from lifeapp.ui.features.tour.stops import STOPS
from lifeapp.ui.features.tour.strip import Strip
from lifeapp.ui.shell.actions import Action

_OFFERED = "tour/offered"


def install(context: Context) -> list[Action]:
    guide, strip = Guide(context), Strip(context)
    context.window.add_strip(strip)
    marker = Marker(context.window.central, context.theme)

    def touring() -> bool:
        return guide.index is not None

    def idle() -> bool:
        """Esc stops whatever runs before it ends the tour."""
        return guide.is_in_front and not context.busy

    def show_stop() -> None:
        if guide.index is not None:
            strip.show_stop(guide.index)
        strip.setVisible(guide.is_in_front)
        marker.point_at(STOPS[guide.index or 0].button if guide.is_in_front else "")
        context.actions.refresh()

    guide.changed.connect(show_stop)
    context.actions.keys_changed.connect(show_stop)
    strip.moved.connect(guide.move)
    strip.closed.connect(guide.end)
    _offer_once(context, guide)
    key = partial(Action, enabled=lambda: guide.is_in_front, overrides=True)
    return [
        Action(
            "tour",
            lambda: "End the Tour" if touring() else "Take the Tour",
            lambda: guide.end() if touring() else guide.start(),
            menu="Help",
            group=10,
            keys=("Shift+F1", "Ctrl+Shift+G"),
            icon="ph.compass",
            summary="Take the Tour",
        ),
        key("tour-next", "Next Stop", partial(guide.move, 1), "Help/Tour Stops", 10, ("PgDown",)),
        key(
            "tour-back", "Previous Stop", partial(guide.move, -1), "Help/Tour Stops", 10, ("PgUp",)
        ),
        key("tour-end", "End the Tour", guide.end, keys=("Esc",), enabled=idle),
    ]


def _offer_once(context: Context, guide: Guide) -> None:
    """In the empty corner of the menu bar, where it is in the way of nothing."""
    if context.settings.get(_OFFERED, False):
        return
    context.settings.set(_OFFERED, True)
    bar = context.window.menuBar()
    offer = QPushButton("New to Life? Take the tour", bar)
    offer.setObjectName("tour-offer")
    offer.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    offer.clicked.connect(guide.start)
    guide.changed.connect(lambda: offer.setVisible(offer.isVisible() and guide.index is None))
    bar.setCornerWidget(offer)
