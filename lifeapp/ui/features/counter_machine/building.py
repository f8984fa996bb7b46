"""Puts a newly built machine in a tab, without replacing any other work."""

from collections.abc import Callable

from lifeapp.core.errors import LifeError
from lifeapp.core.pattern import Pattern
from lifeapp.document.document import Document
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.features.counter_machine.programs import program_of
from lifeapp.ui.features.counter_machine.status import machine_for, start_of
from lifeapp.ui.tab import Tab

_CHANGE = "Build"


def show_machine(
    context: Context, tab: Tab, pattern: Pattern, then: Callable[[bool], object]
) -> None:
    """In `tab` as a step of undo, if that holds only what was built before. Else in a new one.

    `then` is told whether it is in `tab`.
    """

    def replace_if_as_built(document: Document) -> bool:
        if is_as_built := _is_as_built(document):
            if pattern == document.design:
                document.reset()
            else:
                document.start_over(_CHANGE, pattern)
        return is_as_built

    def explain(new: Tab) -> None:
        new.notices.show(f"The machine is in a new tab, so “{tab.title}” stays as you left it.")

    def finish(is_replaced: bool) -> None:
        then(is_replaced)
        if is_replaced:
            tab.notices.clear()
            tab.selection.set(None)
        else:
            open_in_tab(context, lambda document: document.load_unsaved(pattern), explain)

    tab.is_preview = False
    tab.session.stop()
    tab.session.submit(replace_if_as_built, finish)


def _is_as_built(document: Document) -> bool:
    """It compares the cells too, as edits can outlast their steps of undo."""
    timeline, details, program = document.timeline, document.details, program_of(document.details)
    is_edited = any(step.change != _CHANGE for step in document.history.undo)
    has_additions = timeline.eras[1:] or timeline.bookmarks or details.labels
    if program is None or is_edited or has_additions or details.path:
        return False
    start = start_of(document)
    try:
        machine = machine_for(program)
        built = machine.pattern(*machine.counters(start))
    except LifeError:
        return False
    return built.cells == start.cells
