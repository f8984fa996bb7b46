"""A small form that asks for whole numbers of any size."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QLineEdit

from lifeapp.core.numbers import exact, parse_signed
from lifeapp.ui.context import Context
from lifeapp.ui.style.widgets import Form


def ask_for_numbers(
    context: Context,
    title: str,
    verb: str,
    starts: Mapping[str, int],
    explain: Callable[..., str],
    accept: Callable[..., object],
) -> None:
    """Both functions get the numbers. `explain` gives a note, or refuses them with a LifeError."""
    form = Form(context.window, title, verb)
    fields = [QLineEdit(exact(start)) for start in starts.values()]

    def numbers() -> list[int]:
        return [parse_signed(field.text()) for field in fields]

    for name, field in zip(starts, fields, strict=True):
        form.add_field(name, field)
    for field, following in zip(fields, [*fields[1:], form.accept_button], strict=True):
        form.setTabOrder(field, following)
    form.add_validation(fields, lambda: explain(*numbers()))
    fields[0].selectAll()
    form.accepted.connect(lambda: accept(*numbers()))
    form.pop_up(context.tab.canvas)
