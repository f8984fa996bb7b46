"""Claims about what a part does with the gliders and Herschels that reach it."""

from collections import Counter

import lifeapp
from lifeapp.analysis import objects_in
from lifeapp.analysis.objects import is_moving
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.rules import LIFE

#: By this age a Herschel has let go of its first glider, which flies back past the conduit.
FIRST_GLIDER = 24
#: A Herschel that follows another sooner than this runs into its first glider.
CLEAR_OF_FIRST_GLIDER = 69
CLOSEST_GLIDERS = 14
#: Long enough for the slowest part to recover, and for its gliders to get clear.
AFTERWARDS = 400


def placed(signal):
    return lifeapp.parse(signal["cells"]).cells.moved(*signal["at"])


def evolved(cells, generations):
    universe = lifeapp.Universe(Pattern(cells, LIFE), engine="tiles")
    universe.step(generations)
    return universe.pattern.cells


def headings(cells):
    """The directions of the gliders that the cells consist of, or None if there is more."""
    objects = objects_in(cells, LIFE)
    if all(each.name == "glider" for each in objects):
        return Counter(each.motion.direction for each in objects)
    return None


def split(herschel):
    """A Herschel's first glider, and all else that it has become by then."""
    later = evolved(herschel, FIRST_GLIDER)
    (glider,) = filter(is_moving, objects_in(later, LIFE))
    return Cells.flat(glider.bitmap), later - Cells.flat(glider.bitmap)


def gliders_out(part, period, claim, times, eats_first_gliders=False):
    """The headings of what leaves after an input at each time, or None if the part fails.

    A Herschel that comes out is taken away, as the next conduit would take it.
    """
    steps = [(0, "add", placed(claim["input"]))]
    if herschel := claim.get("herschel"):
        due, (glider, remains) = herschel["generation"], split(placed(herschel))
        steps += [(due, "find", placed(herschel)), (due + FIRST_GLIDER, "take", remains)]
        if eats_first_gliders:
            first, _ = split(placed(claim["input"]))
            steps += [(FIRST_GLIDER, "take", first), (due + FIRST_GLIDER, "take", glider)]
    events = [(time + delay, *step) for time in times for delay, *step in steps]
    cells, now = part, 0
    for time, step, signal in sorted(events, key=lambda event: event[0]):
        cells, now = evolved(cells, time - now), time
        if step == "add":
            cells |= signal
        elif signal - cells:
            return None
        elif step == "take":
            cells -= signal
    cells = evolved(cells, AFTERWARDS + -(now + AFTERWARDS) % period)
    return None if part - cells else headings(cells - part)


def check_converts(entry, claim):
    part, period = entry.pattern().cells, entry.period or 1
    inputs, gliders = claim.get("inputs", 1), Counter(claim.get("gliders", []))
    slow, repeat_time = AFTERWARDS * period, claim["repeat_time"]
    assert gliders_out(part, period, claim, range(0, inputs * slow, slow)) == gliders

    def keeps_up(gap):
        times = range(0, 3 * inputs * gap, gap)
        if "herschel" in claim and repeat_time < CLEAR_OF_FIRST_GLIDER:
            return gliders_out(part, period, claim, times, eats_first_gliders=True) is not None
        return gliders_out(part, period, claim, times) == gliders + gliders + gliders

    assert f"repeat time is {repeat_time}" in entry.description
    assert keeps_up(repeat_time)
    if "herschel" not in claim and repeat_time > CLOSEST_GLIDERS:
        assert not keeps_up(repeat_time - period)


def check_sets_a_boat(entry, claim):
    """A glider passes by, unless a Herschel has come before it."""
    part, herschel, glider = entry.pattern().cells, placed(claim["input"]), placed(claim["glider"])
    assert headings(evolved(part | glider, AFTERWARDS) - part) == {claim["passes"]: 1}
    ready = evolved(part | herschel, AFTERWARDS)
    left = {each.name: each for each in objects_in(ready - part, LIFE)}
    assert not part - ready and left.keys() - {"glider"} == {"boat"}
    used = evolved(part | Cells.flat(left["boat"].bitmap) | glider, AFTERWARDS)
    assert not part - used and headings(used - part) == {claim["turns"]: 1}
