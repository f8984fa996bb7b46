"""Where compiled kernels are kept, and how to get them without waiting. Imports no numba."""

import hashlib
import json
import os
import subprocess
import sys
import threading
import zlib
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from lifeapp.core.files import try_writing_in
from lifeapp.core.folders import storage_path
from lifeapp.core.progress import check_cancelled, is_cancellable
from lifeapp.engines.forking import after_fork, loading_lock

_ENGINES = Path(__file__).resolve().parent
_SHARED = ("ash_limits", "assembler", "circuits", "diagrams", "history", "jit", "logic", "vectors")
_CHECKSUMS = "checksums.json"
_SECONDS_BETWEEN_CHECKS = 0.015
_LONGEST_POSTPONEMENT = 2.0
_loaded: set[str] = set()
_may_load = threading.Event()
_may_load.set()


@cache
def cache_folder(package: str) -> Path:
    """A folder for each version of the source of a package of kernels, and of its parent.

    numba itself notices changes to a kernel's own file, but not to the files of what it calls.
    """
    packages = package.replace(".", "/"), package.partition(".")[0]
    sources = sorted({path for name in packages for path in (_ENGINES / name).glob("*.py")})
    sources += [_ENGINES / f"{name}.py" for name in _SHARED]
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or storage_path("cache"))
    # Machines that share a home each keep their own; a new version takes the place of the old.
    install = _digest(_ENGINES, sys.prefix, sys.version, _processor())
    version = _digest(_compiler(), *(path.stat().st_mtime for path in sources))
    return root / f"{package}-{install}" / version


def can_cache(package: str) -> bool:
    try:
        cache_folder(package).mkdir(parents=True, exist_ok=True)
        try_writing_in(cache_folder(package))
    except OSError:
        return False
    return True


def is_cached(package: str) -> bool:
    with suppress(OSError):
        return _read_checksums(package) is not None and not _damaged_files(package)
    return False


@cache
def load(package: str) -> None:
    """Import a package such as “tiles.general”, which compiles its kernels or reads their cache."""
    if is_cancellable():
        # An import cannot be cancelled, but waiting for one can.
        wait_for(package, check_cancelled).result()
        return
    if parent := package.rpartition(".")[0]:
        load(parent)
    with loading_lock:
        with suppress(OSError):
            for path in _damaged_files(package):
                path.unlink()
        import_module(f"{__package__}.{package}")
        with suppress(OSError):
            checksums = _checksums(package)
            if checksums != _read_checksums(package):
                (cache_folder(package) / _CHECKSUMS).write_text(json.dumps(checksums))
    _loaded.add(package)


def is_loaded(package: str) -> bool:
    """Whether using the package means no wait."""
    return package in _loaded


def imported(package: str) -> ModuleType:
    """A package of kernels. Waits until they are loaded."""
    load(package)
    return import_module(f"{__package__}.{package}")


def wait_for(package: str, tick: Callable[[], object]) -> Future[None]:
    """Load in the background, and call `tick`, which may raise, until that is over."""
    loading = load_in_background(package)
    while wait([loading], _SECONDS_BETWEEN_CHECKS).not_done:
        tick()
    return loading


def _damaged_files(package: str) -> list[Path]:
    """The cache files whose checksums have changed. numba would run them, and crash."""
    expected = _read_checksums(package) or {}
    found = _checksums(package).items()
    return [cache_folder(package) / name for name, crc in found if expected.get(name, crc) != crc]


def _checksums(package: str) -> dict[str, int]:
    folder = cache_folder(package)
    return {
        str(path.relative_to(folder)): zlib.crc32(path.read_bytes())
        for path in folder.glob("*/*.nbc")
    }


def _read_checksums(package: str) -> dict[str, int] | None:
    try:
        return dict(json.loads((cache_folder(package) / _CHECKSUMS).read_text()))
    except (OSError, ValueError, TypeError):
        return None


def postpone() -> Callable[[], None]:
    """Hold back loading in the background until the result is called, or for two seconds."""
    _may_load.clear()
    return _may_load.set


@cache
def load_in_background(package: str) -> Future[None]:
    """Start loading, once, on a daemon thread, so that the program can end meanwhile."""
    loaded: Future[None] = Future()

    def work() -> None:
        if not _may_load.wait(_LONGEST_POSTPONEMENT):
            _may_load.set()
        try:
            _compile_in_child(package)
            load(package)
        except Exception as error:
            loaded.set_exception(error)
        else:
            loaded.set_result(None)

    threading.Thread(target=work, name=f"load {package} kernels", daemon=True).start()
    return loaded


after_fork(load_in_background.cache_clear)


def _compile_in_child(package: str) -> None:
    """Fill the cache in a child process, as compiling holds the GIL. Else `load` compiles."""
    program = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as w; w.load({package!r})"
    quiet = subprocess.DEVNULL
    with suppress(OSError):
        # A process forked during Popen would inherit a pipe that Popen waits to see closed.
        with loading_lock:
            if is_cached(package) or not can_cache(package):
                return
            command = [sys.executable, "-c", program, *sys.path]
            compiler = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
        compiler.wait()


@cache
def _compiler() -> list[str]:
    from importlib.metadata import version  # Like llvmlite below, too slow for the window's start.

    return [version("numba"), version("llvmlite")]


@cache
def _processor() -> list[str | None]:
    """This one, and whatever numba has been told to compile for instead."""
    from llvmlite import binding

    facts = [os.environ.get(f"NUMBA_{name}") for name in ("CPU_NAME", "CPU_FEATURES", "ENABLE_AVX")]
    facts.append(binding.get_host_cpu_name())
    with suppress(RuntimeError):  # LLVM cannot list the features of every processor.
        facts.append(binding.get_host_cpu_features().flatten())
    return facts


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
