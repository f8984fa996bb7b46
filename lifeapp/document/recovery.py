"""The folder of recovery files: one for each tab that is open, and each that was closed.

A running copy locks the files of its tabs. The system frees the locks however the copy ends.
"""

import uuid
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lifeapp import formats
from lifeapp.core.arrays import from_array
from lifeapp.core.cells import Cells
from lifeapp.core.errors import FormatError, LifeError, RuleError
from lifeapp.core.files import replace
from lifeapp.core.folders import storage_path
from lifeapp.core.pattern import Pattern
from lifeapp.core.raster import rasterise
from lifeapp.document import recovery_zip
from lifeapp.document.document import DocumentState
from lifeapp.document.recovery_log import NewerVersion, RecoveryLog
from lifeapp.document.state_json import Json
from lifeapp.render.shape import coarse_viewport
from lifeapp.rules import LIFE
from lifeapp.rules.worlds import world_of

if TYPE_CHECKING:
    from filelock import BaseFileLock

#: An open tab; a closed one that was edited; a closed one that was only looked at; and a pattern
#: that was only looked at, and that another has taken the place of.
_OPEN, _CLOSED, _VIEWED, _REPLACED = ".tab", ".closed", ".viewed", ".replaced"
_VERSION_1 = (".edited", ".unedited")
#: Edited tabs stay until the user deletes them. Of each other kind, the latest so many stay.
_MOST_VIEWED = 30
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
_NONSENSE = (LookupError, TypeError, ValueError)


class ClosedTab(NamedTuple):
    path: Path
    title: str
    #: Seconds since 1970.
    closed_at: float
    is_saved: bool
    #: The design, or a smaller likeness of it.
    likeness: Pattern


def usual_folder() -> Path:
    return storage_path("state", "recovery")


class TabFile:
    """The locked recovery file of one tab. One thread at a time may use it."""

    def __init__(self, folder: Path, name: str | None = None) -> None:
        self.name = name or uuid.uuid4().hex
        self._log = RecoveryLog(folder / f"{self.name}{_OPEN}")
        self._lock = _lock_of(self._log.path)
        #: Those that were last written or adopted.
        self.extras: Json = {}

    def keep(self, state: DocumentState, extras: Json) -> None:
        with _explained():
            self._log.path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire()
            self._log.write(state, extras)
            self.extras = extras
            for suffix in _VERSION_1:  # Only now that the new file is on the disk.
                self._log.path.with_suffix(suffix).unlink(missing_ok=True)

    def compact(self, state: DocumentState) -> None:
        """Drop the earlier states, if they take much room. A failure leaves the file as it is."""
        if self._log.is_bloated:
            with suppress(LifeError):
                self._log.write(state, self.extras, anew=True)

    def adopt(self, path: Path) -> tuple[DocumentState, Json]:
        """Take over a file of this name that no copy has open, closed or of an older version."""
        own = self._log.path
        with _explained():
            self._lock.acquire()
            try:
                with _reading(path):
                    if path.suffix in _VERSION_1:
                        return self._migrated(path), {}
                    self._log.path = path
                    state, self.extras = self._log.read()
                replace(path, own)
                return state, self.extras
            except BaseException:
                self.release()
                raise
            finally:
                self._log.path = own

    def close(self, state: DocumentState, extras: Json, *, by_user: bool = True) -> None:
        """Move it to the closed tabs."""
        path, unedited = self._log.path, _VIEWED if by_user else _REPLACED
        try:
            self.keep(state, extras | {"likeness": formats.to_text(_likeness(state))})
            with _explained():
                replace(path, path.with_suffix(_CLOSED if state.edited else unedited))
                for old in _latest_first(path.parent, unedited)[_MOST_VIEWED:]:
                    old.unlink(missing_ok=True)
        finally:
            self.release()

    def discard(self) -> None:
        with suppress(OSError):
            self._log.path.unlink(missing_ok=True)
        self.release()

    def release(self) -> None:
        """Leave the file for the next start."""
        if self._lock.is_locked:
            self._lock.release()
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()

    def _migrated(self, path: Path) -> DocumentState:
        state = recovery_zip.read(path)
        with suppress(LifeError):
            self.keep(state, {})
        return state


def abandoned(folder: Path) -> list[Path]:
    """The tabs that copies had open when they ended, the latest first."""
    found: dict[str, Path] = {}
    for path in _latest_first(folder, _OPEN, *_VERSION_1):
        with suppress(OSError), _lock_of(path):
            if path.exists():  # Its tab may have been closed since it was listed.
                found.setdefault(path.stem, path)
    return list(found.values())


def closed(folder: Path) -> list[Path]:
    """Those that the user closed come first, and among them the latest."""
    return _latest_first(folder, _CLOSED, _VIEWED) + _latest_first(folder, _REPLACED)


def describe(path: Path) -> ClosedTab:
    with _explained(), _reading(path):
        when = path.stat().st_mtime
        if path.suffix in _VERSION_1:
            state = recovery_zip.read(path)
            return ClosedTab(path, state.details.title, when, state.is_saved, _likeness(state))
        stored = RecoveryLog(path).summary()
        text = stored["extras"].get("likeness")
        likeness = formats.parse(text).pattern if text else Pattern(Cells(), LIFE)
        return ClosedTab(path, stored["title"], when, stored["is_saved"], likeness)


def delete(path: Path) -> None:
    with _explained(), _lock_of(path):
        path.unlink(missing_ok=True)


def _likeness(state: DocumentState) -> Pattern:
    """The design at a size that is quick to store and to draw."""
    era = state.moment.timeline.eras[-1]
    # A rule of the same grid that needs no table.
    rule = world_of(era.rule).default if era.rule.grid.dimensions == 2 else LIFE
    if not (bounds := era.cells.bounds):
        return Pattern(Cells(), LIFE)
    slices = era.cells.slices
    pixels = rasterise(era.cells, view := coarse_viewport(bounds, slices[len(slices) // 2]))
    corner = (view.x & 1, view.y & 1)  # A triangle's orientation depends on it.
    return Pattern(Cells.flat(from_array(pixels > 0, *corner)), rule)


def _latest_first(folder: Path, *suffixes: str) -> list[Path]:
    changed = {}
    for path in (path for suffix in suffixes for path in folder.glob(f"*{suffix}")):
        with suppress(OSError):
            changed[path] = path.stat().st_mtime_ns
    return sorted(changed, key=changed.__getitem__, reverse=True)


def _lock_of(path: Path) -> "BaseFileLock":
    from filelock import FileLock  # Not at the top, as the window need not wait for its import.

    return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (NewerVersion, RuleError):
        raise FormatError(f"The recovery file {path} needs a newer lifeapp.") from None
    except (*_DAMAGE, *_NONSENSE) as error:
        # Under its own name, it would be tried again at every start.
        aside = replace(path, path.with_suffix(".damaged"))
        raise FormatError(f"The recovery file {aside} is damaged.") from error


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise FormatError("Another copy of lifeapp has that tab open.") from error
    except (OSError, FormatError) as error:
        cause = error if isinstance(error, OSError) else error.__cause__
        if not isinstance(cause, OSError):
            raise
        raise FormatError(f"The recovery folder cannot be used: {cause.strerror}.") from error
