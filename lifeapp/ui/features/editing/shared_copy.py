"""The latest copy, which tabs paste as it is while other programs get it as text."""

from dataclasses import replace

from PySide6.QtGui import QGuiApplication

from lifeapp import formats
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.ui.jobs import LatestJob, Tasks
from lifeapp.ui.session import Session


class SharedCopy:
    def __init__(self, tasks: Tasks) -> None:
        self._writing = LatestJob(tasks)
        #: The session that has been asked for a copy, until it answers.
        self.copying_from: Session | None = None
        self._pattern: Pattern | None = None
        #: The hash of the text on the system's clipboard, for as long as that stands for the copy.
        self._text_hash = hash("")

    def put(self, pattern: Pattern) -> None:
        """The system's clipboard is empty until the text is ready, and if that is cancelled."""

        def write(progress: Progress) -> str:
            placed = formats.clipping(pattern.cells, pattern.rule, pattern.labels)
            post = replace(pattern, cells=placed.cells, labels=placed.labels)
            return formats.clipboard_text(post, progress)

        QGuiApplication.clipboard().clear()
        self._pattern, self._text_hash = pattern, hash("")
        self._writing.start("Copying", write, self._written)

    def get(self) -> Pattern | str:
        """The copy, or the text that has taken its place."""
        text = QGuiApplication.clipboard().text()
        if hash(text) != self._text_hash:
            self._pattern = None
        return text if self._pattern is None else self._pattern

    def _written(self, text: str) -> None:
        if not QGuiApplication.clipboard().text():
            self._text_hash = hash(text)
            QGuiApplication.clipboard().setText(text)
