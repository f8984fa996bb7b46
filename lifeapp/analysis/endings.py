"""The verdict on a pattern that is known to repeat: since when, and as which objects."""

from dataclasses import replace
from itertools import product
from math import inf, lcm

from lifeapp.analysis.budget import OutOfTime
from lifeapp.analysis.census import Tally, census_of
from lifeapp.analysis.codes import OVERSIZED
from lifeapp.analysis.objects import LifeObject, find_objects, is_clear_of_edges, objects_of
from lifeapp.analysis.orbit import USUAL_PERIOD
from lifeapp.analysis.pieces import Piece, fits, points_of
from lifeapp.analysis.repetition import carried, folded, wraps
from lifeapp.analysis.run import Run
from lifeapp.analysis.separation import Separator
from lifeapp.analysis.settling import settling_age
from lifeapp.analysis.verdict import Verdict
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.motion import Kind, Motion
from lifeapp.core.rule import Rule
from lifeapp.engines.light.logic import logic_of

#: How much of a torus is laid beyond each seam, so that the objects across it are whole.
_OVERLAP = 48


def of_objects(run: Run, objects: list[LifeObject], age: int) -> Verdict:
    """The verdict on a pattern that by that age is these objects, which never meet, or is gone."""
    with run.clock.paused():
        since = settling_age(run, objects, age)
        if not objects:
            return Verdict(Kind.DIES, lifespan=run.start + since, final_population=0)
        census = census_of((each.after(since - age) for each in objects), run.tick)
        return _verdict(run, since, _joint_motion(objects), census)


def of_whole(run: Run, motion: Motion, age: int) -> Verdict:
    """The verdict on a pattern that repeats as a whole, from that age at the latest."""

    def repeats(earlier: int) -> bool:
        return carried(run.cells(earlier), motion, run.rule) == run.cells(earlier + motion.period)

    with run.clock.paused():
        since = run.first_age(repeats, age)
    if motion.period > USUAL_PERIOD:
        run.clock.limit_for_details()
    try:
        census = census_of(_parts(run, since, motion), run.tick)
    except OutOfTime:
        census = ()
    with run.clock.paused():
        return _verdict(run, since, motion, census)


def _verdict(run: Run, age: int, motion: Motion | None, census: tuple[Tally, ...]) -> Verdict:
    population = run.cells(age).population
    settled = Verdict(Kind.SETTLES, lifespan=run.start + age, final_population=population)
    if age or not motion:
        return replace(settled, census=census, ending=motion)
    verdict = replace(settled, kind=motion.kind, motion=motion, census=census)
    objects = verdict.objects
    whole = objects[0] if len(objects) == 1 else _whole(run, 0, motion) if objects else None
    if not whole or not whole.apgcode or whole.apgcode.startswith(OVERSIZED):
        return verdict
    return replace(verdict, apgcode=whole.apgcode, name=whole.name)


def _joint_motion(objects: list[LifeObject]) -> Motion | None:
    orbits = {each.orbit for each in objects if each.orbit}
    if len({orbit.velocity for orbit in orbits}) > 1:
        return None
    period, (own, (dx, dy), grid) = lcm(*(each.period for each in orbits)), orbits.pop().motion
    return Motion(period, (dx * period // own, dy * period // own), grid)


def _parts(run: Run, age: int, motion: Motion) -> list[LifeObject]:
    """The objects at that age, or none unless they can all be had."""
    rule, live, tick = run.rule, run.cells(age).occupied(), run.tick
    if not logic_of(rule) or not fits(live):
        return []
    if rule.edges and wraps(rule) and fits(unrolled := _unrolled(live, run)):
        found = find_objects(unrolled, rule.unbounded, run.start + age, tick)
        area = rule.edges.area
        objects = [each for each in found if area.holds(each.x + int(each.shape[0, 0]), each.y)]
        is_complete = sum(each.population for each in objects) == live.population
        return objects if is_complete and _make_up(objects, motion, rule) else []
    objects = find_objects(live, rule, run.start + age, tick)
    if not _make_up(objects, motion, rule) and (whole := _whole(run, age, motion)):
        objects = objects_of([Piece(0, 0, whole.shape, whole.orbit)], (whole.x, whole.y), tick)
    is_clear = all(is_clear_of_edges(each, rule) for each in objects)
    return objects if is_clear and _make_up(objects, motion, rule) else []


def _make_up(objects: list[LifeObject], motion: Motion, rule: Rule) -> bool:
    """Whether each object, left alone, ends a period where the whole does, or laps a torus."""
    for each in objects:
        if not each.orbit or motion.period % each.orbit.period:
            return False
        cycles, (dx, dy) = motion.period // each.orbit.period, motion.displacement
        lead = cycles * each.orbit.dx - dx, cycles * each.orbit.dy - dy, 0
        if any(folded(lead, rule) if wraps(rule) else lead):
            return False
    return True


def _whole(run: Run, age: int, motion: Motion) -> LifeObject | None:
    """All the cells as one object, on a plane without edges."""
    live, logic = run.cells(age).occupied(), logic_of(run.rule)
    if not logic or not live.bounds:
        return None
    corner = live.bounds[:2]
    separator = Separator(logic, run.start + age, run.tick, effort=inf)
    _, _, shape, orbit = separator.piece(points_of(live, corner), motion.period)
    whole = LifeObject(*corner, shape, orbit)
    return whole if whole.motion == motion else None


def _unrolled(live: Bitmap, run: Run) -> Bitmap:
    edges = run.rule.edges
    assert edges and live.bounds
    unrolled, around = live, live.bounds.grown(_OVERLAP)
    for across, down in product((-1, 0, 1), repeat=2):
        dx = across * edges.width - down * edges.shift_x
        dy = down * edges.height - across * edges.shift_y
        unrolled |= live.moved(dx, dy).cropped(around)
    return unrolled
