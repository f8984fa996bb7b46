"""Verdicts on live cells that run among obstacles. The run is of `marks.without_trails`."""

from dataclasses import replace

from lifeapp.analysis import endings
from lifeapp.analysis.marks import live_cells, live_part, obstacles_in
from lifeapp.analysis.obstacles import clearance, ever_near
from lifeapp.analysis.pieces import fits
from lifeapp.analysis.run import Run
from lifeapp.analysis.settling import lasting_objects
from lifeapp.analysis.verdict import Verdict
from lifeapp.core.cells import Cells
from lifeapp.core.motion import Kind, Motion
from lifeapp.engines.light.logic import logic_of


class _LiveRun(Run):
    """The live cells of another run, presented as a run of the base rule."""

    def __init__(self, whole: Run) -> None:
        super().__init__(live_part(whole.pattern), whole.clock)
        self._whole = whole

    def cells(self, age: int) -> Cells:
        return live_cells(self._whole.cells(age), self._whole.rule)


def of_clear_objects(run: Run, age: int, period: int) -> Verdict | None:
    """The verdict if the live cells are objects that never meet each other, or an obstacle."""
    live, obstacles = _LiveRun(run), obstacles_in(run.cells(age), run.rule)
    logic, cells = logic_of(live.rule), live.cells(age)
    if not logic or run.rule.edges or not cells or not fits(cells.occupied()):
        return None
    objects = lasting_objects(live, logic, age, period) or []
    orbits = [(each.x, each.y, each.orbit) for each in objects if each.orbit]
    if not orbits or ever_near(obstacles, clearance(obstacles, run.rule), orbits, run.tick):
        return None
    return endings.of_objects(live, objects, age) if _give_no_birth(run, obstacles) else None


def of_whole(run: Run, motion: Motion, age: int) -> Verdict:
    """The verdict if live cells and obstacles together repeat."""
    live = _LiveRun(run)
    verdict = endings.of_whole(run, motion, age)
    assert verdict.lifespan is not None
    since = verdict.lifespan - run.start
    with run.clock.paused():
        if not any(live.cells(since + later) for later in range(motion.period)):
            return Verdict(Kind.DIES, lifespan=verdict.lifespan, final_population=0)
        return replace(verdict, final_population=live.cells(since).population)


def _give_no_birth(run: Run, obstacles: Cells) -> bool:
    """Whether the obstacles alone give birth to no cell. They have at most two phases."""
    alone = Run(replace(run.pattern, cells=obstacles), run.clock)
    return not any(live_cells(alone.cells(age), run.rule) for age in (1, 2))
