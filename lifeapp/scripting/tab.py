"""`tab`, as scripts see it. Its names without an underscore are public."""

from dataclasses import replace

from lifeapp.api.arguments import expect, whole
from lifeapp.api.pattern import PublicPattern
from lifeapp.core import label_moves
from lifeapp.core.errors import LifeError
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.core.region import within
from lifeapp.rules.birth_on_zero import is_flashing
from lifeapp.scripting.messages import TabCopy

MOST_OPENED = 20


class ScriptTab:
    """The current tab. The window shows your changes when the command or script has ended."""

    __slots__ = ("_copy", "_opened")  # A misspelt assignment is then an error.

    def __init__(self, copy: TabCopy) -> None:
        self._copy, self._opened = copy, list[Pattern]()

    @property
    def pattern(self) -> PublicPattern:
        """All the cells. Assigning replaces them, the rule and any labels; the generation stays."""
        return PublicPattern.of(self._copy.pattern)

    @pattern.setter
    def pattern(self, pattern: Pattern) -> None:
        expect(pattern, (Pattern,), "tab.pattern takes a Pattern")
        old = self._copy.pattern
        if is_flashing(pattern.rule) and (pattern.generation - old.generation) % 2:
            raise LifeError("The pattern and the tab have opposite backgrounds; advance one by 1.")
        labels = label_moves.renumbered(pattern.labels, pattern.generation - old.generation)
        new = replace(old, cells=pattern.cells, rule=pattern.rule, labels=labels or old.labels)
        if (new.cells, new.rule) != (old.cells, old.rule):
            first = [edit for edit in self._copy.edits[:1] if edit.generation < new.generation]
            self._copy = self._copy._replace(pattern=new, edits=(*first, new))
        elif new.labels != old.labels:
            self._copy = self._copy._replace(pattern=new)

    @property
    def selection(self) -> Rect | None:
        """The selected rectangle as (x, y, width, height), or None."""
        return self._copy.selection

    @selection.setter
    def selection(self, area: tuple[int, int, int, int] | None) -> None:
        chosen = None
        if area is not None:
            if not isinstance(area, tuple | list) or len(area) != len(Rect._fields):
                raise TypeError("tab.selection takes (x, y, width, height) or None.")
            chosen = Rect(*map(whole, area, Rect._fields))
            if min(chosen.width, chosen.height) < 1:
                raise LifeError("A selection is at least one cell wide and high.")
        self._copy = self._copy._replace(selection=chosen)

    @property
    def selected(self) -> PublicPattern:
        """The cells in the selection. Assigning removes them, and adds the new ones in place."""
        if self.selection is None:
            raise LifeError("Nothing is selected.")
        pattern, area = self.pattern, self.selection
        labels = label_moves.inside(pattern.labels, area, pattern.generation)
        return replace(pattern, cells=within(pattern.cells, area), labels=labels)

    @selected.setter
    def selected(self, pattern: Pattern) -> None:
        expect(pattern, (Pattern,), "tab.selected takes a Pattern")
        gone = self.selected.labels if pattern.labels else ()
        rest = self.pattern - self.selected
        self.pattern = (
            replace(rest, labels=tuple(e for e in rest.labels if e not in gone)) | pattern
        )

    def step(self, generations: float | str = 1) -> None:
        """Advance by a whole number of generations, given as 1000, 1e9, 2**40 or "2^40"."""
        self._copy = self._copy._replace(pattern=self.pattern.advanced(generations))

    def open(self, pattern: Pattern) -> None:
        """Open the pattern in a new tab. `tab` stays the one that it was."""
        expect(pattern, (Pattern,), "tab.open() takes a Pattern, from load() or parse()")
        if len(self._opened) == MOST_OPENED:
            raise LifeError(f"A script can open at most {MOST_OPENED} tabs.")
        self._opened.append(pattern)

    def __repr__(self) -> str:
        return f"<Tab with {self.pattern!r}>"
