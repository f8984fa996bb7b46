"""A record of the designs that a window has shown, to check its recovery files against."""

import time
import zlib
from pathlib import Path

from lifeapp.core.folders import storage_path
from lifeapp.document import recovery
from lifeapp.document.recovery_log import RecoveryLog
from lifeapp.document.timeline import Timeline
from lifeapp.ui.tab import Tab
from lifeapp.ui.tabs import Tabs

#: An edit that was made within so many seconds of a kill may be lost.
GRACE = 1.5
NOTHING = "-"


def fingerprint(timeline: Timeline) -> str:
    era = timeline.eras[-1]
    figures = era.start, era.cells.population, *(era.cells.bounds or ())
    check = zlib.crc32(repr([*map(hex, figures), str(era.rule)]).encode())
    return f"{era.rule}|{era.cells.population:x}|{check:x}".replace(" ", "")


def stored_in(path: Path) -> list[str]:
    """The file's design, and then those that undo and redo lead to."""
    state = RecoveryLog(path).read()[0]
    steps = (step.moment for step in (*state.undo, *state.redo))
    return [fingerprint(moment.timeline) for moment in (state.moment, *steps)]


class Journal:
    """Each line has a time, a design, and the one that the user has put in its place."""

    def __init__(self, path: Path, tabs: Tabs) -> None:
        self._file = path.open("w", buffering=1)
        tabs.each(self._follow)
        delete = recovery.delete

        def noted_delete(path: Path) -> None:
            for design in stored_in(path):
                self._note(design, NOTHING)
            delete(path)

        recovery.delete = noted_delete

    def close(self) -> None:
        self._file.close()

    def _follow(self, tab: Tab) -> None:
        identity, last = None, NOTHING

        def follow() -> None:
            nonlocal identity, last
            frame = tab.session.frame
            before = last if frame.details.identity is identity else NOTHING
            identity = frame.details.identity
            last = fingerprint(frame.timeline) if frame.edited else NOTHING
            if last != before:
                self._note(before, last)

        tab.session.frame_changed.connect(follow)

    def _note(self, before: str, after: str) -> None:
        print(time.time(), before, after, file=self._file)


class Ledger:
    """The designs that must still be somewhere, over many runs of the window."""

    def __init__(self, journal: Path) -> None:
        self._journal, self.edits = journal, 0
        #: With the time at which each was shown.
        self._owed: dict[str, float] = {}

    def count_lost(self) -> int:
        """Call it as soon as a window has ended."""
        now, folder = time.time(), storage_path("state", "recovery")
        self._journal.touch()
        lines = self._journal.read_text().splitlines()
        # A window that is killed before it starts its own journal must not inherit this one.
        self._journal.unlink()
        for when, before, after in map(str.split, lines):
            self.edits += before != NOTHING
            self._owed.pop(before, None)
            if after != NOTHING and float(when) < now - GRACE:
                self._owed[after] = float(when)
        paths = *recovery.abandoned(folder), *recovery.closed(folder)
        stored = [stored_in(path) for path in paths]
        lost = self._owed.keys() - {designs[0] for designs in stored}
        # A tab's last edit, such as putting down what it held, may come too late to be shown.
        for design in lost & {design for designs in stored for design in designs[1:]}:
            print(f"Kept only as a step of undo: {design}", flush=True)
            lost.remove(design)
            del self._owed[design]
        for design in lost:
            age = now - self._owed.pop(design)
            print(f"Lost {design}, shown {age:.1f} s before the end", flush=True)
        return len(lost)
