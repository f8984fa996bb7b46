"""Opening patterns from files, drops and the clipboard, and naming the open one in the title."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent, QGuiApplication

from lifeapp import formats
from lifeapp.document.frame import Frame
from lifeapp.ui.common.file_dialogs import ask_to_open
from lifeapp.ui.common.opening import open_file, open_in_background
from lifeapp.ui.common.recent_files import recent_files
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action

_LONGEST_NAME = 80


def install(context: Context) -> list[Action]:
    window = context.window
    window.setAcceptDrops(True)
    window.installEventFilter(_Drops(context))
    context.tabs.follow(
        lambda tab: tab.session.frame_changed, lambda: window.setWindowTitle(_title(context.frame))
    )
    row = partial(Action, menu="File", group=2)
    return [
        row(
            "open",
            "Open…",
            lambda: ask_to_open(context, partial(open_file, context)),
            keys=("Ctrl+O",),
            icon="ph.folder-open",
            bar="start",
        ),
        row("open-recent", "Open Recent", None, choices=partial(_recent, context)),
        row("open-clipboard", "Open Clipboard", partial(_paste, context), keys=("Ctrl+Shift+O",)),
        row("quit", "Quit", window.close, group=99, keys=("Ctrl+Q",)),
    ]


def _title(frame: Frame) -> str:
    details = frame.details
    name = details.name[:_LONGEST_NAME] if details.path and details.name != details.title else ""
    text = " · ".join(filter(None, [name, details.title]))
    # Qt takes a lone [*] for the place of its own mark.
    return f"{text.replace('[*]', '[*][*]')}{' •' * frame.modified} – lifeapp"


def _recent(context: Context) -> list[Action]:
    return [
        Action(str(path), f"{path.name}  –  {path.parent}", partial(open_file, context, path))
        for path in recent_files(context.settings)
    ]


def _paste(context: Context) -> None:
    copied = QGuiApplication.clipboard().mimeData()
    if copied and (files := [url for url in copied.urls() if url.isLocalFile()]):
        for url in files:
            open_file(context, Path(url.toLocalFile()))
    elif copied and (text := copied.text()).strip():
        open_in_background(context, "the clipboard", partial(formats.parse, text))
    else:
        context.tab.notices.show("The clipboard holds no text. Copy a pattern first.", failed=True)


class _Drops(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context = context

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        event.setAccepted(bool(files))
        for name in files if event.type() == QEvent.Type.Drop else ():
            open_file(self._context, Path(name))
        return bool(files)
