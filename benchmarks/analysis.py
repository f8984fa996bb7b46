"""Times and checks `identify`: python benchmarks/analysis.py [PART ...]

The parts are speed, lexicon, soups, pairs, golly and breeders.
The patterns are read from Debian's golly package. `lexicon` and `soups` need python-lifelib.
The exit status is 1 if any part finds a disagreement.
"""

import random
import statistics
import sys
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, partial, reduce
from operator import or_
from typing import Any

import numpy as np

import lifeapp
from lifeapp import analysis
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.rules import LIFE
from tests import golly
from tests.analysis import lexicon
from tests.analysis.gains import claimed_gains, gain_at

SOUPS, PAIRS = 300, 40
SOURCES = (
    "gosper-glider-gun",
    "space-rake",
    "block-laying-switch-engine",
    "glider-producing-switch-engine",
)
#: lifelib looks for periods up to 2 to this power.
PERIOD_EXPONENT = 10
#: No verdict that is checked should hang on how busy the machine is.
SECONDS = 600

scores: Counter[tuple[str, bool]] = Counter()


def score(what: str, subject: object, ours: object, expected: object) -> None:
    scores[what, ours == expected] += 1
    if ours != expected:
        print(f"{subject}: {what} is {ours}, not {expected}", flush=True)


@cache
def lifetree() -> Any:
    import lifelib

    return lifelib.load_rules("b3s23").lifetree(n_layers=1)


def in_lifelib(cells: Iterable[tuple[int, ...]]) -> Any:
    pattern, points = lifetree().pattern(""), np.array(list(cells), np.int64)
    pattern[points] = np.ones(len(points), np.uint64)
    return pattern


def milliseconds(work: Callable[[], object]) -> str:
    """The median processor time, once warm."""
    work()
    times = []
    for _ in range(5):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return f"{1000 * statistics.median(times):7.1f} ms"


def speed() -> None:
    for name in ("acorn", "Lidka", "Gosper glider gun", "space rake"):
        identify = partial(lifeapp.identify, lexicon.pattern(name))
        print(f"{name:26}{milliseconds(identify)}  {identify()}")
    pair = lifeapp.load("two-gliders-traffic-light")
    print(f"{'two gliders':26}{milliseconds(lambda: lifeapp.identify(pair))}")
    universe = lifeapp.Universe(lexicon.pattern("acorn"))
    universe.step(5206)
    cells, rule = universe.pattern.cells, universe.rule
    x, y = min(universe.pattern)
    print(f"{'objects in Acorn ash':26}{milliseconds(lambda: analysis.objects_in(cells, rule))}")
    print(f"{'one of them':26}{milliseconds(lambda: analysis.object_at(cells, rule, x, y))}")


def against_lexicon() -> None:
    """The figures in its headings, and every diagram that lifelib finds to repeat."""
    for name, pattern, period, lifespan in lexicon.diagrams():
        theirs = in_lifelib(pattern)
        repeats = theirs.oscar(PERIOD_EXPONENT, False, verbose=False, allow_guns=False)
        period = None if name in lexicon.NOT_AS_HEADED else period
        if not (repeats or period or lifespan):
            continue
        verdict = lifeapp.identify(pattern, seconds=SECONDS)
        if lifespan:
            score("the Lexicon's lifespan", name, verdict.lifespan, lifespan)
        if period:
            score("the Lexicon's period", name, verdict.period, period)
        if repeats:
            motion = repeats["period"], tuple(repeats["displacement"])
            score("lifelib's motion", name, (verdict.period, verdict.displacement), motion)
            if verdict.apgcode:
                score("lifelib's apgcode", name, verdict.apgcode, theirs.apgcode)
            else:
                print(f"{name}: too large for an apgcode")


def against_soups() -> None:
    """Random 16×16 soups, which lifelib runs, splits and encodes by itself."""
    chance = random.Random(1)
    for number in range(SOUPS):
        soup = [(x, y) for x in range(16) for y in range(16) if chance.random() < 0.5]
        pattern = lifeapp.Pattern(Cells.of({(x, y, 0): 1 for x, y in soup}), LIFE)
        verdict, theirs = lifeapp.identify(pattern, seconds=SECONDS), in_lifelib(soup)
        name, end = f"soup {number}", verdict.lifespan
        score("soup has an end", name, end is not None, True)
        if end is None:
            continue
        score("final population", name, verdict.final_population, theirs[end].population)
        late = end + 2**17
        census = Counter({tally.apgcode: len(tally.objects) for tally in verdict.census})
        expected = census_by_lifelib(theirs[late])
        score("census, by its surplus", name, (census - expected, expected - census), ({}, {}))
        objects = [in_lifelib(each.bitmap) for each in verdict.objects]
        for age, is_settled in ((end - 1, False), (end, True), (late, True)):
            alone = united(later(each, age - end) for each in objects)
            score("settled just from its lifespan", name, alone == theirs[age], is_settled)


def united(patterns: Iterable[Any]) -> Any:
    return reduce(or_, patterns, lifetree().pattern(""))


def later(periodic: Any, generations: int) -> Any:
    cycles, phase = divmod(generations, periodic.period)
    return periodic[phase].shift(*(cycles * step for step in periodic.displacement))


def census_by_lifelib(ash: Any) -> Counter[str]:
    """Cells that touch within four generations, joined to others while they cannot stand alone."""
    pieces = [each & ash for each in united(ash[age] for age in range(4)).components()]
    lacking = [each for each in pieces if (each[60] - ash[60]).nonempty() or each[60].empty()]
    whole = [each for each in pieces if not any(each is other for other in lacking)]
    joined = united(lacking).components("7o$7o$7o$7o$7o$7o$7o!")
    return Counter(each.apgcode for each in whole + joined)


def against_hashlife() -> None:
    """Two sources, placed and turned at random. What is proved must still hold far ahead."""
    chance = random.Random(1)

    def placed() -> Cells:
        live = lifeapp.load(chance.choice(SOURCES)).cells.occupied()
        for turn in (Bitmap.mirrored_x, Bitmap.mirrored_y, Bitmap.transposed):
            live = turn(live) if chance.random() < 0.5 else live
        return Cells.flat(live.moved(*(chance.randint(-1000, 1000) for _ in "xy")))

    for number in range(PAIRS):
        pattern = lifeapp.Pattern(placed() | placed(), LIFE)
        verdict = lifeapp.identify(pattern)
        print(f"pair {number}: {verdict}", flush=True)
        if verdict.sources and all(source.output for source in verdict.sources):
            span, least, most = claimed_gains(verdict)
            holds = least <= gain_at(pattern, 2**22, span) <= most
            score("a pair's gain far ahead as claimed", f"pair {number}", holds, True)


def in_golly(*folders: str) -> None:
    warnings.simplefilter("ignore")
    for folder in folders:
        for path in sorted(golly.pattern_file(f"Life/{folder}").iterdir()):
            print(f"{path.name:40}{lifeapp.identify(lifeapp.load(path))}", flush=True)


if __name__ == "__main__":
    parts = {
        "speed": speed,
        "lexicon": against_lexicon,
        "soups": against_soups,
        "pairs": against_hashlife,
        "golly": partial(in_golly, "Guns", "Puffers", "Rakes"),
        "breeders": partial(in_golly, "Breeders"),
    }
    for part in sys.argv[1:] or parts:
        parts[part]()
    for what in dict.fromkeys(what for what, _ in scores):
        print(f"{what}: {scores[what, True]} of {scores[what, True] + scores[what, False]} agree")
    sys.exit(any(not agrees for _, agrees in scores))
