"""The tiles engine on Larger than Life: against the plain engine, a convolution and Golly."""

import json
import random
from pathlib import Path

import numpy as np
import pytest

from lifeapp import formats
from lifeapp.core.arrays import from_array
from lifeapp.core.cells import Cells, Layer
from lifeapp.core.errors import LimitError
from lifeapp.core.limits import MEGABYTE
from lifeapp.core.progress import Cancelled, cancellable
from lifeapp.rules import parse_rule
from lifeapp.rules.larger_than_life import as_written
from tests import golly
from tests.cancelling import cancel_after
from tests.engines.running import advanced, after, loaded, soup

ALGORITHM = "Larger than Life"
BOSCO = parse_rule("R5,C0,M1,S34..58,B34..45,NM")
LETTERS = "MNC2BD+X*#HA3LG"
GOLLY_5 = json.loads((Path(__file__).parents[1] / "rules" / "larger_than_life.json").read_text())


def soup_of_states(rule, width, height, x, y, seed=1):
    chance = np.random.RandomState(seed)
    states = chance.randint(0, 2, (height, width))
    others = chance.rand(height, width) < 0.1
    states[others] = chance.randint(0, rule.states, others.sum())
    layers = {Layer(0, int(s)): from_array(states == s, x, y) for s in np.unique(states) if s}
    return rule.admit(Cells(layers))[0]


def lively(letter, distance, states=2, grid=""):
    """A rule in which soups neither die out nor freeze at once."""
    written = as_written(parse_rule(f"R{distance},C3,M0,S1..1,B1..1,N{letter}"))
    size = int(written.shape.weights.sum())
    survival, birth = f"{size // 4}..{size // 2}", f"{size // 4 + 1}..{size // 2}"
    return parse_rule(f"R{distance},C{states},M1,S{survival},B{birth},N{letter}{grid}")


@pytest.mark.parametrize("case", GOLLY_5, ids=lambda case: case["rule"])
def test_soups_end_as_in_golly_5(case):
    start, end = (formats.parse(case[key]).pattern for key in ("start", "end"))
    ours = after("tiles", start.cells, case["generations"], parse_rule(case["rule"]))
    assert golly.at_origin(ours) == golly.at_origin(end.cells)


def check_against_cells(rule, generations=3):
    start = soup_of_states(rule, 14, 12, -7, -6)
    plain, tiles = loaded("cells", start, rule), loaded("tiles", start, rule)
    for _ in range(generations):
        assert advanced(tiles, 1).cells() == advanced(plain, 1).cells(), rule


@pytest.mark.parametrize("letter", LETTERS)
def test_every_shape_on_every_grid(letter):
    for distance, states, grid in (1, 5, ""), (2, 2, ":T8,10"), (3, 3, ":P15,13"):
        check_against_cells(lively(letter, distance, states, grid))


@pytest.mark.parametrize("seed", range(40))
def test_random_weights_with_birth_on_zero_and_weights_of_states(seed):
    chance = random.Random(seed)
    distance, states = chance.choice([1, 2]), chance.choice([2, 2, 3, 6, 256])
    scale = chance.choice([7, 127])
    weights = [chance.randint(-scale // 2, scale) for _ in range((2 * distance + 1) ** 2)]
    digits = "".join(f"{abs(weight) | 128 * (weight < 0):02X}" for weight in weights)
    by_state = [chance.randrange(16) for _ in range(states)] if seed % 2 else [0, 1]
    digits += "," + "".join(f"{each:X}" for each in by_state) if seed % 2 else ""
    most = sum(weight for weight in weights if weight > 0) * max(by_state)
    empty = sum(weights) * by_state[0] if states > 2 else None
    ends = [sorted(chance.sample(range(most + 1), 8)) for _ in "SB"]
    ends[1][0] *= seed % 3 > 0
    survival, birth = (
        ",".join(f"{a}-{b}" for a, b in np.reshape(row, (4, 2)) if empty not in range(a, b + 1))
        for row in ends
    )
    grid = chance.choice(["", "H", "L"]) + chance.choice(["", ":T12,10", ":P13,11"])
    check_against_cells(parse_rule(f"R{distance},C{states},S{survival},B{birth},NW{digits}{grid}"))


@pytest.mark.parametrize("letter", LETTERS)
@pytest.mark.parametrize("distance", [9, 40])
def test_long_ranges_on_a_torus_of_many_blocks_against_a_convolution(letter, distance):
    width, height = 470, 330
    rule = lively(letter, distance, grid=f":T{width},{height}")
    written, (x, y, *_) = as_written(rule), rule.area
    live = np.random.RandomState(distance).rand(height, width) < 0.5

    def counts(weights):
        dy, dx = np.indices(weights.shape)
        spread = np.zeros(live.shape)
        spread[distance - dy, written.shape.range_x - dx] = weights
        return np.fft.irfft2(np.fft.rfft2(live) * np.fft.rfft2(spread)).round()

    weights = written.shape.weights.copy()
    weights[distance, written.shape.range_x] = written.middle_weight
    points_up = (np.indices(live.shape).sum(axis=0) + x + y) % 2 & (letter == "L")
    count = np.where(points_up, counts(weights[::-1]), counts(weights))
    born, survives = (np.isin(count, spans[0]) for spans in (written.birth, written.survival))
    expected = np.where(live, survives, born)
    assert 0.1 < expected.mean() < 0.9
    start = Cells.flat(from_array(live, x, y))
    assert after("tiles", start, 1, rule) == Cells.flat(from_array(expected, x, y))


@pytest.mark.parametrize(
    "spelling",
    [
        "R5,C0,M1,S34..58,B34..45,NM",
        "R5,C0,M1,S34..58,B34..45,NM:T250,190",
        "R4,C0,M1,S41..81,B41..81,NM:P230,170",
        "R7,C6,M0,S30..70,B28..50,NN:T201,163",
        "R6,C3,M1,S40..80,B38..60,NC:P200,140",
        "R2,C0,M1,S3..12,B0..9,NM:T220,160",
    ],
)
def test_long_runs_in_which_parts_sleep_end_as_in_bgolly(spelling):
    rule = parse_rule(spelling)
    width, height = rule.area[2:] if rule.area else (220, 160)
    start = soup(width, height, -(width // 2), -(height // 2), density=0.5)
    expected = golly.run(start, 60, spelling, ALGORITHM)
    assert expected and golly.at_origin(after("tiles", start, 60, rule)) == expected


def test_the_patterns_of_golly_end_as_in_bgolly():
    paths = sorted(golly.pattern_file("Larger-than-Life").iterdir())
    assert len(paths) >= 18
    for path in paths:
        pattern = formats.read(path).pattern
        generations = 2 if pattern.rule.distance > 10 else 22
        ours = after("tiles", pattern.cells, generations, pattern.rule)
        assert golly.at_origin(ours) == golly.run(path, generations, algorithm=ALGORITHM), path


def test_patterns_far_apart_cost_only_their_own_tiles():
    near, far = soup(60, 60, density=0.5), 10**15
    alone = after("tiles", near, 30, BOSCO)
    engine = loaded("tiles", near | near.moved(far, -far), BOSCO, memory_budget=8 * MEGABYTE)
    assert alone and advanced(engine, 30).cells() == alone | alone.moved(far, -far)


def test_a_settled_pattern_goes_any_number_of_generations_at_once():
    rule, start = parse_rule("R4,C0,M1,S41..81,B41..81,NM"), soup(150, 150, density=0.52)
    expected = golly.run(start, 400, rule, ALGORITHM)
    assert expected and golly.at_origin(after("tiles", start, 10**30, rule)) == expected


def test_a_generation_that_is_cancelled_or_outgrows_the_budget_loses_nothing():
    rule, start = parse_rule("R200,C0,M1,S1..9000,B1..4000,NC"), soup(40, 40)
    first, expected = (after("tiles", start, generations, rule) for generations in (1, 2))
    engine = advanced(loaded("tiles", start, rule, memory_budget=MEGABYTE // 8), 1)
    with pytest.raises(LimitError):
        engine.advance(1)
    engine.memory_budget = 100 * MEGABYTE
    with cancellable(cancel_after(3)), pytest.raises(Cancelled):
        engine.advance(1, seconds=1e-6)
    assert (engine.generation, engine.cells()) == (1, first)
    assert advanced(engine, 1).cells() == expected
