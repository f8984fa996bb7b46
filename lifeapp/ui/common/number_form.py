"""A small form that asks for whole numbers of any size."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QLineEdit

from lifeapp.core.errors import LifeError
from lifeapp.core.numbers import exact, parse_signed
from lifeapp.ui.context import Context
from lifeapp.ui.style.widgets import Form, label, set_role


def ask_for_numbers(
    context: Context,
    title: str,
    verb: str,
    starts: Mapping[str, int],
    explain: Callable[..., str],
    accept: Callable[..., object],
) -> None:
    """Both functions get the numbers. `explain` gives a note, or refuses them with a LifeError."""
    form, message = Form(context.window, title, verb), label(wrap=True)
    fields = [QLineEdit(exact(start)) for start in starts.values()]

    def numbers() -> list[int]:
        return [parse_signed(field.text()) for field in fields]

    def check() -> None:
        try:
            text, valid = explain(*numbers()), True
        except LifeError as error:
            text, valid = str(error), False
        is_unfinished = not all(field.text().strip(" +-−") for field in fields)
        message.setText("Such as 30, 1e12 or 2^64." if is_unfinished else text)
        set_role(message, "muted" if valid or is_unfinished else "error")
        form.accept_button.setEnabled(valid)

    for name, field in zip(starts, fields, strict=True):
        form.add_field(name, field)
        field.textChanged.connect(check)
    for field, following in zip(fields, [*fields[1:], form.accept_button], strict=True):
        form.setTabOrder(field, following)
    form.fields.addWidget(message)
    fields[0].selectAll()
    check()
    form.accepted.connect(lambda: accept(*numbers()))
    form.pop_up(context.tab.canvas)
