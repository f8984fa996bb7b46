"""Verdicts, against published figures and the plain engine."""

import random
import time
from dataclasses import replace

import pytest

import lifeapp
from lifeapp import analysis
from lifeapp.analysis import identification
from lifeapp.analysis.budget import OutOfTime
from lifeapp.analysis.growth import Growth
from lifeapp.analysis.periodicity import watch
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.progress import Cancelled
from lifeapp.core.rect import Rect
from lifeapp.rules import LIFE, parse_rule
from tests import golly
from tests.analysis import lexicon
from tests.pictures import BLINKER, BLOCK, GLIDER, R_PENTOMINO, cells


def identify(pattern, generations=2**20, seconds=600):
    """With seconds enough for a busy machine."""
    return analysis.identify(pattern, budget=analysis.Budget(generations, seconds))


def life(*parts, rule=LIFE):
    whole = Cells()
    for part in parts:
        whole |= part
    return lifeapp.Pattern(whole, parse_rule(str(rule)))


def counts(tallies):
    return {tally.name: len(tally.objects) for tally in tallies}


def later(pattern, generations):
    universe = lifeapp.Universe(pattern, engine="cells")
    universe.step(generations)
    return universe.pattern


@pytest.mark.parametrize(
    ("source", "kind", "period", "speed", "code", "name"),
    [
        ("block", "still life", 1, None, "xs4_33", "block"),
        ("blinker", "oscillator", 2, None, "xp2_7", "blinker"),
        ("pentadecathlon", "oscillator", 15, None, "xp15_4r4z4r4", "pentadecathlon"),
        ("glider", "spaceship", 4, "c/4", "xq4_153", "glider"),
        ("lwss", "spaceship", 4, "c/2", "xq4_6frc", "lightweight spaceship"),
        ("xq7_3nw17862z6952", "spaceship", 7, "c/7", "xq7_3nw17862z6952", "loafer"),
        ("xq5_88xgxtih8z11dmhmdw111", "spaceship", 5, "2c/5", "xq5_88xgxtih8z11dmhmdw111", None),
    ],
)
def test_what_repeats_in_any_phase_and_orientation(source, kind, period, speed, code, name):
    pattern = later(lifeapp.load(source), 3)
    turned = replace(pattern, cells=pattern.rule.grid.turn(pattern.cells, clockwise=True))
    found = identify(turned).as_dict()
    keys = ("kind", "period", "speed", "apgcode", "name")
    assert tuple(found[key] for key in keys) == (kind, period, speed, code, name)
    assert found["census"] == [{"apgcode": code, "name": name, "count": 1}]


def test_a_spaceship_far_from_the_origin():
    verdict = identify(life(cells(GLIDER, 10**30, -(10**30))))
    assert verdict.displacement == (1, 1)
    assert verdict.summary == "Glider: a spaceship of period 4, moving south-east at c/4."
    assert verdict.objects[0].bounds == Rect(10**30, -(10**30), 3, 3)


def test_nothing():
    assert identify(life()).kind == "empty"


def test_diehard():
    assert identify(lifeapp.load("diehard")).summary == "Dies at generation 130."


def test_acorn():
    verdict = identify(lifeapp.load("acorn"))
    assert (verdict.kind, verdict.lifespan, verdict.final_population) == ("settles", 5206, 633)
    assert ", ".join(map(str, verdict.census)) == (
        "41 blinkers, 34 blocks, 30 beehives, 13 gliders, 8 boats, 5 loaves, 3 ships, 2 barges, "
        "2 ponds, 1 mango"
    )


def test_the_final_objects_are_where_golly_has_them():
    verdict = identify(life(cells(R_PENTOMINO)))
    assert (verdict.lifespan, verdict.final_population) == (1103, 116)
    found = life(*(Cells.flat(each.bitmap) for each in verdict.objects))
    assert golly.at_origin(found.cells) == golly.run(cells(R_PENTOMINO), 1103)


def test_generations_count_on_from_the_pattern():
    assert identify(later(lifeapp.load("diehard"), 100)).lifespan == 130


def test_a_group_is_named_but_counted_as_its_objects():
    verdict = identify(life(cells("OOO\n.O.")))  # The T-tetromino.
    assert verdict.summary == "Settles at generation 9, with 12 cells: traffic light."
    assert counts(verdict.census) == {"blinker": 4}


def test_a_pseudo_still_life_has_a_code_of_its_own():
    verdict = identify(life(cells("OO.OO\nOO.OO")))
    assert (verdict.kind, verdict.apgcode, verdict.name) == ("still life", "xs8_rr", "bi-block")
    assert counts(verdict.census) == {"block": 2}


def test_a_glider_has_not_escaped_while_something_lies_in_its_way():
    pattern = life(cells(GLIDER), cells(BLOCK, 3000, 3000))
    assert identify(pattern, generations=5000).kind == "unknown"
    assert identify(pattern).lifespan > 11_900


def test_a_glider_that_passes_by_has_escaped_from_the_start():
    verdict = identify(life(cells(GLIDER), cells(BLOCK, 3000, 3010)))
    assert (verdict.kind, verdict.lifespan) == ("settles", 0)


def test_a_faster_ship_that_will_catch_up_has_not_escaped():
    loafer = LIFE.grid.turn(lifeapp.load("xq7_3nw17862z6952").cells, clockwise=True)
    lwss = lifeapp.load("lwss").cells
    assert [identify(life(ship)).motion.direction for ship in (loafer, lwss)] == ["west", "west"]
    pattern = life(golly.at_origin(lwss), golly.at_origin(loafer).moved(-1000, 0))
    assert identify(pattern).lifespan > 2500  # It gains 1/2 - 1/7 of a cell a generation.


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3/S2-i34q", "B2/S34H", "B36/S125"])
def test_soups_go_on_as_their_objects_do(rule):
    chance, settled = random.Random(rule), 0
    for _ in range(8):
        soup = Bitmap.of((x, y) for x in range(7) for y in range(7) if chance.random() < 0.45)
        pattern = life(Cells.flat(soup), rule=rule)
        verdict = identify(pattern, generations=300)
        if not verdict.lifespan or not verdict.census:
            continue
        settled += 1
        universe = lifeapp.Universe(pattern)
        for age in (-1, 0, 1, 500):
            universe.step(verdict.lifespan + age - universe.generation)
            alone = life(*(Cells.flat(each.after(age).bitmap) for each in verdict.objects))
            assert (alone.cells == universe.pattern.cells) == (age >= 0)
    assert settled


@pytest.mark.parametrize(
    ("source", "kind", "period", "speed", "output"),
    [
        ("gosper-glider-gun", "gun", 30, None, {"glider": 1}),
        ("block-laying-switch-engine", "puffer", 288, "c/12", {"block": 8}),
        ("infinite-growth-10-cell", "puffer", 288, "c/12", {"block": 8}),
        ("infinite-growth-5x5", "puffer", 288, "c/12", {"block": 8}),
        ("space-rake", "rake", 20, "c/2", {"glider": 1}),
    ],
)
def test_sources(source, kind, period, speed, output):
    verdict = identify(lifeapp.load(source))
    assert (verdict.kind, verdict.period, verdict.motion.speed) == (kind, period, speed)
    assert counts(verdict.output) == output


def test_the_glider_producing_switch_engine():
    verdict = identify(lexicon.pattern("time bomb"))
    assert (verdict.kind, verdict.period, verdict.motion.speed) == ("puffer", 384, "c/12")
    assert counts(verdict.output)["glider"] == 1


def test_the_puffer_train_has_the_period_of_its_exhaust():
    verdict = identify(lexicon.pattern("puffer train"))
    assert (verdict.kind, verdict.period, verdict.motion.speed) == ("puffer", 140, "c/2")


def test_a_gun_has_its_true_period_and_not_that_of_its_stream():
    with_snake = lexicon.pattern("Simkin glider gun")
    with_eater = with_snake.cells.cropped(Rect(0, 0, 33, 15)) | cells("OO\nO\n.OOO\n...O", 20, 17)
    assert identify(life(with_eater)).summary == (
        "A gun of period 120 that emits 1 glider each period."
    )
    assert identify(with_snake).period == 240


def test_a_breeder_is_seen_to_grow():
    verdict = identify(lifeapp.load(golly.pattern_file("Life/Breeders/breeder.lif")))
    assert (verdict.kind, verdict.period) == ("growing", None)
    assert (verdict.growth, verdict.proved) == ("quadratic", False)
    assert verdict.summary.endswith("It looks quadratic, but that is not proved.")


def test_an_exact_quadratic_is_reported_as_seen():
    pattern = lifeapp.load("spacefiller")
    a, b, c = (golly.run(pattern.cells, age).population for age in (600, 604, 608))
    verdict = identify(pattern)
    assert f"a gain that rises by {a - 2 * b + c} cells every 4 generations" in verdict.summary
    assert (verdict.as_dict()["growth"], verdict.as_dict()["proved"]) == ("quadratic", False)


def test_the_law_of_growth_does_not_hang_on_how_long_it_was_watched():
    growth = Growth(cells("O"), window=lambda age: 32)
    for age, watched in ((2000, 32), (4000, 32), (8000, 32), (16_000, 8000)):
        growth.record(age, list(range(age, age + watched + 1)), None)
    assert "in proportion to time" in growth.verdict(24_000).summary


@pytest.mark.parametrize(("square", "law"), [(0, "linear"), (2e-4, "quadratic")])
def test_a_square_is_seen_behind_a_long_trail(square, law):
    growth = Growth(cells("O"), window=lambda age: 0)
    for age in (2000, 4000, 8000, 16_000):
        growth.record(age, [int(3 * age + square * age**2)], None)
    assert growth.verdict(16_000).growth == law


def test_a_breeder_that_looks_linear_in_the_time_is_sampled_far_ahead(monkeypatch):
    def watch_briefly(run, age, *lengths):
        if age > 4096:
            raise OutOfTime
        return watch(run, age, *lengths)

    monkeypatch.setattr(identification, "watch", watch_briefly)
    path = golly.pattern_file("Life/Breeders/one-cell-thick-quadratic-growth-2596x1.rle")
    verdict = identify(lifeapp.load(path))
    assert (verdict.growth, verdict.proved, verdict.generations) == ("quadratic", False, 2**20)


def test_a_larger_budget_looks_past_plain_growth():
    seed = life(cells("O"), rule="B12345678/S012345678")
    assert identify(seed, generations=2**21, seconds=2).generations > identify(seed).generations


def test_growth_on_a_bounded_grid_is_followed_to_its_end():
    verdict = identify(life(cells("O"), rule="B12345678/S012345678:P601,601"))
    assert (verdict.kind, verdict.lifespan, verdict.final_population) == ("settles", 300, 601**2)


def test_the_periods_in_the_lexicon():
    stated = [e for e in lexicon.diagrams() if e.period and e.name not in lexicon.NOT_AS_HEADED]
    quick = [each for each in stated if each.pattern.population <= 60 and each.period <= 60]
    assert len(quick) > 150
    assert {e.name: identify(e.pattern).period for e in quick} == {e.name: e.period for e in quick}


def test_the_lifespans_in_the_lexicon():
    stated = {each.name: each.lifespan for each in lexicon.diagrams() if each.lifespan}
    assert stated["Lidka"] == 29_053
    assert {name: identify(lexicon.pattern(name)).lifespan for name in stated} == stated


def test_a_predecessor_is_said_to_become_a_gun():
    assert identify(lifeapp.load("eight-gliders-gun")).summary == (
        "Becomes a gun of period 30 that emits 1 glider each period."
    )


def gosper_gun():
    return golly.at_origin(lifeapp.load("gosper-glider-gun").cells)


def mirrored(part):
    return Cells.flat(part.occupied().mirrored_x())


def test_a_gun_with_a_distant_eater_is_no_gun():
    pattern = life(gosper_gun(), cells("OO\nO.O\n..O\n..OO", 314, 300))
    verdict = identify(pattern)
    assert (verdict.kind, verdict.ending.period) == ("settles", 30)
    before, since = (
        [golly.run(pattern.cells, verdict.lifespan + age + wait) for wait in (0, 30)]
        for age in (-1, 0)
    )
    assert before[0] != before[1]
    assert since[0] == since[1]


def test_guns_that_shoot_down_all_but_one_glider_settle():
    pattern = life(gosper_gun(), mirrored(gosper_gun()).moved(600, 11))
    verdict = identify(pattern)
    assert verdict.outcome == "glider and p30 oscillator"
    assert golly.run(pattern.cells, verdict.lifespan + 6000).population == verdict.final_population


@pytest.mark.parametrize(
    "other",
    [
        lambda: cells(BLOCK, 514, 500),
        lambda: mirrored(gosper_gun()).moved(-3000, 0),
        lambda: mirrored(gosper_gun()).moved(400, 7),
        lambda: mirrored(gosper_gun()).moved(600, 3),
    ],
    ids=["a block in the way", "facing away", "one stream is lost", "a reaction of its own"],
)
def test_a_gun_in_company_emits_what_golly_counts(other):
    pattern = life(gosper_gun(), other())
    verdict = identify(pattern)
    first, last = (golly.run(pattern.cells, age).population for age in (6000, 12_000))
    assert verdict.kind == "gun"
    assert counts(verdict.output) == {"glider": (last - first) * verdict.period / (5 * 6000)}


def test_a_rake_of_corderships():
    verdict = identify(lifeapp.load(golly.pattern_file("Life/Rakes/c2-Cordership-rake.rle")))
    assert (verdict.kind, verdict.motion.speed) == ("rake", "c/2")
    assert [tally.objects[0].period for tally in verdict.output] == [96]


def test_rakes_whose_gliders_fly_too_close_to_be_cut_apart():
    rakes = lifeapp.load(golly.pattern_file("Life/Rakes/basic-rakes.rle"))
    verdict = identify(rakes, seconds=8)  # Counting the gliders would use up a larger budget.
    assert (verdict.kind, verdict.period, verdict.motion.speed) == ("rake", 240, "c/2")


def test_growth_that_is_not_yet_proved_is_reported_by_its_rhythm():
    pattern = lifeapp.load("infinite-growth-1-row")
    first, last = (golly.run(pattern.cells, age).population for age in (4096, 4096 + 144))
    assert identify(pattern, 6000).summary.endswith(
        f"by {last - first} cells every 144 generations. It looks linear, but that is not proved."
    )


def test_a_gun_keeps_its_period_beside_an_oscillator():
    gun, other = lifeapp.load("gosper-glider-gun"), lifeapp.load("xp8_gk2gb3z11")
    assert identify(life(gun.cells, other.cells.moved(0, -60))).period == 30


@pytest.mark.parametrize("source", ["gosper-glider-gun", "space-rake"])
def test_a_source_is_not_proved_while_something_lies_in_the_way_of_its_output(source):
    pattern = lifeapp.load(source)
    universe = lifeapp.Universe(pattern)
    universe.step(100_000)
    # Blocks wherever there will be cells, far beyond the generations that are run.
    far = universe.pattern.cells - Cells.flat(Bitmap.filled(Rect(-9000, -9000, 18_000, 18_000)))
    x, y, _ = min((cell for cell, _ in far.states()), key=lambda cell: abs(cell[1] - 15_000))
    assert identify(pattern, 4000).kind in ("gun", "rake")
    assert identify(life(pattern.cells, cells(BLOCK, x, y)), 4000).kind == "growing"


def test_an_explosion_is_reported_as_observed():
    verdict = identify(life(cells("OO\n..O\n.O"), rule="B2/S"), generations=1200)
    assert verdict.kind == "growing"
    assert "square of time" in verdict.summary


@pytest.mark.parametrize("generations", [0, 1, 1000])
def test_a_methuselah_is_unknown_when_the_budget_ends(generations):
    verdict = identify(lifeapp.load("acorn"), generations)
    assert (verdict.kind, verdict.generations, verdict.lifespan) == ("unknown", generations, None)


def test_a_huge_pattern_gets_a_bounded_answer():
    filled = Cells.flat(Bitmap.filled(Rect(0, 0, 2**70, 2**70)))
    assert identify(life(filled), seconds=0.2).kind == "unknown"


def test_waiting_for_the_processor_does_not_spend_the_budget():
    waits = [0.6]

    def wait_once(fraction):
        time.sleep(waits.pop() if waits else 0)

    assert (
        analysis.identify(lifeapp.load("diehard"), wait_once, analysis.Budget(seconds=0.5)).kind
        == "dies"
    )


def test_cancelling():
    def cancel(fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        analysis.identify(life(cells(BLINKER)), cancel)
