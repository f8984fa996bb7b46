"""Closing a tab and quitting, with a question where work would otherwise be lost."""

from concurrent.futures import wait
from functools import partial
from os.path import isfile

from PySide6.QtWidgets import QApplication

from lifeapp.core.words import listed
from lifeapp.document.document import Document
from lifeapp.document.recovery_writer import Failure
from lifeapp.ui.context import Context
from lifeapp.ui.features.files.recovery import Recovery
from lifeapp.ui.features.files.saving import Saver
from lifeapp.ui.style.widgets import ask
from lifeapp.ui.tab import Tab

#: If quitting has more to write than fits in so many seconds, the window goes first.
_WINDOW_WAITS = 0.2
_MOST_NAMED = 5


def close_tab(context: Context, recovery: Recovery, saver: Saver, tab: Tab) -> None:
    again = partial(close_tab, context, recovery, saver, tab)
    remove = partial(context.tabs.remove, tab)

    def close_or_keep() -> None:
        if tab.session.changes_asked != changes or saver.is_saving:
            again()
        elif tab.session.frame.modified:
            recovery.keep(tab, ask_to_save)
        elif tab.drafts:
            recovery.keep(tab, close_if_text_is_kept)
        else:
            remove()

    def close_if_text_is_kept(failure: Failure | None) -> None:
        if tab.session.changes_asked != changes:
            again()
        elif not (failure and failure.is_unsaved):
            remove()
        elif not QApplication.activeModalWidget():
            context.tabs.select(tab)
            ask(
                context.window,
                f"The text that you typed for “{tab.session.frame.details.title}” cannot be kept.",
                f"{failure.reason}\n\nFree some space, or copy the text first.",
                risky=("Close and Lose It", remove),
                refusal="Go Back",
            )

    def ask_to_save(failure: Failure | None) -> None:
        if QApplication.activeModalWidget():
            return
        is_kept = not (failure and failure.is_unsaved)
        fate = "can still be reopened from File ▸ Closed Tabs." if is_kept else "will be lost."
        context.tabs.select(tab)
        ask(
            context.window,
            f"Save “{tab.session.frame.details.title}” before closing it?",
            f"If you do not, it {fate} {failure.reason if failure else ''}".strip(),
            safe=("Save", partial(saver.save_design, again)),
            risky=("Don’t Save" if is_kept else "Close and Lose It", remove),
        )

    if saver.is_saving:
        saver.when_saved(again)
        return
    tab.tools.release()
    tab.session.stop()
    changes = tab.session.changes_asked
    tab.session.read(_look_for_file, lambda _: close_or_keep())


def _look_for_file(document: Document) -> None:
    """Notes if the file is gone, as a hidden tab has not been watching it."""
    path = document.details.path
    document.file_differs |= path is not None and not isfile(path)


def may_quit(context: Context, recovery: Recovery) -> bool:
    """Finishes the saves that are under way, keeps every tab, and asks if that fails."""
    window = context.window
    for tab in context.tabs.all:
        tab.session.hurry(edits=False)  # A save may be waiting behind slow reads.
    if not context.tasks.wait_for_essential(_WINDOW_WAITS):
        window.hide()
        context.tasks.wait_for_essential()
    kept = recovery.keep_all()
    if wait(kept.values(), _WINDOW_WAITS).not_done:
        window.hide()
    failures = {tab: done.result() for tab, done in kept.items()}
    lost = {tab: failure for tab, failure in failures.items() if failure and failure.is_unsaved}
    if not lost:
        return True

    def quit_anyway() -> None:
        window.close_guards.clear()
        window.close()

    names = [f"“{tab.session.frame.details.title}”" for tab in lost]
    named = listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} tabs"
    window.show()
    context.tabs.select(next(iter(lost)))
    ask(
        window,
        f"Your work in {named} is not saved, and cannot be kept for the next start.",
        f"{next(iter(lost.values())).reason}\n\nFree some space, or save it on another drive.",
        risky=("Quit and Lose It", quit_anyway),
        refusal="Go Back",
    )
    return False
