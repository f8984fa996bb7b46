"""Colouring by the recent past, and the overlay that explains the next step."""

from functools import partial

from lifeapp.render.colourings import COLOURINGS
from lifeapp.ui.context import Context
from lifeapp.ui.features.view.explanation import Explanation
from lifeapp.ui.shell.actions import Action

_KEY = "view/colouring"


def install(context: Context) -> list[Action]:
    session, canvas, explanation = context.tab.session, context.tab.canvas, Explanation()
    canvas.add_overlay(explanation)

    def chosen() -> str:
        name = context.settings.get(_KEY, "Plain")
        return name if name in COLOURINGS else "Plain"

    def apply() -> None:
        canvas.colouring = COLOURINGS[chosen()]
        session.include(ages=canvas.colouring is not None, next_step=explanation.shown)
        if canvas.colouring and not session.playing:
            session.step(0)  # Replays the last generations, so that their ages are known.

    def choose(name: str) -> None:
        context.settings.set(_KEY, name)
        apply()

    def choose_next() -> None:
        names = list(COLOURINGS)
        choose(names[(names.index(chosen()) + 1) % len(names)])
        canvas.flash(f"Colouring: {chosen().lower()}")

    def toggle_explanation() -> None:
        explanation.shown = not explanation.shown
        apply()

    def colouring_row(name: str) -> Action:
        return Action(
            f"colouring-{name.lower().replace(' ', '-')}",
            name,
            partial(choose, name),
            menu="View/Colouring",
            group=20,
            checked=lambda: chosen() == name,
        )

    apply()
    return [
        *map(colouring_row, COLOURINGS),
        Action("next-colouring", "Next Colouring", choose_next, "View/Colouring", 21, ("C",)),
        Action(
            "explain",
            "Explain the Next Step",
            toggle_explanation,
            menu="View",
            group=20,
            keys=("E",),
            icon="ph.lightbulb",
            bar="end",
            checked=lambda: explanation.shown,
        ),
    ]
