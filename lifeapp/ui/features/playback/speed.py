"""The speed control: a slider, and a button that names the speed and takes any other."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QSlider, QSpinBox

from lifeapp.core.errors import LifeError
from lifeapp.core.numbers import exact, parse_count
from lifeapp.document.speeds import FRAME_RATE, SPEEDS, Speed, position_of
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.widgets import Form, button, label


def install(context: Context) -> list[Action]:
    def shift(notches: int) -> None:
        position = position_of(context.tab.session.speed) + notches
        context.tab.session.set_speed(SPEEDS[max(0, min(position, len(SPEEDS) - 1))])

    _add_control(context)
    row = partial(Action, menu="Run/Speed", group=20)
    return [
        row("faster", "Faster", partial(shift, 1), keys=("+", "="), repeats=True),
        row("slower", "Slower", partial(shift, -1), keys=("-",), repeats=True),
        row("type-speed", "Step and Speed…", partial(_ask, context)),
    ]


def _add_control(context: Context) -> None:
    slider = QSlider(Qt.Orientation.Horizontal)
    slider.setRange(0, len(SPEEDS) - 1)
    slider.setPageStep(1)
    slider.setMinimumWidth(60)
    slider.setMaximumWidth(200)
    slider.setAccessibleName("Speed")
    name = button("Step and Speed…", "quiet", "Click to type any step")
    widths = (name.fontMetrics().horizontalAdvance(speed.label) for speed in SPEEDS)
    name.setFixedWidth(max(widths) + 12)
    context.actions.bind(name, "type-speed")

    def show() -> None:
        with QSignalBlocker(slider):
            slider.setValue(position_of(context.tab.session.speed))
        name.setText(context.tab.session.speed.label)

    context.tabs.follow(lambda tab: tab.session.speed_changed, show)
    slider.valueChanged.connect(lambda position: context.tab.session.set_speed(SPEEDS[position]))
    for widget in (label("Speed", "muted"), slider, name):
        context.window.add_transport_widget(widget)


def _ask(context: Context) -> None:
    session, form = context.tab.session, Form(context.window, "Step and Speed", "Apply")
    stride = QLineEdit(exact(session.speed.stride))
    steps = QSpinBox(minimum=1, maximum=FRAME_RATE, value=session.speed.steps_per_second)
    form.add_field("Generations in a step", stride)
    form.add_field("Steps a second", steps)
    stride.selectAll()

    def typed() -> Speed:
        if not (generations := parse_count(stride.text())):
            raise LifeError("A step has at least one generation.")
        return Speed(steps.value(), generations)

    steps.valueChanged.connect(form.add_validation([stride], lambda: typed().label))
    form.accepted.connect(lambda: session.set_speed(typed()))
    form.pop_up(context.tab.canvas)
