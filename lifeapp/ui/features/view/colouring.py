"""Colouring by the recent past, and the overlay that explains the next step."""

from functools import partial

from lifeapp.render.colourings import COLOURINGS, can_colour
from lifeapp.ui.context import Context
from lifeapp.ui.features.view.explanation import Explanation
from lifeapp.ui.features.view.neighbour_counts import has_counts
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.tab import Tab

_KEY = "view/colouring"


def install(context: Context) -> list[Action]:
    explanations = context.tabs.each(lambda tab: Explanation(tab.canvas))

    def chosen() -> str:
        name = context.settings.get(_KEY, "Plain")
        return name if name in COLOURINGS else "Plain"

    def applies() -> bool:
        return can_colour(context.frame.rule)

    def apply(tab: Tab) -> None:
        colouring = tab.canvas.colouring = COLOURINGS[chosen()]
        tab.session.include(ages=colouring is not None, next_step=explanations[tab].shown)
        if colouring and tab.is_shown and not tab.session.playing:
            tab.session.step(0)  # Replays the last generations, so that their ages are known.

    def choose(name: str) -> None:
        context.settings.set(_KEY, name)
        for tab in context.tabs.all:
            apply(tab)

    def choose_next() -> None:
        names = list(COLOURINGS)
        choose(names[(names.index(chosen()) + 1) % len(names)])
        context.tab.canvas.flash(f"Colouring: {chosen().lower()}")

    def toggle_explanation() -> None:
        explanations.current.shown = not explanations.current.shown
        apply(context.tab)

    def is_counting() -> bool:
        return explanations.current.shown and explanations.current.counts_shown

    def toggle_counts() -> None:
        explanations.current.counts_shown = not is_counting()
        explanations.current.shown = True
        apply(context.tab)
        context.tab.canvas.update()

    def colouring_row(name: str) -> Action:
        return Action(
            f"colouring-{name.lower().replace(' ', '-')}",
            name,
            partial(choose, name),
            menu="View/Colouring",
            group=20,
            enabled=applies,
            checked=lambda: chosen() == name,
        )

    context.tabs.each(apply)
    return [
        *map(colouring_row, COLOURINGS),
        Action(
            "next-colouring",
            "Next Colouring",
            choose_next,
            "View/Colouring",
            21,
            ("C",),
            enabled=applies,
        ),
        Action(
            "explain",
            "Explain the Next Step",
            toggle_explanation,
            menu="View",
            group=20,
            keys=("E",),
            icon="ph.lightbulb",
            bar="end",
            checked=lambda: explanations.current.shown,
        ),
        Action(
            "neighbour-counts",
            "Count the Neighbours",
            toggle_counts,
            menu="View",
            group=20,
            keys=("Shift+N",),
            icon="ph.number-square-three",
            enabled=lambda: has_counts(context.frame.rule),
            checked=is_counting,
        ),
    ]
