"""Random use of the window, with quits and kills. No edited pattern may go missing.

LIFEAPP_LONG_TESTS=1 runs it twenty times as long.
"""

import os
import shutil
from contextlib import suppress
from itertools import count

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from lifeapp import formats, library
from lifeapp.core.folders import storage_path
from lifeapp.document.recovery_log import RecoveryLog
from lifeapp.ui.common.opening import open_entry, open_file
from tests.ui.driver import Driver
from tests.ui.hand import Hand

NAMES = st.sampled_from(["a.rle", "b.rle"])
ANSWERS = st.lists(st.integers(0, 2), min_size=3, max_size=3)
OPENING_KEYS = ["Ctrl+N", "Ctrl+Shift+R", "Ctrl+Shift+O", "Shift+F1", "PgDown", "Ctrl+Shift+T"]


def design_in(timeline):
    return timeline.eras[-1].cells


class Use(RuleBasedStateMachine):
    def __init__(self, launch, qtbot, files):
        super().__init__()
        self.launch, self.qtbot, self.files = launch, qtbot, files
        self.folder, self.marks = storage_path("state", "recovery"), count()
        for folder in (files, self.folder):
            shutil.rmtree(folder, ignore_errors=True)
        files.mkdir()
        QApplication.clipboard().setText("3o!")
        #: The last design that the user made in each tab. Only a further edit takes its place.
        self.owed = set()
        self.start()

    def start(self):
        self.user = Driver(self.launch(), self.qtbot)

    def settle(self):
        self.user.pattern()
        return design_in(self.user.frame.timeline)

    def change(self, act):
        before = self.settle()
        act()
        if (after := self.settle()) != before:
            self.owed = self.owed - {before} | ({after} if after else set())

    def answer_questions(self, answers, name):
        """With any button, the risky ones too: even “Don’t Save” leaves it in the closed list."""
        for choice in (*answers, None):
            self.settle()
            if isinstance(dialog := QApplication.activeModalWidget(), QFileDialog):
                dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
                dialog.reject() if choice is None else self.user.pick_file(self.files / name)
            elif dialog and choice is None:
                dialog.reject()
            elif dialog:
                if self.user.shows("On screen") and choice:
                    self.user.find("On screen").click()
                buttons = dialog.findChildren(QPushButton)
                buttons[choice % len(buttons)].click()

    @rule()
    def draw(self):
        def stroke():
            hand, mark = Hand(self.user.canvas, self.qtbot), next(self.marks)
            self.user.press("F2", "M")
            hand.settle()
            hand.drag((mark % 7 - 3, -4), (mark // 7 % 7 - 3, 4))

        self.change(stroke)

    @rule(key=st.sampled_from(["Ctrl+Z", "Ctrl+Y", "Ctrl+R"]))
    def undo(self, key):
        self.change(lambda: self.user.press(key))

    @rule(key=st.sampled_from(["Space", "B", "Tab"]))
    def play(self, key):
        self.user.press(key, key)

    @rule(key=st.sampled_from([*OPENING_KEYS, "Ctrl+Tab", "Ctrl+\\"]))
    def open_by_key(self, key):
        self.user.press(key)

    @rule(id=st.sampled_from(["glider", "diehard"]))
    def browse(self, id):
        open_entry(self.user.context, library.find(id))

    @rule(name=NAMES)
    def open(self, name):
        open_file(self.user.context, self.files / name)

    @rule(name=NAMES, length=st.integers(4, 9))
    def another_program_writes(self, name, length):
        (self.files / name).write_text(f"{length}o!")

    @rule(key=st.sampled_from(["Ctrl+S", "Ctrl+Shift+S", "Ctrl+W"]), answers=ANSWERS, name=NAMES)
    def save_or_close(self, key, answers, name):
        self.user.press(key)
        self.answer_questions(answers, name)

    @rule()
    def quit(self):
        assert self.user.window.close()
        self.start()

    @rule()
    def kill(self):
        """The window ends with no chance to keep anything, once the last edit is on the disk."""
        self.user.wait(lambda: self.owed <= self.stored("*.tab", "*.closed"))
        self.user.context.window.close_guards.clear()
        self.user.window.close()
        self.start()

    def stored(self, *kinds):
        designs = set()
        for path in (path for kind in kinds for path in self.folder.glob(kind)):
            with suppress(FileNotFoundError):  # The tab is being closed or reopened.
                designs.add(design_in(RecoveryLog(path).read()[0].moment.timeline))
        return designs

    @invariant()
    def every_design_is_in_a_tab_a_file_or_the_closed_list(self):
        def is_all_there():
            self.settle()
            found = {design_in(tab.session.frame.timeline) for tab in self.user.context.tabs.all}
            found |= {formats.read(path).pattern.cells for path in self.files.glob("*.rle")}
            return self.owed <= found | self.stored("*.closed")

        self.user.wait(is_all_there)

    def teardown(self):
        self.user.window.shut_down()
        self.user.window.close()


def test_no_edited_pattern_goes_missing(launch, qtbot, tmp_path):
    run_state_machine_as_test(
        lambda: Use(launch, qtbot, tmp_path / "files"),
        settings=settings(
            max_examples=160 if os.environ.get("LIFEAPP_LONG_TESTS") else 8,
            stateful_step_count=40,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
