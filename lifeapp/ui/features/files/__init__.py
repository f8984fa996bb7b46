"""Opening, saving and closing, and bringing every tab back at the next start."""

from functools import partial

from lifeapp.ui.context import Context
from lifeapp.ui.features.files import sources
from lifeapp.ui.features.files.closing import close_tab, may_quit
from lifeapp.ui.features.files.drafts import remove_drafts
from lifeapp.ui.features.files.recovery import Recovery
from lifeapp.ui.features.files.saving import Saver
from lifeapp.ui.features.files.table_watching import TableWatcher
from lifeapp.ui.features.files.watching import FileWatcher
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    savers, recovery = context.tabs.each(partial(Saver, context)), Recovery(context)
    context.tabs.each(lambda tab: FileWatcher(context, tab, savers[tab]))
    context.tabs.each(partial(TableWatcher, context))
    context.tabs.close_requested.connect(lambda tab: close_tab(context, recovery, savers[tab], tab))
    context.window.opened.connect(partial(remove_drafts, context))
    context.window.close_guards.append(partial(may_quit, context, recovery))

    def close() -> None:
        context.tabs.close_requested.emit(context.tab)

    def show_closed() -> None:
        from lifeapp.ui.features.files import closed_tabs  # The start need not wait for it.

        closed_tabs.show_closed_tabs(context, recovery)

    save, save_as = savers.call(Saver.save), savers.call(Saver.save_as)
    row = partial(Action, menu="File", group=10)
    return [
        *sources.install(context),
        Action("save", "Save", save, "File", 2, ("Ctrl+S",), "ph.floppy-disk", "start"),
        Action("save-as", "Save As…", save_as, "File", 2, ("Ctrl+Shift+S",)),
        row("close-tab", "Close Tab", close, keys=("Ctrl+W",)),
        row("reopen-tab", "Reopen Closed Tab", recovery.reopen, keys=("Ctrl+Shift+T",)),
        row("closed-tabs", "Closed Tabs…", show_closed),
    ]
