"""Puts a newly built machine in a tab, without replacing any other work."""

from collections.abc import Callable
from functools import partial

from lifeapp.core.errors import LifeError
from lifeapp.core.pattern import Pattern
from lifeapp.document.document import Document
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.features.counter_machine.programs import program_of
from lifeapp.ui.features.counter_machine.status import machine_for, start_of
from lifeapp.ui.tab import Tab


def show_machine(
    context: Context, tab: Tab, pattern: Pattern, moved: Callable[[], object] | None
) -> None:
    """In `tab`, if that holds only what was built before. Else in a new one, calling `moved`."""

    def replace_if_as_built(document: Document) -> bool:
        if is_as_built := _is_as_built(document):
            _load(pattern, document)
        return is_as_built

    def explain(new: Tab) -> None:
        new.notices.show(f"The machine is in a new tab, so “{tab.title}” stays as you left it.")

    def finish(is_replaced: bool) -> None:
        if is_replaced:
            tab.notices.clear()
            tab.session.loaded.emit()
        else:
            if moved:
                moved()
            open_in_tab(context, partial(_load, pattern), explain)

    tab.is_preview = False
    tab.session.stop()
    tab.session.submit(replace_if_as_built, finish)


def _load(pattern: Pattern, document: Document) -> None:
    """The program is in no file yet, so it counts as unsaved work."""
    document.load(pattern)
    document.restore(document.state._replace(edited=True, is_saved=False))


def _is_as_built(document: Document) -> bool:
    """It compares the cells too, as edits can outlast their steps of undo."""
    timeline, program = document.timeline, program_of(document.details)
    has_history = document.undo_name or document.redo_name or timeline.bookmarks
    if program is None or has_history or document.details.path or len(timeline.eras) > 1:
        return False
    start = start_of(document)
    try:
        machine = machine_for(program)
        return machine.pattern(*machine.counters(start)).cells == start.cells
    except LifeError:
        return False
