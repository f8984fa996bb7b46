"""Sources that move differently, and near misses, against HashLife far ahead."""

import numpy as np
import pytest

import lifeapp
from lifeapp import analysis
from lifeapp.analysis.budget import Clock
from lifeapp.analysis.parting import PartingSearch
from lifeapp.analysis.run import Run
from lifeapp.analysis.zones import Zones, last_for_ever
from lifeapp.core.cells import Cells
from lifeapp.core.progress import unwatched
from lifeapp.engines.evolution import untimed
from lifeapp.engines.light.logic import logic_of
from lifeapp.rules import LIFE
from tests import golly
from tests.analysis.gains import claimed_gains, gain_at
from tests.analysis.scenes import evolved, load
from tests.pictures import BLOCK, cells

# As they are stored, the gun fires south-east, the rake flies east and fires north-east, the
# switch engine crawls north-west and the train flies north.
GUN, RAKE = "gosper-glider-gun", "space-rake"
ENGINE, TRAIN = "block-laying-switch-engine", "puffer-train"


def identify(whole, generations=2**20):
    pattern = lifeapp.Pattern(whole, LIFE)
    return analysis.identify(pattern, budget=analysis.Budget(generations, 600))


def turned(name, *turns):
    live = load(name).occupied()
    for turn in turns:
        live = getattr(live, turn)()
    return Cells.flat(live)


def is_proved_by_zones(whole, cycle):
    """Quicker than `identify` when it fails, as that goes on to try all else."""
    search = PartingSearch(Run(lifeapp.Pattern(whole, LIFE), Clock(unwatched)), 200_000)
    search.verdict(logic_of(LIFE), 4096, cycle)
    return search.proved_growth is not None


def meet(first, second, by):
    together, *alone = (evolved(e, by, engine="hashlife") for e in (first | second, first, second))
    return together != alone[0] | alone[1]


def test_one_row_becomes_two_switch_engines():
    verdict = identify(load("infinite-growth-1-row"))
    assert verdict.summary == (
        "Becomes 2 puffers of period 288, moving north-east and south-east at c/12."
    )
    found = verdict.as_dict()
    assert [found[key] for key in ("kind", "period", "growth", "proved")] == [
        "puffer",
        None,
        "linear",
        True,
    ]
    blocks = [{"apgcode": "xs4_33", "name": "block", "count": 8}]
    assert [(each["displacement"], each["output"]) for each in found["sources"]] == [
        ([24, -24], blocks),
        ([24, 24], blocks),
    ]


@pytest.mark.parametrize(
    ("whole", "kind", "summary"),
    [
        (
            lambda: load(GUN) | turned(ENGINE, "mirrored_x").moved(0, -200),
            "puffer",
            "A gun of period 30, and a puffer of period 288, moving north-east at c/12.",
        ),
        (
            lambda: load(RAKE, 100, 0) | turned(RAKE, "mirrored_x"),
            "rake",
            "2 rakes of period 20, moving west and east at c/2.",
        ),
        (
            lambda: load(RAKE, 0, -100) | load(GUN),
            "rake",
            "A gun of period 30, and a rake of period 20, moving east at c/2.",
        ),
    ],
    ids=["a gun beside a puffer", "rakes fly apart", "a rake leaves a gun"],
)
def test_sources_that_part(whole, kind, summary):
    verdict = identify(whole())
    assert (verdict.kind, verdict.summary) == (kind, summary)
    span, least, most = claimed_gains(verdict)
    assert least == gain_at(lifeapp.Pattern(whole(), LIFE), 2**22, span) == most


def test_a_stream_that_passes_a_puffer_does_not_change_its_period():
    verdict = identify(load(GUN) | turned(ENGINE, "mirrored_x", "mirrored_y").moved(300, 0))
    assert [(each.kind, each.motion.period) for each in verdict.sources] == [
        ("gun", 30),
        ("puffer", 288),
    ]


def test_streams_that_form_a_triangle():
    """A trail and a stream of gliders start together, and a second stream joins their ends."""
    train = turned(TRAIN, "transposed", "mirrored_x").moved(0, -300)
    whole = train | turned(RAKE, "mirrored_y") | load(GUN, -300, 200)
    verdict = identify(whole)
    assert [(each.kind, each.motion.period) for each in verdict.sources] == [
        ("gun", 30),
        ("puffer", 140),
    ]


def test_a_fuse_that_never_catches_up():
    path = golly.pattern_file("Life/Puffers/pi-fuse-puffer.rle")
    verdict = identify(lifeapp.load(path).cells)
    assert (verdict.kind, verdict.motion.speed, verdict.output) == ("puffer", "c/2", ())
    assert verdict.summary.endswith("another part uses up some of the output.")


def test_growth_is_proved_where_no_source_can_be_named():
    pattern = lifeapp.load("space-nonfiller")
    verdict = identify(pattern.cells)
    first, last = (golly.run(pattern.cells, age).population for age in (1000, 1004))
    assert verdict.summary == f"Grows for ever, by {last - first} cells every 4 generations."
    assert (verdict.kind, verdict.growth, verdict.proved) == ("growing", "linear", True)


def two_rakes():
    return load(RAKE, 100, 0) | turned(RAKE, "mirrored_x")


@pytest.mark.parametrize("target", [max, lambda live: min(live, key=lambda cell: cell[1])])
def test_a_block_far_ahead_of_a_rake_or_its_gliders(target):
    x, y = target(list(evolved(two_rakes(), 60_000, engine="hashlife").occupied()))
    block = cells(BLOCK, x, y)
    assert meet(two_rakes(), block, 60_100)
    assert not identify(two_rakes() | block, 8000).proved
    assert identify(two_rakes() | block.moved(0, 40_000), 8000).proved


def test_rakes_that_will_meet_head_on():
    whole = load(RAKE, -100_000, 0) | turned(RAKE, "mirrored_x").moved(100_000, 0)
    assert not identify(whole, 8000).proved


def test_streams_that_cross_much_later():
    """The rake flies south, far to the east. Its gliders go south-west, across the gun's."""
    rake = turned(RAKE, "transposed").moved(60_000, 0)
    assert meet(load(GUN), rake, 125_000)
    assert not is_proved_by_zones(load(GUN) | rake, 60)
    assert is_proved_by_zones(load(GUN) | rake.moved(-120_000, 0), 60)


def test_a_trail_that_will_lie_across_a_stream():
    engine = turned(ENGINE, "mirrored_x").moved(50_000, 70_000)
    assert not is_proved_by_zones(load(GUN) | engine, 720)
    assert is_proved_by_zones(load(GUN) | engine.moved(40_000, 0), 720)


@pytest.mark.parametrize(("size", "is_proved"), [(0, False), (100, True)])
def test_three_zones_may_meet_in_pairs_but_not_all_together(size, is_proved):
    a, b, c = (0, 0), (2, 0), (0, 2)
    sides = {(a, b): (size, 0), (b, c): (size, size), (c, a): (0, size)}
    zones = Zones(64, {frozenset(moves): np.array([place]) for moves, place in sides.items()})
    assert last_for_ever(zones, 4, untimed) is is_proved


def test_four_zones_in_one_place_that_have_no_move_in_common():
    line = frozenset((step, 0) for step in range(4))
    zones = Zones(64, {line - {move}: np.array([(0, 0)]) for move in line})
    assert not last_for_ever(zones, 4, untimed)
