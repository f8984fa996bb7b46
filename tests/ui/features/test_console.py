import re
from pathlib import Path

import pytest
from PySide6.QtGui import QGuiApplication

import lifeapp
from lifeapp.core.rect import Rect
from tests.processes import descendants

BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}
GLIDER = "bo$2bo$3o!"
MANUAL = Path(__file__).parents[3] / "docs/console.md"


class Console:
    def __init__(self, user):
        self.user = user
        user.choose("show-console")
        self.output, self.input = user.find("Console output"), user.find("Python command")

    @property
    def text(self):
        return self.output.toPlainText()

    def enter(self, *lines):
        self.user.click(self.input)
        for line in lines:
            self.user.type(line)
            self.user.press("Return")

    def run(self, *lines):
        self.enter(*lines)
        return self.finish()

    def finish(self):
        """The last line shown, once all has run."""
        stop = self.user.context.actions["stop-script"]
        self.user.wait(lambda: not stop.isEnabled(), timeout=60_000)
        self.user.pattern()
        return self.text.splitlines()[-1]

    def wait_for(self, line):
        self.user.wait(lambda: line in self.text.splitlines(), timeout=60_000)


@pytest.fixture
def console(user):
    user.load("2o$2o!")
    return Console(user)


def test_the_key_opens_it_and_no_process_runs_before_a_command_or_after_quitting(user):
    before = descendants()
    key = user.context.actions["show-console"].shortcut().toString()
    user.press(key)
    assert user.find("Python command").hasFocus()
    user.press(key)
    assert not user.shows("Python command")
    console = Console(user)
    assert descendants() == before
    console.enter("while True: print('busy')", "")
    console.wait_for("busy")
    user.window.close()
    assert descendants() == before


def test_typing_blocks_history_completion_and_errors(console, user):
    assert console.run("def twice(n):", "    return 2 * n", "", "twice(21)") == "42"
    user.press("Up")
    assert console.input.text() == "twice(21)"
    user.press("Down")
    user.type("tab.patt")
    user.press("Tab")
    user.wait(lambda: console.input.text() == "tab.pattern")
    assert console.run(".population") == "4"
    QGuiApplication.clipboard().setText("a = 1\nfor n in 2, 3:\n    a *= n\na")
    user.press("Ctrl+V")
    assert console.run("") == "6"
    assert console.run("1 +* 2").startswith("SyntaxError")
    assert console.run("tab.pattern = None; 1").startswith("TypeError: tab.pattern takes a Pattern")
    assert console.run("tab.selected") == "LifeError: Nothing is selected."
    assert console.run("tab.pattern = tab.pattern.moved(5, 5); 1 / 0").startswith("ZeroDivision")
    assert set(user.pattern()) == BLOCK
    console.run("tab.pattern")
    assert "<img" in console.output.toHtml()


def test_a_script_is_one_step_of_undo_and_sees_the_modules_beside_it(console, user, tmp_path):
    (tmp_path / "shapes.py").write_text(f"GLIDER = {GLIDER!r}")
    (script := tmp_path / "build.py").write_text(
        "from shapes import GLIDER\n"
        "tab.pattern |= lifeapp.parse(GLIDER).moved(10, 10)\n"
        "tab.step(4)\n"
        "tab.selection = 0, 0, 2, 2\n"
        "tab.selected = tab.selected.moved(-9, 0)\n"
        "tab.step(4)\n"
    )
    user.choose("run-script")
    user.pick_file(script)
    console.wait_for("Run build.py")
    console.finish()
    expected = {(x - 9, y) for x, y in BLOCK} | set(lifeapp.parse(GLIDER).moved(12, 12))
    assert (set(user.pattern()), user.frame.generation) == (expected, 8)
    assert user.selection.area == Rect(0, 0, 2, 2)
    user.click(console.input)
    user.press("Ctrl+Z")
    assert (set(user.pattern()), user.frame.generation) == (BLOCK, 0)
    assert user.on_document(lambda document: document.undo_name) is None
    user.press("Ctrl+Y")
    assert set(user.pattern()) == expected


def test_an_edit_made_meanwhile_is_kept(console, user, tmp_path):
    go = tmp_path / "go"
    console.enter(
        "import os, time",
        f"while not os.path.exists({str(go)!r}): print('waiting'); time.sleep(0.02)",
        "else: tab.pattern = tab.pattern.moved(7, 0)",
        "",
    )
    console.wait_for("waiting")
    user.canvas.setFocus()
    user.press("Ctrl+A", "Delete")
    assert not user.pattern()
    go.touch()
    console.finish()
    user.wait(lambda: len(user.context.tabs.all) == 2)
    assert "in a new tab" in console.text
    assert not user.pattern()
    user.press("Ctrl+Tab")
    assert set(user.pattern()) == {(x + 7, y) for x, y in BLOCK}
    assert user.frame.modified


def test_esc_stops_and_a_crash_costs_nothing(console, user):
    move = "tab.pattern = tab.pattern.moved(1, 0); "
    grace = console.input.parent().runner._grace
    grace.setInterval(60_000)
    console.enter(
        "import os, time; kept = 5", move + "print('asleep'); time.sleep(999)", "kept = 6"
    )
    console.wait_for("asleep")
    user.press("Esc")
    assert console.finish().startswith("Stopped.")
    assert console.input.hasFocus()
    assert console.run("kept") == "5"
    grace.setInterval(50)
    assert "ended unexpectedly" in console.run(move + "os._exit(3)")
    console.enter(move + "print('deaf'); sum(range(10**15))")
    console.wait_for("deaf")
    user.click("Stop")
    assert console.finish().startswith("Stopped")
    assert console.run("len(tab.pattern)") == "4"
    assert set(user.pattern()) == BLOCK


def test_the_manual_s_commands_work(console, user):
    for line in re.findall(r"(?m)^>>> (.*)", MANUAL.read_text("utf-8")):
        console.run(line)
    assert "Error" not in console.text
    assert len(user.titles()) == 2
    assert console.input.hasFocus()


def test_a_dropped_script_is_not_run(user, tmp_path):
    (script := tmp_path / "script.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    before = descendants()
    user.drop_file(script)
    assert user.notice()
    assert descendants() == before
    assert not (tmp_path / "ran").exists()
