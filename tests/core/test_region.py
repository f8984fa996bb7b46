from itertools import product

from lifeapp.core.rect import Rect
from lifeapp.core.region import enclosed


def test_a_diamond_holds_the_cells_within_its_distance():
    region = enclosed([(0, -9), (9, 0), (0, 9), (-9, 0)])
    square = product(range(-9, 10), repeat=2)
    assert set(region.mask) == {(x, y) for x, y in square if abs(x) + abs(y) <= 9}
    assert tuple(region) == (-9, -9, 19, 19)
    assert Rect(*region) != region


def test_going_round_twice_leaves_no_hole():
    loop = [(0, 0), (5, 0), (5, 5), (0, 5)]
    assert enclosed(loop * 2).mask.population == 36


def test_a_vast_loop_far_away():
    far, side = 10**40, 10**15
    region = enclosed([(far, 0), (far + side, 0), (far, side)])
    assert region.holds(far + side // 3, side // 3)
    assert not region.holds(far + 2 * side // 3, 2 * side // 3)
    assert abs(region.mask.population / side**2 - 0.5) < 0.005
