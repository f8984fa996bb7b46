"""A record of the designs that a window has held, to check its recovery files against."""

import os
import shutil
import tempfile
import time
import zlib
from pathlib import Path
from weakref import WeakKeyDictionary

from lifeapp.document import recovery
from lifeapp.document.commands import Command
from lifeapp.document.document import Document, DocumentState
from lifeapp.document.recovery_log import RecoveryLog
from lifeapp.document.runner import Runner
from lifeapp.document.state_json import Json
from lifeapp.document.timeline import Timeline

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
    """Each line has a time and an event. `design OLD NEW` says what the user has replaced.

    The other events only help to explain a loss.
    """

    def __init__(self, path: Path) -> None:
        self._descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        #: For each document, the identity of its pattern and its design.
        self._last: WeakKeyDictionary[Document, tuple[object, str]] = WeakKeyDictionary()

    def note(self, *words: object) -> None:
        """From any thread."""
        line = " ".join(map(str, [f"{time.time():.3f}", *words])).replace("\n", " ")
        os.write(self._descriptor, f"{line}\n".encode(errors="replace"))

    def follow_process(self) -> None:
        """Note every edit, write and deletion in this process from now on."""
        submit, write, delete = Runner.submit, RecoveryLog.write, recovery.delete

        def noted_submit(runner: Runner, command: Command) -> None:
            def noted_run(document: Document) -> object:
                try:
                    return run(document)
                finally:
                    self._note_design(document)

            run, command.run = command.run, noted_run
            submit(runner, command)

        def noted_write(log: RecoveryLog, state: DocumentState, extras: Json, **how: bool) -> None:
            self.note("writing", log.path.name, fingerprint(state.moment.timeline))
            write(log, state, extras, **how)
            self.note("written", log.path.name)

        def noted_delete(path: Path) -> None:
            self.note("design", stored_in(path)[0], NOTHING)
            delete(path)

        Runner.submit, RecoveryLog.write, recovery.delete = noted_submit, noted_write, noted_delete

    def _note_design(self, document: Document) -> None:
        identity, old = self._last.get(document, (None, NOTHING))
        old = old if identity is document.details.identity else NOTHING
        new = fingerprint(document.timeline) if document.edited else NOTHING
        self._last[document] = document.details.identity, new
        if new != old:
            self.note("design", old, new)


class Ledger:
    """The designs that must still be in the recovery folder, over many runs of the window."""

    def __init__(self, folder: Path) -> None:
        self._folder, self.edits = folder, 0
        #: With the time at which each was made.
        self._expected: dict[str, float] = {}

    def count_lost(self, journal: Path, killed_at: float) -> int:
        """After each run. A loss is reported, and the journals and the folder are copied."""
        successors = self._read(journal, killed_at - GRACE)
        paths = [*self._folder.glob("*.tab"), *self._folder.glob("*.closed")]
        stored = {path.name: stored_in(path) for path in paths}
        present, report = {designs[0] for designs in stored.values()}, []
        for design in self._expected.keys() - present:
            made_at, later = self._expected.pop(design), successors.get(design, set())
            if later & {*present, NOTHING}:
                self._expected |= dict.fromkeys(later & present, made_at)
                continue
            undo = [name for name, designs in stored.items() if design in designs]
            report.append(
                f"Lost {design}, made at {made_at:.3f}, {killed_at - made_at:.1f} s before the end"
                f" of {journal.name}. Files that have it as a step of undo: {undo}"
            )
        if report:
            evidence = Path(tempfile.mkdtemp(prefix="lifeapp-loss-"))
            shutil.copytree(journal.parent, evidence / "journals")
            if self._folder.exists():
                shutil.copytree(self._folder, evidence / "recovery")
            files = (f"{name}: {' '.join(designs)}" for name, designs in stored.items())
            (evidence / "report").write_text("\n".join([*report, *files, ""]))
            print(*report, f"The evidence is in {evidence}", sep="\n", flush=True)
        return len(report)

    def _read(self, journal: Path, deadline: float) -> dict[str, set[str]]:
        """Edits after the deadline may be lost, so it returns what those made of each design."""
        successors: dict[str, set[str]] = {}
        for line in journal.read_text().splitlines() if journal.exists() else ():
            match line.split():
                case [when, "design", old, new]:
                    self.edits += old != NOTHING
                    if float(when) < deadline:
                        self._expected.pop(old, None)
                        if new != NOTHING:
                            self._expected[new] = float(when)
                    elif old != NOTHING:
                        successors.setdefault(old, {old})
                        for later in successors.values():
                            if old in later:
                                later.add(new)
        return successors
