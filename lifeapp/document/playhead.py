"""Brings an engine to any generation of a timeline, and records what it passes on the way."""

import time

from lifeapp.core.cells import Cells
from lifeapp.document.checkpoints import Checkpoint, Checkpoints
from lifeapp.document.populations import bucket_width
from lifeapp.document.timeline import Era
from lifeapp.engines.engine import Engine

#: Seconds of engine work between checkpoints: the longest replay that a step back needs...
_CHECKPOINT_SPACING = 0.03
#: ...unless that would give more than this share of the time to taking them.
_CHECKPOINT_SHARE = 1 / 8
#: A replay leaves a checkpoint this far before its goal, since one step back leads to another.
_RUN_UP = 64
#: Seconds that each era may spend on small steps, only to give its population plot detail.
_SAMPLING_ALLOWANCE = 0.2


class Playhead:
    def __init__(self, engine: Engine, era: Era, checkpoints: Checkpoints) -> None:
        self.engine = engine
        self.checkpoints = checkpoints
        self.era = era
        self._cells: Cells | None = None
        self._run_up: int | None = None
        self._checkpoint_cost = self._unsaved_work = 0.0
        self._sampling_left = _SAMPLING_ALLOWANCE
        self.jump(era, Checkpoint(era.start, era.cells))

    @property
    def generation(self) -> int:
        return self.engine.generation

    def cells(self) -> Cells:
        """The same object each time, until the generation or the era changes."""
        if self._cells is None:
            started = time.perf_counter()
            self._cells = self.engine.cells()
            self._checkpoint_cost = time.perf_counter() - started
        return self._cells

    def jump(self, era: Era, checkpoint: Checkpoint) -> None:
        """If the engine refuses the cells, nothing changes."""
        self.engine.load(checkpoint.cells, era.rule, checkpoint.generation)
        if era is not self.era:
            self.era, self._sampling_left = era, _SAMPLING_ALLOWANCE
        self._cells = checkpoint.cells
        self._unsaved_work = 0.0
        self._run_up = None
        population = era.rule.live(checkpoint.cells).population
        era.populations.record(checkpoint.generation - era.start, population)

    def use(self, engine: Engine) -> None:
        engine.load(self.cells(), self.era.rule, self.generation)
        self.engine = engine

    def approach(self, era: Era, goal: int, seconds: float) -> None:
        """Work for about that long towards a generation of that era."""
        nearest = self.checkpoints.latest(era, goal)
        going_back = era is not self.era or goal < self.generation
        if going_back or nearest.generation > self.generation + _RUN_UP:
            self.jump(era, nearest)
            self._run_up = goal - _RUN_UP if goal - self.generation > 2 * _RUN_UP else None
        deadline = time.perf_counter() + seconds
        while self.generation < goal:
            self._advance(goal, max(deadline - time.perf_counter(), seconds / 10))
            if time.perf_counter() >= deadline:
                break

    def _advance(self, goal: int, seconds: float) -> None:
        if self._run_up is not None and self.generation < self._run_up < goal:
            goal = self._run_up
        before, started = self.generation, time.perf_counter()
        age = before - self.era.start
        sampling = (
            self._sampling_left > 0
            and age >= self.era.populations.furthest
            and bucket_width(age) < goal - before
        )
        try:
            self.engine.advance(bucket_width(age) if sampling else goal - before, seconds)
        finally:
            if self.generation != before:
                self._cells = None
                self.era.populations.record(
                    self.generation - self.era.start, self.engine.population
                )
        spent = time.perf_counter() - started
        self._sampling_left -= spent * sampling
        self._unsaved_work += spent
        spacing = max(_CHECKPOINT_SPACING, self._checkpoint_cost / _CHECKPOINT_SHARE)
        due = self._unsaved_work > spacing or self.generation == self._run_up
        if due and self.generation != before:
            self.checkpoints.add(self.era, self.generation, self.cells())
            self._unsaved_work = 0.0
