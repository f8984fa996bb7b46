"""lifeapp from Python. What the package exports from here is public."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from lifeapp import analysis, engines, formats, library
from lifeapp.api.arguments import (
    RuleSource,
    expect,
    expect_rule,
    time_limit,
    under_rule,
    warn,
    whole,
    whole_count,
)
from lifeapp.api.interrupts import interrupt_held
from lifeapp.api.pattern import PublicPattern
from lifeapp.core.errors import LifeError
from lifeapp.core.folders import user_path
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MEGABYTE
from lifeapp.core.numbers import readable
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress, unwatched
from lifeapp.core.rect import Rect
from lifeapp.core.rule import Rule
from lifeapp.core.words import listed
from lifeapp.engines.engine import Engine
from lifeapp.engines.evolution import advance_to

_USUAL_BUDGET = analysis.Budget()


def load(source: str | os.PathLike[str]) -> PublicPattern:
    """The pattern in a file, in the library under that id, or with that apgcode."""
    expect(source, (str, os.PathLike), "load() takes a path, a library id or an apgcode")
    reading = library.resolve(source).reading
    warn(reading.notices)
    return PublicPattern.of(reading.pattern)


def parse(text: str | bytes) -> PublicPattern:
    """The pattern in text of any format that lifeapp reads."""
    expect(text, (str, bytes), "parse() takes the text of a pattern")
    reading = formats.parse(text) if isinstance(text, str) else formats.read_bytes(text)
    warn(reading.notices)
    return PublicPattern.of(reading.pattern)


def identify(
    pattern: Pattern,
    *,
    generations: float | str = _USUAL_BUDGET.generations,
    seconds: float = _USUAL_BUDGET.seconds,
    progress: Progress = unwatched,
) -> analysis.Verdict:
    """What the pattern is or becomes. The search gives up after `generations` or `seconds`."""
    expect(pattern, (Pattern,), "identify() takes a Pattern, from load() or parse()")
    budget = analysis.Budget(whole_count(generations), time_limit(seconds))
    return analysis.identify(pattern, progress, budget)


class Universe:
    """A pattern as it evolves, from the generation that it states.

    `rule` replaces the pattern's own, with a warning if its world cannot hold all the cells.
    The engine keeps within `memory_mb` megabytes.
    """

    def __init__(
        self,
        pattern: Pattern,
        rule: RuleSource | None = None,
        engine: str = "auto",
        *,
        memory_mb: int = DEFAULT_MEMORY_BUDGET // MEGABYTE,
    ) -> None:
        expect(pattern, (Pattern,), "Universe() takes a Pattern, from load() or parse()")
        expect(engine, (str,), "The engine is given by its name")
        if rule is not None:
            expect_rule(rule)
        pattern, losses = under_rule(pattern, rule)
        warn(losses)
        if (memory_mb := whole(memory_mb, "memory_mb")) < 1:
            raise LifeError("The memory budget must be at least 1 MB.")
        self._start = PublicPattern.of(pattern)
        self._options: dict[str, Any] = {"engine": engine, "memory_mb": memory_mb}
        self._engine = engines.create(engine, memory_mb * MEGABYTE)
        # The engine is loaded by the first step, so converting a file costs no more than that.
        self._present: PublicPattern | Engine = self._start

    @property
    def generation(self) -> int:
        return self._present.generation

    @property
    def population(self) -> int:
        return self._present.population

    @property
    def bounds(self) -> Rect | None:
        """(x, y, width, height) of the live cells, or None when there are none."""
        if self.rule.unmarked == self.rule:
            return self._present.bounds
        return self.rule.live(self.pattern.cells).bounds

    @property
    def rule(self) -> Rule:
        return self._start.rule

    @property
    def pattern(self) -> PublicPattern:
        """The present cells. Later steps do not change it."""
        if isinstance(self._present, PublicPattern):
            return self._present
        return replace(self._start, cells=self._engine.cells(), generation=self.generation)

    def step(self, generations: float | str = 1, *, progress: Progress = unwatched) -> None:
        """Advance by a whole number of generations, given as 1000, 1e9, 2**40 or "2^40".

        `progress` is called many times a second with the fraction done. After Ctrl+C or a
        LifeError the universe rests on the last whole generation, and can go on from there.
        """
        total, start = whole_count(generations), self.generation

        @contextmanager
        def around_slice() -> Iterator[None]:
            with interrupt_held():
                yield
            progress((self.generation - start) / total)

        if total and self._present is self._start:
            self._engine.load(self._start.cells, self.rule, start)
            self._present = self._engine
        if total:
            advance_to(self._engine, start + total, around_slice=around_slice)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the present generation. The extension picks the format."""
        expect(path, (str, os.PathLike), "save() takes a path")
        pattern, path = self.pattern, user_path(path)
        warn(loss_notices(pattern, path))
        formats.write(pattern, path)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy or a pickle gets an engine of its own, and goes on from the present generation."""
        return partial(type(self), **self._options), (self.pattern,)

    def __repr__(self) -> str:
        generation, population = readable(self.generation), readable(self.population)
        return f"<Universe at generation {generation}: {population} cells in {self.rule}>"


def loss_notices(pattern: Pattern, path: Path) -> list[str]:
    """One sentence on what a file of that name cannot hold, or none."""
    lost = listed(formats.losses(pattern, path))
    return [f"The format of {path.name} drops the pattern's {lost}."] if lost else []
