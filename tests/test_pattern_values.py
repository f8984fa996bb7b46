"""Patterns as values, against Python's sets and numpy."""

import io
import operator
import pickle

import numpy as np
import pytest
from PIL import Image

import lifeapp
from lifeapp import LifeError, Pattern

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
BLOCK = [(0, 0), (1, 0), (0, 1), (1, 1)]


def soup(seed, rule="Life", states=2, side=9):
    return Pattern.from_array(np.random.default_rng(seed).integers(0, states, (side, side)), rule)


def doubled(pattern, times):
    """2^times copies, from a tree of a few nodes."""
    for power in range(times):
        pattern |= pattern.moved(*((64 << power // 2, 0) if power % 2 else (0, 64 << power // 2)))
    return pattern


def test_every_source_gives_a_pattern_to_compute_with():
    glider = Pattern.from_cells(GLIDER)
    assert glider == lifeapp.parse("bo$2bo$3o!") == pickle.loads(pickle.dumps(glider))
    universe = lifeapp.Universe(glider)
    universe.step(4)
    assert set(universe.pattern.moved(-1, -1)) == set(GLIDER)
    assert isinstance(lifeapp.load("block"), Pattern)


@pytest.mark.parametrize(("rule", "states"), [("Life", 2), ("/2/256", 256), ("LifeHistory", 7)])
def test_arrays_dictionaries_and_rle_hold_the_same_states(rule, states):
    array = np.random.default_rng(0).integers(0, states, (70, 130))
    pattern = Pattern.from_array(array, rule)
    assert pattern.states() == {(x, y): each for (y, x), each in np.ndenumerate(array) if each}
    assert Pattern.from_cells(pattern.states(), rule) == pattern
    far = pattern.moved(-1000, 77)
    assert far.to_array().dtype == np.uint8
    assert np.array_equal(far.to_array(), array)
    assert lifeapp.parse(far.to_rle()) == far


def test_three_dimensions():
    array = np.random.default_rng(0).random((3, 4, 5)) < 0.5
    pattern = Pattern.from_array(array, "3D4,5/5")
    assert set(pattern) == {(x, y, z) for z, y, x in np.argwhere(array).tolist()}
    assert np.array_equal(pattern.moved(1, 2, -9).to_array(), array)
    assert (pattern | pattern.moved(0, 0, 9)).find(pattern) == [(0, 0, 0), (0, 0, 9)]


def test_an_empty_pattern():
    empty = Pattern.from_cells([])
    assert empty.to_array().shape == (0, 0)
    assert empty.rotated(1).flipped("y").cropped(0, 0, 0, 0) == empty == Pattern.from_array([[]])


def test_moves_on_squares():
    pattern = soup(1).moved(10**30, -3)
    cells = set(pattern)
    assert set(pattern.rotated(1)) == {(-y, x) for x, y in cells}
    assert set(pattern.rotated(-1)) == {(y, -x) for x, y in cells}
    assert set(pattern.flipped("x")) == {(-x, y) for x, y in cells}
    assert set(pattern.flipped("y")) == {(x, -y) for x, y in cells}
    kept = {(x, y) for x, y in cells if x < 10**30 + 4 and 0 <= y < 2}
    assert set(pattern.cropped(0, 0, 10**30 + 4, 2)) == kept


@pytest.mark.parametrize("rule", ["Life", "B2/S34H", "B456/S34L", "/2/3"])
def test_turns_and_flips_commute_with_time(rule):
    pattern = soup(2, rule)
    assert pattern.advanced(3)
    for change in (
        operator.methodcaller("rotated", 1),
        operator.methodcaller("flipped", "x"),
        operator.methodcaller("flipped", "y"),
    ):
        assert change(pattern) != pattern
        assert change(pattern).advanced(3) == change(pattern.advanced(3))
    assert pattern.rotated(1).rotated(-1) == pattern


def test_a_torus_wraps():
    glider = Pattern.from_cells(GLIDER, "B3/S23:T8,8")
    assert set(glider.moved(3, 3 + 8 * 10**20)) == set(glider.advanced(12))
    assert set(glider.moved(-4, 0).flipped("x")) == {((8 - x) % 8 - 4, y) for x, y in GLIDER}


@pytest.mark.parametrize("operation", [operator.or_, operator.and_, operator.sub, operator.xor])
@pytest.mark.parametrize(("rule", "states"), [("Life", 2), ("WireWorld", 4), ("LifeHistory", 7)])
def test_operators_are_those_of_sets(operation, rule, states):
    a, b = soup(3, rule, states), soup(4, rule, states).moved(2, 1)
    assert set(operation(a, b)) == operation(set(a), set(b))


def test_the_right_side_wins_a_union_but_no_mark_covers_a_live_cell():
    a = Pattern.from_cells({(0, 0): 3, (1, 0): 1, (2, 0): 2}, "LifeHistory")
    b = Pattern.from_cells({(0, 0): 2, (1, 0): 5, (2, 0): 4}, "LifeHistory")
    assert (a | b).states() == {(0, 0): 3, (1, 0): 5, (2, 0): 4}


def test_a_combination_is_credited_to_nobody():
    gun = lifeapp.load("gosper-glider-gun")
    assert gun.moved(1, 1).name == gun.name != (gun | gun).name == ""


def test_advanced_counts_generations():
    later = lifeapp.load("r-pentomino").advanced(1000).advanced("103")
    assert (later.generation, len(later)) == (1103, 116)


def test_with_rule_warns_of_lost_cells():
    assert str(soup(0).with_rule("HighLife").rule) == "B36/S23"
    with pytest.warns(UserWarning, match="outside the grid"):
        soup(0).with_rule("B3/S23:P4,4")


def test_find_wants_dead_cells_all_round():
    block = Pattern.from_cells(BLOCK)
    field = block.moved(-70, 5) | block.moved(20, 0) | block.moved(23, 0) | block.moved(40, 40)
    field |= Pattern.from_cells([(42, 42)])
    assert field.find(block.moved(1, 0)) == [(-71, 5), (19, 0), (22, 0)]
    assert field.find(Pattern.from_cells(GLIDER)) == []


def test_find_minds_states_and_triangles_but_not_marks():
    wire = Pattern.from_cells({(0, 0): 1, (1, 0): 3, (5, 0): 2, (6, 0): 3}, "WireWorld")
    assert wire.find(wire.cropped(0, 0, 2, 1)) == [(0, 0)]
    triangles = Pattern.from_cells([(0, 0), (9, 0), (20, 0)], "B456/S34L")
    assert triangles.find(triangles.cropped(0, 0, 1, 1)) == [(0, 0), (20, 0)]
    trailed = Pattern.from_cells(GLIDER, "LifeHistory").advanced(8)
    assert trailed.find(Pattern.from_cells(GLIDER)) == [(2, 2)]


def test_operations_work_on_a_trillion_cells():
    block, glider = Pattern.from_cells(BLOCK), Pattern.from_cells(GLIDER)
    field = doubled(block, 38)
    changed = (field | glider.moved(100, 100)).moved(3, 5).rotated(2).flipped("x").flipped("y")
    assert changed.population == 2**40 + 5
    assert changed.find(glider) == [(103, 105)]
    assert set(changed.moved(-3, -5) ^ field) == set(glider.moved(100, 100))
    for too_much in field.to_array, lambda: field.find(block):
        with pytest.raises(LifeError, match="over the limit"):
            too_much()


def test_jupyter_gets_a_picture_of_the_cells():
    picture = Image.open(io.BytesIO(Pattern.from_cells([(x, 0) for x in range(60)])._repr_png_()))
    assert picture.width > 2 * picture.height
    assert Pattern.from_cells([(0, 0, 0)], "3D4,5/5")._repr_png_() is None


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Pattern.from_cells("bo$o!"), TypeError, "pairs"),
        (lambda: Pattern.from_cells([1, 2]), TypeError, r"\(x, y\)"),
        (lambda: Pattern.from_cells([(0.5, 1)]), TypeError, "whole number"),
        (lambda: Pattern.from_cells([(0, 1, 2)]), LifeError, "3 numbers"),
        (lambda: Pattern.from_cells({(0, 1): 2}), LifeError, "no state 2"),
        (lambda: Pattern.from_cells([(9, 9)], "B3/S23:P4"), LifeError, "outside the grid"),
        (lambda: Pattern.from_array([1, 0]), LifeError, "two dimensions"),
        (lambda: Pattern.from_array([[1, 0], [1]]), LifeError, "differ in length"),
        (lambda: Pattern.from_array([[0.5]]), LifeError, "not whole"),
        (lambda: Pattern.from_array([[256]]), LifeError, "no state 256"),
        (lambda: Pattern.from_array([[-1]]), LifeError, "no state -1"),
        (lambda: Pattern.from_array([["o"]]), TypeError, "whole numbers"),
        (lambda: soup(0).moved(1.5, 0), TypeError, "dx"),
        (lambda: soup(0).moved(0, 0, 1), LifeError, "flat"),
        (lambda: soup(0, "B456/S34L").moved(1, 0), LifeError, "even"),
        (lambda: soup(0, "B3/S23:P20").moved(9, 0), LifeError, "would not fit"),
        (lambda: soup(0, "W30").rotated(1), LifeError, "generations"),
        (lambda: soup(0).flipped("z"), LifeError, '"x" or "y"'),
        (lambda: soup(0).cropped(0, 0, -1, 1), LifeError, "negative"),
        (lambda: soup(0).advanced(-1), LifeError, "forwards"),
        (lambda: soup(0) | soup(0, "HighLife"), LifeError, "with_rule"),
        (lambda: soup(0, "B03/S23") | soup(0, "B03/S23").advanced(), LifeError, "backgrounds"),
        (lambda: soup(0) | {(0, 0)}, TypeError, "unsupported operand"),
        (lambda: soup(0).find(Pattern.from_cells([])), LifeError, "no live cells"),
    ],
)
def test_wrong_arguments_get_a_plain_error(call, error, words):
    with pytest.raises(error, match=words):
        call()
