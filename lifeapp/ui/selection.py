"""The selected cells, and the spaceship that is being aimed. They have no other owner."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from lifeapp.analysis.objects import is_moving
from lifeapp.core.cells import Cells
from lifeapp.core.rect import Rect
from lifeapp.document.aiming import Aim, Aimer
from lifeapp.document.commands import Command
from lifeapp.document.document import Document
from lifeapp.document.editor import NUDGE, Editor
from lifeapp.document.edits import Transform, move
from lifeapp.ui.session import Session

#: A sentence on any cells that were lost, the selection and the aim.
_Answer = tuple[str | None, Rect | None, Aim | None]


class Selection(QObject):
    """A change shows at once, and is corrected when the document has answered."""

    changed = Signal()
    #: With a sentence on cells that were moved out of the world.
    cut_off = Signal(str)
    aim_changed = Signal()
    picked_spaceship = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.area: Rect | None = None
        self.aim: Aim | None = None
        #: Whether the forecast has found the aimed object to be a part of a circuit.
        self.is_in_circuit = False
        self.editor = Editor()
        self.aimer = Aimer(self.editor)
        self._session = session
        self._timeline = session.frame.timeline
        self._requests = 0
        #: The latest nudge, and how far it goes.
        self._nudge: tuple[Command, int, int] | None = None
        session.frame_changed.connect(self._follow_undo)

    def holds(self, x: int, y: int) -> bool:
        return self.area is not None and self.area.holds(x, y)

    def set(self, area: Rect | None) -> None:
        self.show(area)
        self.submit(lambda document: setattr(document, "selection", area))

    def pick(self, x: int, y: int) -> None:
        """Select the object at that place, and pause so that it does not move away."""
        was_playing = self._session.playing

        def pick(document: Document) -> None:
            self.aimer.pick(x, y, document)
            if document.selection and was_playing:
                self._session.pause()
            if (aim := self.aimer.aim(document)) and is_moving(aim.held):
                self._session.post(self.picked_spaceship.emit)

        self.show(None)
        self.submit(pick)

    def transform(self, name: str, transform: Transform) -> Command:
        """Change the selection. For an object that is being aimed, that is another try."""
        or_part = self.is_in_circuit and bool(self.aim and self.aim.rest.cells)

        def change(document: Document) -> str | None:
            if not self.aimer.holds_a_shot(document, or_part=or_part):
                return self.editor.transform(name, transform, document)
            self._session.pause()
            return self.aimer.retry(name, transform, document)

        return self.submit(change, name)

    def nudge(self, dx: int, dy: int) -> None:
        """Nudges that come faster than they can be made become one."""
        dx, dy = self._session.frame.rule.grid.snap(dx, dy)
        if self._nudge and self._session.withdraw(self._nudge[0]):
            dx, dy = dx + self._nudge[1], dy + self._nudge[2]
        self._nudge = self.transform(NUDGE, move(dx, dy)), dx, dy

    def change(self, name: str, change: Callable[[Cells, Rect], Cells]) -> None:
        """Replace the cells by a function of them and the selected area."""
        self.submit(partial(self.editor.change, name, change), name)

    def show(self, area: Rect | None) -> None:
        """Show the area that a command is expected to select."""
        if area != self.area:
            self.area = area
            self.changed.emit()

    def submit(
        self, command: Callable[[Document], str | None], label: str | None = None
    ) -> Command:
        """Run a command on the document, and show the selection that it leaves and any loss."""
        self._requests += 1
        answered = partial(self._answered, self._requests)
        return self._session.submit(partial(self._answer, command), answered, self.ask, label)

    def ask(self) -> None:
        self._requests += 1
        answered = partial(self._answered, self._requests)
        self._session.read(partial(self._answer, lambda _: None), answered)

    def _answer(self, command: Callable[[Document], str | None], document: Document) -> _Answer:
        return command(document), document.selection, self.aimer.aim(document)

    def _answered(self, request: int, answer: _Answer) -> None:
        loss, area, aim = answer
        if loss:
            self.cut_off.emit(loss)
        if request == self._requests:
            self.show(area)
        if aim is not self.aim:
            self.aim = aim
            self.aim_changed.emit()

    def _follow_undo(self) -> None:
        if self._session.frame.timeline is not self._timeline:
            self._timeline = self._session.frame.timeline
            self.ask()
