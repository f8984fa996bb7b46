"""Keeps every tab in the recovery folder, and brings tabs back from there."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

from lifeapp.core.errors import LifeError, reason_for
from lifeapp.core.progress import Cancelled, cancellable
from lifeapp.document import recovery as folder
from lifeapp.document.document import DocumentState
from lifeapp.document.recovery import ClosedTab, TabFile
from lifeapp.document.recovery_writer import Failure
from lifeapp.ui.common.tab_choice import open_in_tab
from lifeapp.ui.context import Context
from lifeapp.ui.features.files.autosave import Autosave
from lifeapp.ui.features.files.restoring import StoredTab, restore_tabs
from lifeapp.ui.jobs import post
from lifeapp.ui.tab import Tab

T = TypeVar("T")


class Recovery(QObject):
    """Each tab has a thread that writes its file. One more does all other work, in order."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context, self._folder = context, folder.usual_folder()
        self._thread = ThreadPoolExecutor(1, "lifeapp recovery")
        #: Files that were taken over, by the identity of their pattern, until its tab writes.
        self._adopted: dict[object, TabFile] = {}
        self._closing_tabs: set[Future[Failure | None]] = set()
        self._is_quitting = False
        self._autosaves = context.tabs.each(partial(Autosave, context.tabs, self._file_for))
        context.tabs.removing.connect(self._keep_as_closed)
        context.tabs.replaced.connect(self._keep_replaced)
        context.window.closing.connect(self._release)
        QTimer.singleShot(0, self, self._restore)

    def keep_all(self) -> dict[Tab, Future[Failure | None]]:
        """For quitting. Slow edits are given up."""
        kept = {}
        for tab in self._context.tabs.all:
            tab.tools.release()
            kept[tab] = self._autosaves[tab].keep_for_quitting()
            tab.session.hurry(edits=True)
        return kept

    def keep(self, tab: Tab, then: Callable[[Failure | None], object]) -> None:
        self._autosaves[tab].keep_now(then)

    def reopen(self, path: Path | None = None) -> None:
        """A closed tab. Without a path, the one that was closed last."""

        def adopt() -> StoredTab | None:
            latest = path or next(iter(folder.closed(self._folder)), None)
            return self._adopt(latest) if latest else None

        def show(stored: StoredTab | None) -> None:
            if stored:
                open_in_tab(self._context, stored.load, stored.present)
            else:
                self._context.tab.notices.show("No tab has been closed.")

        self._run(adopt, show)

    def list_closed(self, then: Callable[[list[ClosedTab]], object]) -> None:
        """With the tabs of any other copy that has ended meanwhile. The latest comes first."""

        def describe() -> list[ClosedTab]:
            paths = *folder.abandoned(self._folder), *folder.closed(self._folder)
            found = self._each(folder.describe, paths)
            return sorted(found, key=lambda closed: closed.closed_at, reverse=True)

        self._run(describe, then)

    def delete(self, path: Path) -> None:
        self._run(partial(folder.delete, path))

    def _run(self, job: Callable[[], T], then: Callable[[T], object] = lambda _: None) -> None:
        """On the recovery thread, once the tabs that are closing have been written."""

        def check() -> None:
            if self._is_quitting:
                raise Cancelled

        def run() -> None:
            try:
                with cancellable(check):
                    self._post(partial(then, job()))
            except Cancelled:
                pass
            except Exception as error:
                self._tell(reason_for(error))

        if closing := next(iter(self._closing_tabs), None):
            closing.add_done_callback(lambda _: self._post(partial(self._run, job, then)))
        elif not self._is_quitting:
            self._thread.submit(run)

    def _each(self, job: Callable[[Path], T], paths: Iterable[Path]) -> list[T]:
        """One file that cannot be read must not keep the others from the user."""
        results = []
        for path in paths:
            try:
                results.append(job(path))
            except Cancelled:
                raise
            except Exception as error:
                self._tell(reason_for(error))
        return results

    def _post(self, call: Callable[[], object]) -> None:
        post(lambda: self._is_quitting or call())

    def _tell(self, reason: str) -> None:
        self._post(lambda: self._context.tab.notices.show_failure(reason))

    def _file_for(self, identity: object) -> TabFile:
        return self._adopted.pop(identity, None) or TabFile(self._folder)

    def _adopt(self, path: Path) -> StoredTab:
        file = TabFile(self._folder, path.stem)
        stored = StoredTab(*file.adopt(path))
        self._adopted[stored.state.details.identity] = file
        return stored

    def _keep_as_closed(self, tab: Tab) -> None:
        def finish() -> None:
            self._closing_tabs.discard(kept)
            if failure := kept.result():
                self._tell(f"The closed tab could not be kept. {failure.reason}")

        self._closing_tabs.add(kept := self._autosaves[tab].keep_as_closed())
        kept.add_done_callback(lambda _: self._post(finish))

    def _keep_replaced(self, state: DocumentState) -> None:
        # Quitting waits for this, so it is not left to `_run`.
        def keep() -> None:
            try:
                TabFile(self._folder).close(state, {}, by_user=False)
            except LifeError as error:
                self._tell(f"The pattern before this one could not be kept. {error}")

        self._thread.submit(keep)

    def _restore(self) -> None:
        def adopt_all() -> list[StoredTab]:
            return self._each(self._adopt, folder.abandoned(self._folder)[::-1])

        def close(stored: StoredTab) -> None:
            identity = stored.state.details.identity
            self._run(lambda: self._file_for(identity).close(*stored, by_user=False))

        def show(stored: list[StoredTab]) -> None:
            """Once the current tab shows what it was told to open, even if it is then closed."""
            if stored:
                restore = partial(restore_tabs, self._context, close, stored)
                self._context.tab.session.submit_quietly(lambda _: self._post(restore))

        self._run(adopt_all, show)

    def _release(self) -> None:
        self._is_quitting = True
        wait(self._closing_tabs)
        for tab in self._context.tabs.all:
            self._autosaves[tab].release()
        self._thread.shutdown()
        for file in self._adopted.values():
            file.release()
