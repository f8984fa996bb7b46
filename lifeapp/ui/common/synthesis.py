"""“How do I make this?”: opening the gliders that make an object."""

from typing import TYPE_CHECKING

from lifeapp.core.pattern import Pattern
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.tab import Tab

if TYPE_CHECKING:
    from lifeapp.search.answer import SearchAnswer

HOW_TO_MAKE = "How Do I Make This?"


def show_synthesis(context: Context, pattern: Pattern, *, preview: bool = False) -> None:
    """A later request takes the place of one that is not answered yet."""

    def look_up(_: object) -> "SearchAnswer":
        from lifeapp.search.syntheses.lookup import synthesis_of

        return synthesis_of(pattern)

    def show(answer: "SearchAnswer") -> None:
        def explain(tab: Tab) -> None:
            tab.tools.stamp.dismiss()
            tab.canvas.flash(answer.summary)

        if gliders := answer.pattern:
            open_in_tab(context, lambda document: document.load(gliders), explain, preview=preview)
        else:
            context.tab.notices.show(answer.summary)

    context.tasks.latest("synthesis").start(None, look_up, show)
