"""Keeps the open document every few seconds, and brings it back at the next start."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_state_path
from PySide6.QtCore import QObject, QTimer

from lifeapp.core.errors import LifeError
from lifeapp.document.document import Document, Moment
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action

if TYPE_CHECKING:
    from lifeapp.document.recovery import Recovery

_INTERVAL = 2.0
#: A document that is slow to keep is kept less often, so that it takes this share of the time.
_SHARE = 0.1
_MOST_LISTED = 30


def install(context: Context) -> list[Action]:
    keeper = _Keeper(context)
    return [Action("recover", "Earlier Work", None, "File", 10, choices=keeper.earlier_work)]


class _Keeper(QObject):
    """All its work on the folder is done by one thread, in order."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context = context
        self._folder = user_state_path("lifeapp") / "recovery"
        self._thread = ThreadPoolExecutor(1, "lifeapp recovery")
        self._kept = self._state()
        self._warned = self._closed = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._keep_if_changed)
        self._wait()
        # After every other feature, so that a tour has ended before its stop could be kept.
        QTimer.singleShot(0, self, lambda: context.window.closing.connect(self._close))
        QTimer.singleShot(0, self, self._recover_latest)

    @cached_property
    def _recovery(self) -> "Recovery":
        # Not at the top, as the window need not wait for its imports.
        from lifeapp.document.recovery import Recovery

        return Recovery(self._folder)

    def earlier_work(self) -> list[Action]:
        """What other copies left, and what was not brought back as a pattern was asked for."""
        rows = []
        for path in self._thread.submit(lambda: self._recovery.abandoned()).result()[:_MOST_LISTED]:
            with suppress(OSError):
                when = f"{datetime.fromtimestamp(path.stat().st_mtime):%d %B %Y, %H:%M:%S}"
                rows.append(Action(path.stem, when, partial(self._recover, path)))
        return rows or [Action("nothing-to-recover", "None", None, enabled=lambda: False)]

    def _state(self) -> tuple[object, ...]:
        frame = self._context.frame
        return frame.timeline, frame.revision, frame.details, frame.modified

    def _keep_if_changed(self) -> None:
        if self._kept == self._state():
            self._wait()
        else:
            self._kept, started = self._state(), time.monotonic()
            self._context.tab.session.submit(
                lambda document: self._thread.submit(self._keep, document.moment, started),
                failed=self._wait,
            )

    def _wait(self, seconds: float = _INTERVAL) -> None:
        self._timer.start(round(1000 * seconds))

    def _keep(self, moment: Moment, started: float) -> None:
        try:
            self._recovery.keep(moment)
        except LifeError as error:
            if not self._warned:
                self._warned = True
                self._tell(f"Your work is not being kept for recovery, so save it. {error}")
        finally:
            wait = max(_INTERVAL, (time.monotonic() - started) / _SHARE)
            self._context.tab.session.post(partial(self._wait, wait))

    def _recover_latest(self) -> None:
        """Unless the user has already begun something."""

        def recover(document: Document) -> bool:
            if document.undo_name:
                return False
            latest = self._thread.submit(lambda: self._recovery.abandoned()[:1]).result()
            return bool(latest) and self._adopt(latest[0], document)

        if self._folder.exists() and not self._closed:
            self._context.tab.session.submit(recover, self._announce)

    def _recover(self, path: Path) -> None:
        def recover(document: Document) -> bool:
            self._thread.submit(self._keep, document.moment, time.monotonic())
            return self._adopt(path, document)

        self._context.tab.session.stop()
        self._context.tab.session.submit(recover, self._announce)

    def _adopt(self, path: Path, document: Document) -> bool:
        document.recover(self._thread.submit(self._recovery.adopt, path).result())
        return True

    def _announce(self, recovered: bool) -> None:
        if recovered:
            self._context.tab.session.loaded.emit()
            self._context.tab.notices.show("Your work is back as you left it.")

    def _tell(self, text: str) -> None:
        self._context.tab.session.post(lambda: self._context.tab.notices.show(text, failed=True))

    def _close(self) -> None:
        def finish(document: Document) -> None:
            self._thread.submit(self._keep, document.moment, time.monotonic())
            self._thread.submit(lambda: self._recovery.close())
            self._thread.shutdown()

        self._closed = True
        self._timer.stop()
        self._context.tab.session.stop()
        self._context.tab.session.submit(finish)
