"""Looking at a cell whose coordinates are typed."""

from lifeapp.core.errors import LifeError
from lifeapp.core.numbers import signed
from lifeapp.ui.common.number_form import ask_for_numbers
from lifeapp.ui.context import Context


def ask_for_cell(context: Context) -> None:
    canvas, area = context.tab.canvas, context.frame.rule.area

    def explain(x: int, y: int) -> str:
        if area and not area.holds(x, y):
            raise LifeError("That cell is outside the grid.")
        return "x grows to the right, and y downwards."

    def go(x: int, y: int) -> None:
        canvas.navigator.look_at(canvas.shape.centre(x, y))
        canvas.flash(f"Cell {signed(x)}, {signed(y)} is in the middle")

    x, y = canvas.middle_cell()
    ask_for_numbers(context, "Go to Cell", "Go", {"Go to x": x, "Go to y": y}, explain, go)
