"""Sends random mouse and key events to the real window during play. Needs Xvfb and xdotool.

python scripts/stress/monkey.py [MINUTES [SEED]]

For the first half of the time it kills the window every few seconds, and fails if an edited
pattern is then in no recovery file. The second half is one run, which prints the memory in use
each minute. An exception, a hang, a leaked thread or a process left behind is a failure too.
Everything that the window stores goes to a scratch folder. After a loss, a folder that it names
keeps the recovery files, and for each run its input, edits, writes and stacks at the kill.
"""

import faulthandler
import logging
import math
import multiprocessing
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections import deque
from contextlib import chdir, suppress
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Event
from pathlib import Path

import psutil
from journal import Journal, Ledger
from PySide6.QtCore import QObject, QPoint, Qt, QTimer, QUrl, Slot
from PySide6.QtGui import QCloseEvent, QDesktopServices
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QWidget

from lifeapp.document.recovery import usual_folder
from lifeapp.rules import NAMED_RULES
from lifeapp.ui.jobs import have_ended
from lifeapp.ui.settings import Settings
from lifeapp.ui.window import MainWindow
from tests.processes import descendants, survivors

HANG_SECONDS = 30
MOST_TABS = 12
SECONDS_TO_A_KILL = 6, 30
#: Small budgets fill within minutes, so that a leak stands out from a cache that is still growing.
BUDGET_MEGABYTES = 64
WORDS = ["gun", "gate", "glider", "1e6", "2^70", "-3", "<b>x", "B3/S23:K40*,30", "W31", "7"]
WORDS += [str(named.rule) for named in NAMED_RULES]
#: For the console, and together as the file that Run Script is given.
COMMANDS = [
    "tab.pattern = tab.pattern.moved(3, 1) | lifeapp.load('glider').with_rule(tab.pattern.rule)",
    "tab.open(lifeapp.find_synthesis(lifeapp.load('pulsar')).pattern)",
    "tab.step(30)",
    "print(lifeapp.find_parent(tab.pattern, seconds=2))",
    "while True: pass",
]
PLAIN_KEYS = ["Return", "Esc", "Tab", "Space", "Up", "Down", "Left", "Right", "Alt+E", "Alt+V"]
X_NAMES = {"Esc": "Escape", "Space": "space", "Del": "Delete", "Backspace": "BackSpace"}
X_NAMES |= {"PgUp": "Prior", "PgDown": "Next", "Enter": "KP_Enter"}


class StubbornWindow(MainWindow):
    may_close = False

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.may_close:
            super().closeEvent(event)
        else:
            event.ignore()


class Monkey(QObject):
    def __init__(
        self, window: StubbornWindow, journal: Journal, scratch: Path, minutes: float, seed: int
    ) -> None:
        super().__init__()
        self.events, self._journal = 0, journal
        self.recent: deque[str] = deque(maxlen=15)
        self._window, self._scratch, self._chance = window, scratch, random.Random(seed)
        self._keys = [key for row in window.context.actions.rows for key in row.keys]
        actions = window.context.actions
        self.unused = {row.id for row in actions.rows if row.run}
        for id in self.unused:
            actions[id].triggered.connect(lambda _=False, id=id: self.unused.discard(id))
        self._began = self._answered = time.perf_counter()
        self._minutes, self._reported = minutes, 0
        QDesktopServices.setUrlHandler("file", self, "ignore_url")
        self._asker = QTimer(self, interval=500)
        self._asker.timeout.connect(lambda: window.context.tab.session.after(self._note_answer))
        self._asker.start()
        QTimer.singleShot(0, self._tick)

    @Slot(QUrl)
    def ignore_url(self, url: QUrl) -> None:
        """In place of opening a file manager."""

    def _note_input(self, text: str) -> None:
        self.recent.append(text)
        self._journal.note("input", text)

    def _note_answer(self) -> None:
        self._answered = time.perf_counter()

    def _tick(self) -> None:
        # If either thread is stuck, this prints every thread's stack and ends the process.
        patience = self._answered + HANG_SECONDS - time.perf_counter()
        faulthandler.dump_traceback_later(max(patience, 0.001), exit=True)
        minutes = (time.perf_counter() - self._began) / 60
        if minutes >= self._reported + 1:
            self._reported += 1
            self._report()
        if minutes >= self._minutes:
            QApplication.exit()
            return
        # Set first, as dragging from the library runs an event loop of its own.
        QTimer.singleShot(self._chance.choice([5, 10, 30, 150]), self._tick)
        self.events += 1
        top = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self._window
        if isinstance(top, QFileDialog):
            self._answer(top)
            return
        if top is self._window and len((tabs := top.context.tabs).all) > MOST_TABS:
            tabs.remove(self._chance.choice(tabs.all))
        top.activateWindow()
        moves = {self._key: 8, self._drag: 8, self._wheel: 2, self._type: 1, self._play: 1}
        moves |= {self._menu_item: 3, self._button: 2, self._command: 0.3, self._resize: 0.05}
        if top is not self._window:
            moves[self._escape] = 3
        self._chance.choices(list(moves), list(moves.values()))[0](top)

    def _report(self) -> None:
        kilobytes = re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]
        print(
            f"{self._reported:3} min {self.events:7,} events "
            f"{int(kilobytes) >> 10:5} MB {threading.active_count():3} threads "
            f"{len(self._window.findChildren(QObject)):6,} Qt objects "
            f"{len(self._window.context.tabs.all):3} tabs",
            flush=True,
        )

    def _answer(self, dialog: QFileDialog) -> None:
        """Random input here could rename, replace or delete the files of whoever runs this."""
        endings = re.findall(r"\*(\.\w+)", " ".join(dialog.nameFilters()))
        path = self._scratch / f"a{self._chance.choice(endings)}" if endings else self._scratch
        self._note_input(f"answer {dialog.windowTitle()} with {path.name}")
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.setDirectory(str(self._scratch))
        dialog.selectFile(str(path))
        saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        chosen = [Path(file) for file in dialog.selectedFiles()]
        dialog.done(int(chosen == [path] and (saving or path.exists())))

    def _key(self, top: QWidget) -> None:
        in_window = top is self._window and self._chance.random() < 0.8
        key = self._chance.choice(self._keys if in_window else PLAIN_KEYS)
        *held, last = re.split(r"\+(?=.)", key)
        name = f"U{ord(last.lower()):04X}" if len(last) == 1 else X_NAMES.get(last, last)
        self._xdotool("key", "+".join([*held, name]))

    def _escape(self, top: QWidget) -> None:
        self._xdotool("key", "Escape")

    def _type(self, top: QWidget) -> None:
        if isinstance(top.focusWidget(), QLineEdit):
            self._xdotool("key", "ctrl+a", "type", "--", self._chance.choice(WORDS))

    def _drag(self, top: QWidget) -> None:
        button = self._chance.choices("123", [10, 1, 1])[0]
        path = [word for _ in range(self._chance.choice([0, 0, 1, 4])) for word in self._aim(top)]
        drag = [*self._aim(top), "mousedown", button, *path, "mouseup", button]
        shifted = self._chance.random() < 0.15
        self._xdotool(*(["keydown", "shift", *drag, "keyup", "shift"] if shifted else drag))

    def _wheel(self, top: QWidget) -> None:
        notches, button = str(self._chance.randint(1, 6)), self._chance.choice("45")
        self._xdotool(*self._aim(top), "click", "--delay", "1", "--repeat", notches, button)

    def _menu_item(self, top: QWidget) -> None:
        """Pointing at random would seldom reach the depths of the menus."""
        actions = self._window.context.actions
        row = self._chance.choice(actions.rows)
        if top is self._window and row.run:
            self._note_input(f"choose {row.id}")
            actions[row.id].trigger()

    def _button(self, top: QWidget) -> None:
        """Pointing at random would seldom start a search, or build a machine."""
        buttons = [b for b in top.findChildren(QAbstractButton) if b.isVisible() and b.isEnabled()]
        if buttons:
            button = self._chance.choice(buttons)
            self._note_input(f"button {button.text() or button.toolTip()}")
            self._xdotool(*self._aim(button), "click", "1")

    def _command(self, top: QWidget) -> None:
        for field in top.findChildren(QLineEdit):
            if field.isVisible() and field.accessibleName() == "Python command":
                field.setFocus()
                field.setText(self._chance.choice(COMMANDS))
                self._note_input(field.text())
                self._xdotool("key", "Return", "key", "Return")

    def _play(self, top: QWidget) -> None:
        self._note_input("play")
        self._window.context.tab.session.play()

    def _resize(self, top: QWidget) -> None:
        self._window.resize(self._chance.randint(700, 1400), self._chance.randint(500, 880))

    def _aim(self, top: QWidget) -> list[str]:
        point = QPoint(self._chance.randrange(top.width()), self._chance.randrange(top.height()))
        return ["mousemove", *(str(max(each, 0)) for each in top.mapToGlobal(point).toTuple())]

    def _xdotool(self, *words: str) -> None:
        self._note_input(" ".join(words))
        subprocess.run(["xdotool", *words], check=True)


class Failures(logging.Handler):
    """Exceptions from any thread, each kind printed once with the events that led to it."""

    def __init__(self, recent: deque[str], has_failed: Event) -> None:
        super().__init__(logging.ERROR)
        self.seen: set[str] = set()
        self._recent, self._has_failed = recent, has_failed
        logging.getLogger().addHandler(self)
        sys.excepthook = lambda _, error, __: self.add(error)
        threading.excepthook = sys.unraisablehook = lambda raised: self.add(raised.exc_value)

    def emit(self, record: logging.LogRecord) -> None:
        self.add(record.exc_info[1] if record.exc_info else RuntimeError(record.getMessage()))

    def add(self, error: BaseException) -> None:
        self._has_failed.set()
        lines = traceback.format_exception(error)
        if (place := "".join(lines[:-1]) or lines[-1]) not in self.seen:
            self.seen.add(place)
            print("".join(lines), "After: ", "; ".join(self._recent), "\n", sep="", flush=True)


def use_own_display() -> None:
    """Random input must never reach anybody's desktop. The server ends with its last client."""
    command = ["Xvfb", "-displayfd", "1", "-terminate", "-screen", "0", "1440x900x24"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    os.environ.update(DISPLAY=f":{server.stdout.readline().strip()}", QT_QPA_PLATFORM="xcb")


def run_window(scratch: Path, record: Path, minutes: float, seed: int, has_failed: Event) -> None:
    faulthandler.enable()
    journal = Journal(record)
    faulthandler.register(signal.SIGUSR1, record.with_suffix(".stacks").open("w"))
    journal.follow_process()
    use_own_display()
    application = QApplication([])
    application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    for budget in ("engine", "history"):
        Settings().set(f"memory/{budget}", BUDGET_MEGABYTES)
    window = StubbornWindow()
    window.show()
    monkey = Monkey(window, journal, scratch / "files", minutes, seed)
    Failures(monkey.recent, has_failed)
    application.exec()
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
    window.may_close = True
    window.closeEvent(QCloseEvent())
    # The tiles engine keeps one pool of helpers for the life of the process.
    others = [t for t in threading.enumerate()[1:] if not (t.daemon or t.name.startswith("tiles_"))]
    print(f"{monkey.events:,} events. Never reached:", *sorted(monkey.unused), flush=True)
    if not have_ended(others, 5):
        sys.exit(f"Leaked threads: {[thread.name for thread in others if thread.is_alive()]}")


def kill(window: BaseProcess) -> float:
    """Returns the time. The window first gets a moment to write down its stacks."""
    killed_at = time.time()
    if window.is_alive():
        os.kill(window.pid, signal.SIGUSR1)
        window.join(0.02)
    window.kill()
    window.join()
    return math.inf if window.exitcode == 0 else killed_at  # Quitting may lose nothing at all.


def _is_compiler(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return "lifeapp.engines.warmup" in " ".join(process.cmdline())
    return True


def main(minutes: int = 30, seed: int = 1) -> int:
    processes, chance = multiprocessing.get_context("spawn"), random.Random(seed)
    has_failed, kills, lost = processes.Event(), 0, 0
    with tempfile.TemporaryDirectory(prefix="lifeapp-monkey-") as name, chdir(name):
        for kind in ("CONFIG", "DATA", "STATE"):
            os.environ[f"LIFEAPP_{kind}_DIR"] = os.path.join(name, kind)
        for folder in ("files", "journals"):
            (Path(name) / folder).mkdir()
        (Path(name) / "files" / "a.py").write_text("\n".join(COMMANDS[:3]))
        ledger, half_time = Ledger(usual_folder()), time.perf_counter() + 30 * minutes
        is_last = False
        while not is_last:
            is_last = time.perf_counter() > half_time
            journal = Path(name) / "journals" / f"run-{kills}"
            arguments = Path(name), journal, minutes / 2, chance.getrandbits(32), has_failed
            window = processes.Process(target=run_window, args=arguments)
            window.start()
            window.join(None if is_last else chance.uniform(*SECONDS_TO_A_KILL))
            if window.exitcode:
                print(f"The window ended with status {window.exitcode}.", flush=True)
                has_failed.set()
            children = descendants(window.pid) if window.is_alive() else []
            kills, lost = kills + (not is_last), lost + ledger.count_lost(journal, kill(window))
            # A compiler goes on until the cache of kernels is whole, and then ends.
            if left := [each for each in survivors(children) if not _is_compiler(each)]:
                print("Left running:", *(each.cmdline() for each in left), flush=True)
                has_failed.set()
    print(f"{kills} kills, {ledger.edits:,} edits, {lost} patterns lost")
    return bool(lost or has_failed.is_set())


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
