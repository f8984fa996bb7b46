"""The window on a machine that lets it down."""

import resource
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

import lifeapp
from tests.ui.driver import Driver

GLIDER = "bo$2bo$3o!"


@contextmanager
def full_disk():
    """Files can be created, but not a byte written to them."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def wait_for_notice(user, words):
    user.wait(lambda: any(words in text for text in user.notices.texts), timeout=20_000)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM], ids=lambda sent: sent.name)
def test_work_comes_back_after_the_process_is_ended(launch, qtbot, tmp_path, ending):
    with subprocess.Popen([sys.executable, "-m", "lifeapp", "acorn"]) as process:
        try:
            qtbot.waitUntil(lambda: any(tmp_path.rglob("*.tab")), timeout=60_000)
        finally:
            process.send_signal(ending)
    user = Driver(launch(), qtbot)
    user.wait(lambda: user.pattern().cells == lifeapp.load("acorn").cells)


def test_a_home_that_cannot_be_written_costs_only_a_warning(launch, qtbot, tmp_path):
    (tmp_path / "home").write_text("Not a folder, so that it stops root too.")
    user = Driver(launch(), qtbot)
    user.choose("theme-light")
    user.load(GLIDER)
    user.press("Space")
    wait_for_notice(user, "not being kept for recovery")
    assert (user.pattern().generation, len(user.pattern())) == (1, 5)


def test_a_full_disk_leaves_the_old_file_and_the_work(user, tmp_path):
    path = tmp_path / "glider.rle"
    path.write_text(GLIDER)
    user.press("Ctrl+O")
    user.pick_file(path)
    user.pattern()
    user.press("Space", "Ctrl+A", "X")
    with full_disk():
        user.press("Ctrl+S")
        wait_for_notice(user, f"Cannot save {path}")
    assert path.read_text() == GLIDER and not any(tmp_path.glob(".lifeapp*"))
    user.press("Ctrl+S")
    wait_for_notice(user, "Saved glider.rle")
    assert lifeapp.load(path).generation == 1


def test_closing_during_a_long_step_keeps_the_last_whole_generation(launch, qtbot):
    first = Driver(launch(), qtbot)
    first.choose("engine-cells")
    first.load(GLIDER)
    first.press("Ctrl+G")
    first.type("1e15")
    first.press("Return")
    first.wait(lambda: first.frame.generation > 0)
    first.window.close()
    second = Driver(launch(), qtbot)
    second.wait(lambda: second.frame.population > 0)
    found = second.pattern()
    expected = lifeapp.Universe(lifeapp.parse(GLIDER), engine="cells")
    expected.step(found.generation)
    assert found.generation > 0 and found.cells == expected.pattern.cells
