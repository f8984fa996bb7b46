"""One tab's program, inputs and counters."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from lifeapp.core.errors import LifeError
from lifeapp.core.numbers import exact, parse_count, readable
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.counter_machine.program import COUNTERS, ProgramError, parse_program
from lifeapp.document.speeds import DEFAULT_SPEED, nearest_speed
from lifeapp.ui.canvas.scene import translucent
from lifeapp.ui.common.query import Query, Question
from lifeapp.ui.context import Context
from lifeapp.ui.features.counter_machine.building import show_machine
from lifeapp.ui.features.counter_machine.editor import ProgramEditor
from lifeapp.ui.features.counter_machine.overlay import MachineOverlay
from lifeapp.ui.features.counter_machine.programs import program_of
from lifeapp.ui.features.counter_machine.status import (
    MachineStatus,
    machine_for,
    read_status,
    start_of,
)
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.widgets import button, label
from lifeapp.ui.tab import Tab

#: About three instructions a second.
_SPEED = nearest_speed(60_000)
_SECONDS_BETWEEN_READINGS = 0.05
#: The names of the tab's drafts.
_PROGRAM, _INPUTS = "counter program", [f"counter {name}" for name in COUNTERS]
_INSTRUCTIONS = {
    "inc a X": "Adds 1 to a, and goes to the line labelled X.",
    "dec a X Y": "Subtracts 1 and goes to X, but if a is 0 it goes to Y.",
    "halt": "Stops.",
}


class ProgramPage(QWidget):
    def __init__(self, context: Context, tab: Tab) -> None:
        super().__init__()
        self._context, self._tab = context, tab
        #: The identity of the document's pattern, and its program if it is a machine.
        self._source: tuple[object, str | None] = (None, None)
        self._wrong_line: int | None = None
        #: Whether the next reading is a machine's first, which brings it into view.
        self._is_new = False
        self._overlay = MachineOverlay()
        self._lay_out()
        self._query = Query(tab, self._question, _SECONDS_BETWEEN_READINGS, eager=True)
        self._query.answered.connect(self._show_status)
        self._query.failed.connect(partial(self._show_status, None))
        tab.canvas.add_overlay(self._overlay)
        tab.session.frame_changed.connect(self._follow_document)
        context.theme.changed.connect(self._mark_line)
        tab.drafts_changed.connect(self._show_drafts)
        self._show_drafts()
        self._follow_document()

    def _lay_out(self) -> None:
        self._readouts = [label(role="title") for _ in COUNTERS]
        self._inputs = [QLineEdit() for _ in COUNTERS]
        self._state, self._problem = label(wrap=True), label(role="error", wrap=True)
        self._state.setObjectName("machine-state")
        self._problem.setObjectName("program-problem")
        self._editor = ProgramEditor()
        self._editor.textChanged.connect(self._take_typing)
        self._editor.textChanged.connect(self._keep_drafts)
        inputs = row(label("Start with"), spacing=6)
        for name, readout, field in zip(COUNTERS, self._readouts, self._inputs, strict=True):
            readout.setObjectName(f"counter-{name}")
            field.setAccessibleName(f"Start of counter {name}")
            field.textEdited.connect(self._take_typing)
            field.textEdited.connect(self._keep_drafts)
            field.returnPressed.connect(self._build)
            inputs.addWidget(label(f"{name} ="))
            inputs.addWidget(field, 1)
        build = button("Build", tip="Make the machine for this program and these numbers")
        build.setDefault(True)
        build.clicked.connect(self._build)
        column(
            row(*((readout, 1) for readout in self._readouts)),
            self._state,
            (self._editor, 1),
            self._problem,
            _syntax_help(self._editor.font()),
            inputs,
            build,
            on=self,
            margins=(12, 10, 12, 10),
            spacing=8,
        )
        self._problem.hide()

    @property
    def _program(self) -> str | None:
        return self._source[1]

    def _follow_document(self) -> None:
        details, session = self._tab.session.frame.details, self._tab.session
        source = details.identity, program_of(details)
        if source == self._source:
            return
        self._source, self._is_new = source, True
        self._show_status(None)
        if self._program is not None:
            if session.speed == DEFAULT_SPEED:
                session.set_speed(_SPEED)
            if not self._editor.document().isModified():
                self._show_program()
        self._query.review()

    def _show_program(self) -> None:
        is_preview = self._tab.is_preview
        if self._editor.toPlainText() != self._program:
            self._editor.setPlainText(self._program or "")
        self._tab.is_preview = is_preview
        self._editor.document().setModified(False)

    def _question(self) -> Question | None:
        if (program := self._program) is None:
            return None
        return Question(
            self._source,
            self._tab.session.frame.revision,
            lambda document: (start_of(document), document.pattern),
            lambda patterns, _: read_status(program, *patterns),
        )

    def _show_status(self, status: MachineStatus | None, reason: str = "") -> None:
        before, self._overlay.status = self._overlay.status, status
        if status and status.is_at_rest and before and not before.is_at_rest:
            self._stop_playing()
        if status and self._is_new:
            self._is_new = False
            if self._tab.canvas.navigator.is_fitted:
                self._bring_into_view(status.layout.extent.moved(*status.offset))
        for index, name in enumerate(COUNTERS):
            value = readable(status.counters[index]) if status else "?"
            self._readouts[index].setText(f"{name} = {value}")
            field = self._inputs[index]
            if status and not (field.isModified() or field.text() == exact(status.inputs[index])):
                field.setText(exact(status.inputs[index]))
        self._state.setText(_state_of(status) if status else reason)
        self._mark_line()
        self._tab.canvas.update()

    def _bring_into_view(self, extent: Rect) -> None:
        canvas = self._tab.canvas
        canvas.navigator.fit(canvas.shape.box(extent), glide=False)

    def _stop_playing(self) -> None:
        # Stopping would also cut short a jump to a later generation.
        if self._tab.session.playing:
            self._tab.session.stop()

    def _mark_line(self) -> None:
        """The present line is marked only while the text is that of the machine."""
        status, colours = self._overlay.status, self._context.theme.colours
        if self._wrong_line:
            self._editor.mark(self._wrong_line, translucent(colours.error, 0.25))
            return
        is_built = self._editor.toPlainText() == self._program
        line = status.row.instruction.line if is_built and status and status.row else None
        self._editor.mark(line, translucent(colours.accent, 0.25))

    def _take_typing(self) -> None:
        # The next library entry would take a preview's tab, and the typing with it.
        self._tab.is_preview = False
        self._show_problem("")

    def _keep_drafts(self) -> None:
        drafts, text = self._tab.drafts, self._editor.toPlainText()
        for name in _PROGRAM, *_INPUTS:
            drafts.pop(name, None)
        if text != self._program:
            drafts[_PROGRAM] = text
        for name, field in zip(_INPUTS, self._inputs, strict=True):
            if field.isModified():
                drafts[name] = field.text()
        self._tab.drafts_changed.emit()

    def _show_drafts(self) -> None:
        """The program comes last, as changing its text rewrites the drafts."""
        drafts = self._tab.drafts
        for name, field in zip(_INPUTS, self._inputs, strict=True):
            if drafts.get(name, field.text()) != field.text():
                field.setText(drafts[name])
                field.setModified(True)
        if drafts.get(_PROGRAM) not in (None, self._editor.toPlainText()):
            self._editor.setPlainText(drafts[_PROGRAM])
            self._editor.document().setModified(True)

    def _show_problem(self, text: str, line: int | None = None) -> None:
        self._wrong_line = line
        self._problem.setText(text)
        self._problem.setVisible(bool(text))
        self._mark_line()

    def _build(self) -> None:
        text, typed = self._editor.toPlainText(), [field.text() for field in self._inputs]
        try:
            parse_program(text)
            a, b = (parse_count(each.strip() or "0") for each in typed)
        except LifeError as error:
            line = error.line if isinstance(error, ProgramError) else None
            self._show_problem(str(error), line)
            if line:
                self._editor.go_to(line)
                self._editor.setFocus()
            return

        def show(pattern: Pattern) -> None:
            show_machine(self._context, self._tab, pattern, follow)
            self._tab.canvas.setFocus()

        def follow(is_here: bool) -> None:
            """Show the tab's own machine again, but keep what was typed during the building."""
            for field, before in zip(self._inputs, typed, strict=True):
                field.setModified(field.text() != before)
            if text == self._editor.toPlainText():
                self._show_program()
            self._keep_drafts()
            if is_here:
                self._bring_into_view(machine_for(text).layout.extent)

        self._show_problem("")
        self._tab.tasks.latest("machine").start(
            "Building the machine",
            lambda _: machine_for(text).pattern(a, b),
            show,
            self._show_problem,
        )


def _syntax_help(code_font: QFont) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(4)
    grid.setColumnStretch(1, 1)
    for index, (instruction, meaning) in enumerate(_INSTRUCTIONS.items()):
        code = label(instruction)
        code.setFont(code_font)
        grid.addWidget(code, index, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(label(meaning, "muted", wrap=True), index, 1)
    return grid


def _state_of(status: MachineStatus) -> str:
    if not status.row:
        return "No glider is on its way to any line."
    line = status.row.instruction.line
    return f"Halted at line {line}." if status.is_at_rest else f"At line {line}."
