"""The object that is being aimed, and the moment to go back to for another try."""

from collections.abc import Callable
from dataclasses import dataclass

from lifeapp.analysis import LifeObject
from lifeapp.analysis.objects import MAX_SIDE, is_moving
from lifeapp.analysis.picking import held_object
from lifeapp.core import label_moves
from lifeapp.core.cells import Cells
from lifeapp.core.labels import Labels
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.document.document import Document
from lifeapp.document.editor import Editor
from lifeapp.document.edits import Clip, Transform, moved
from lifeapp.document.timeline import Era
from lifeapp.rules.birth_on_zero import is_flashing

#: In a larger pattern nothing is aimed, so that selecting in it stays quick.
MAX_POPULATION = 100_000


@dataclass(frozen=True, eq=False)
class Aim:
    held: LifeObject
    #: Everything else, at the generation of aiming.
    rest: Pattern
    era: Era

    @property
    def is_a_shot(self) -> bool:
        """Whether it is a spaceship or a gun, with something to hit."""
        return any(self.held.heading) and bool(self.rest.cells)


class Aimer:
    """Used on the document's thread.

    A selection that repeats as a whole is aimed, and so is a gun, or any such object just put
    down beside others. The aim lasts through moves in time, until the next edit or selection.
    """

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._aim: Aim | None = None
        self._seen: tuple[tuple[Era, ...], Rect | None] | None = None

    def aim(self, document: Document) -> Aim | None:
        if self._seen != (document.timeline.eras, document.selection):
            self._follow_selection(document)
        return self._aim

    def pick(self, x: int, y: int, document: Document) -> None:
        self._editor.pick(document, x, y)
        self._follow_selection(document)

    def hold(self, cells: Cells, document: Document, beneath: Cells | None = None) -> None:
        self._editor.hold(document, cells, beneath)
        self._follow_selection(document)

    def stamped(self, cells: Cells, document: Document, beneath: Cells | None = None) -> None:
        self._take(document, cells if _is_small(document) else Cells(), beneath)
        if self._aim and not self._aim.rest.cells:
            self._aim = None

    def place(
        self,
        name: str,
        cells: Cells,
        rest: Pattern,
        move: Callable[[Labels], Labels],
        pasted: Labels | None,
        document: Document,
    ) -> str | None:
        """Go to the generation of `rest`, and make the pattern that with the cells, selected.

        The labels that are pasted with them, or else those of the aimed object, go through `move`.
        """
        aim = self.aim(document) if pasted is None else None
        document.go_to(rest.generation)
        if aim:
            self._editor.hold(document, Cells.flat(aim.held.bitmap), aim.rest.cells)
        held = self._editor.held_labels(document) if aim else ()
        placed = move(pasted or held)
        labels = label_moves.joined(tuple(e for e in document.labels if e not in held), placed)
        loss = document.edit(name, rest.cells | cells, labels=labels)
        self.hold(Cells() if loss else cells, document, rest.cells)
        self._editor.attach(placed, cells.bounds, document)
        return loss

    def drop(self, document: Document) -> None:
        self._take(document, Cells())

    def retry(self, name: str, transform: Transform, document: Document) -> str | None:
        """Go back to the moment of aiming, and change the object there."""
        aim = self.aim(document)
        if aim is None:
            return None
        document.go_to(aim.rest.generation)
        self._editor.hold(document, Cells.flat(aim.held.bitmap), aim.rest.cells)
        return self._editor.transform(name, transform, document)

    def holds_a_shot(self, document: Document, *, or_part: bool = False) -> bool:
        """Whether a spaceship or gun was picked or put down, rather than boxed in by hand."""
        aim = self.aim(document)
        is_aimed = aim and (aim.is_a_shot or or_part)
        return bool(aim and is_aimed and document.selection in (None, aim.held.bounds))

    def _follow_selection(self, document: Document) -> None:
        area = document.selection
        if area and max(area.width, area.height) <= MAX_SIDE and _is_small(document):
            clip, beneath, _ = self._editor.carrying(document, area)
            self._take(document, clip.cells, beneath)
        else:
            self.drop(document)

    def _take(self, document: Document, cells: Cells, rest: Cells | None = None) -> None:
        self._seen, self._aim = (document.timeline.eras, document.selection), None
        rule, generation = document.rule, document.generation
        if held := held_object(cells, rule, generation):
            # Marks that were selected along with the object stay where they are.
            beneath = document.cells - cells if rest is None else rest
            others = Pattern(beneath | cells - Cells.flat(held.bitmap), rule, generation)
            self._aim = Aim(held, others, document.timeline.era_at(generation))


def _is_small(document: Document) -> bool:
    return document.engine.population <= MAX_POPULATION


def shift_lane(lanes: int) -> Transform:
    """To the right or, where spaceships fly along a row, downwards."""

    def shifted(clip: Clip, rule: Rule, generation: int) -> Clip:
        if not (held := held_object(clip.cells, rule, generation)):
            return Clip(clip.cells, clip.cells.bounds or clip.area)
        dx, dy = held.heading
        alone = Clip(Cells.flat(held.bitmap), held.bounds, labels=clip.labels)
        return moved(alone, *((0, lanes) if dx and not dy else (lanes, 0)))

    return shifted


def shift_phase(steps: int) -> Transform:
    """Along its path. Against a flashing background, two generations make one step."""

    def shifted(clip: Clip, rule: Rule, generation: int) -> Clip:
        return rephase(steps * (2 if is_flashing(rule) else 1))(clip, rule, generation)

    return shifted


def rephase(generations: int) -> Transform:
    """For anything that repeats, and for spaceships that do not touch in that time."""

    def transform(clip: Clip, rule: Rule, generation: int) -> Clip:
        from lifeapp.analysis.rephasing import rephased

        cells = rephased(clip.cells, rule, generation, generations)
        area, labels = cells.bounds or clip.area, clip.labels
        if labels and (held := held_object(clip.cells, rule, generation)) and is_moving(held):
            labels = label_moves.moved(labels, area.x - held.bounds.x, area.y - held.bounds.y)
        return Clip(cells, area, labels=labels)

    return transform
