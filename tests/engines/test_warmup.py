"""The cache of kernels, tried on a package of one small kernel in processes of its own."""

import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import wait
from pathlib import Path

import pytest

import lifeapp
from lifeapp.engines import warmup

KERNEL = """
from lifeapp.engines.jit import kernel
from lifeapp.engines.toy.factor import FACTOR

@kernel(0)
def scaled(number):
    return FACTOR * number
"""
PROGRAM = """
from lifeapp.engines import warmup
was_cached = warmup.is_cached("toy")
warmup.{load}
from lifeapp.engines.toy import scaled
print(scaled(7), was_cached, bool(scaled.stats.cache_hits))
"""


@pytest.fixture
def toy(tmp_path):
    shutil.copytree(Path(lifeapp.__file__).parent, tmp_path / "lifeapp")
    package = tmp_path / "lifeapp/engines/toy"
    package.mkdir()
    (package / "__init__.py").write_text(KERNEL)
    (package / "factor.py").write_text("FACTOR = 2")
    return package


def run(folder, load="load('toy')", before=""):
    return subprocess.check_output(
        [sys.executable, "-c", before + PROGRAM.format(load=load)],
        cwd=folder,
        env={**os.environ, "NUMBA_CACHE_DIR": str(folder / "cache")},
        text=True,
    ).strip()


def test_in_the_background_another_process_compiles(toy, tmp_path):
    assert run(tmp_path, "load_in_background('toy').result()") == "14 False True"


def test_a_change_to_what_a_kernel_uses_is_noticed(toy, tmp_path):
    run(tmp_path)
    assert run(tmp_path) == "14 True True"
    (toy / "factor.py").write_text("FACTOR = 30")
    assert run(tmp_path) == "210 False False"
    assert len(list(tmp_path.glob("cache/*/*"))) == 1


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_is_rebuilt(toy, tmp_path, files):
    run(tmp_path)
    (path,) = tmp_path.glob(f"cache/**/{files}")
    path.write_bytes(path.read_bytes().replace(b"\0", b"\1"))
    assert run(tmp_path).startswith("14 ")
    assert run(tmp_path) == "14 True True"


def test_a_full_disk_only_means_compiling_every_time(toy, tmp_path):
    no_room = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (0, 0))"
    assert run(tmp_path, before=no_room) == "14 False False"
    assert run(tmp_path) == "14 False False"
    assert run(tmp_path) == "14 True True"


@pytest.mark.parametrize("blocked", ["cache", "cache/*/*/toy_*"])
def test_an_unwritable_cache_never_means_a_stale_kernel(toy, tmp_path, blocked):
    run(tmp_path)
    (folder,) = tmp_path.glob(blocked)
    shutil.rmtree(folder)
    folder.touch()  # Permissions would not stop root.
    assert run(tmp_path).startswith("14 ")
    assert not list(toy.rglob("*.nbc"))
    (toy / "factor.py").write_text("FACTOR = 30")
    assert run(tmp_path) == "210 False False"


@pytest.mark.parametrize(
    "change",
    [
        "import importlib.metadata as m; v = m.version; m.version = lambda name: v(name) + '.1'",
        "import llvmlite.binding as b; b.get_host_cpu_name = lambda: 'generic'",
        "import os; os.environ['NUMBA_CPU_NAME'] = 'generic'",
    ],
)
def test_another_compiler_or_processor_is_noticed(toy, tmp_path, change):
    run(tmp_path)
    assert run(tmp_path, before=change) == "14 False False"


def test_waiting_for_kernels_can_be_cancelled(toy, tmp_path):
    cancelled_first = """
from lifeapp.core.progress import cancellable
from lifeapp.engines import warmup
try:
    with cancellable(lambda: 1 / 0):
        warmup.load("toy")
except ZeroDivisionError:
    print("cancelled")
"""
    printed = run(tmp_path, "load_in_background('toy').result()", cancelled_first)
    assert printed.split()[:2] == ["cancelled", "14"]


@pytest.fixture
def loads(monkeypatch):
    """The packages that were loaded. Nothing is compiled."""
    loaded = []
    monkeypatch.setattr(warmup, "_compile_in_child", lambda package: None)
    monkeypatch.setattr(warmup, "load", loaded.append)
    monkeypatch.setattr(warmup, "load_in_background", warmup.load_in_background.__wrapped__)
    monkeypatch.setattr(warmup, "_may_load", threading.Event())
    monkeypatch.setattr(warmup, "_LONGEST_POSTPONEMENT", 60)
    return loaded


def test_postponed_kernels_load_when_they_are_let(loads):
    resume = warmup.postpone()
    loading = warmup.load_in_background("toy")
    assert wait([loading], 0.1).not_done
    resume()
    loading.result(10)
    assert loads == ["toy"]


def test_a_postponement_that_runs_out_is_over_for_later_kernels_too(loads, monkeypatch):
    """As when the window starts minimised, and so draws no frame."""
    warmup.postpone()
    with monkeypatch.context() as briefly:
        briefly.setattr(warmup, "_LONGEST_POSTPONEMENT", 0.01)
        warmup.load_in_background("first").result(10)
    warmup.load_in_background("second").result(5)
    assert loads == ["first", "second"]
