from hashlib import sha256

import pytest

import lifeapp
from lifeapp.search.soups.seeds import SOUP_SYMMETRIES, soup_points

# Populations and digests of the soups that lifelib's hashsoup makes. It holds them mirrored, and a
# C2_2 soup transposed too; that is undone here.
FROM_LIFELIB = [
    ("k_test0", "C1", 131, "1a87bb16ae17"),
    ("k_test0", "C2_1", 262, "56bda197ee4e"),
    ("k_test0", "C2_2", 262, "26c656a43e1e"),
    ("l_x0", "C2_2", 246, "c955c8d40b99"),
    ("é0", "C2_2", 222, "472d91cd4f1d"),
    ("k_test0", "C2_4", 262, "e298901c6e63"),
    ("k_test0", "C4_1", 504, "cd53ad6e93de"),
    ("k_test0", "C4_4", 524, "9c8baca22e00"),
    ("k_test0", "D2_+1", 256, "49bf4057e6be"),
    ("k_test0", "D2_+2", 262, "5730dc92cf7c"),
    ("k_test0", "D2_x", 136, "cb22bd712339"),
    ("k_test0", "D4_+1", 492, "072ab7e61f7c"),
    ("k_test0", "D4_+2", 512, "9355a2f775e8"),
    ("k_test0", "D4_+4", 524, "87bc1d16e444"),
    ("k_test0", "D4_x1", 504, "5a84cedd2805"),
    ("k_test0", "D4_x4", 524, "2797f7b0f66c"),
    ("k_test0", "D8_1", 520, "c651156bfd76"),
    ("k_test0", "D8_4", 544, "efb9feacbc14"),
]


@pytest.mark.parametrize(("seed", "symmetry", "population", "digest"), FROM_LIFELIB)
def test_a_soup_is_apgsearchs(seed, symmetry, population, digest):
    soup = lifeapp.soup(seed, symmetry=symmetry)
    cells = sorted(soup.moved(-soup.bounds.x, -soup.bounds.y))
    assert (len(cells), sha256(repr(cells).encode()).hexdigest()[:12]) == (population, digest)


def test_a_plain_soup_is_its_seeds_digest_in_reading_order():
    bits = f"{int(sha256(b'k_test613').hexdigest(), 16):0256b}"
    expected = {(place % 16, place // 16) for place, bit in enumerate(bits) if bit == "1"}
    soup = lifeapp.soup("k_test613", "HighLife")
    assert (set(soup), str(soup.rule)) == (expected, "B36/S23")


@pytest.mark.parametrize("symmetry", SOUP_SYMMETRIES)
def test_a_batch_lists_each_cell_of_each_soup_once(symmetry):
    points, starts = soup_points(["a0", "a1", "a2"], symmetry)
    assert (starts[0], starts[-1]) == (0, len(points))
    for number in range(3):
        listed = sorted(map(tuple, points[starts[number] : starts[number + 1]].tolist()))
        assert listed == sorted(lifeapp.soup(f"a{number}", symmetry=symmetry))


@pytest.mark.parametrize(("symmetry", "grid"), [("C1", "T16,16"), ("D4_+2", "P32,31")])
def test_a_soup_fits_a_bounded_grid_of_its_own_size(symmetry, grid):
    soup, free = lifeapp.soup("a", f"B3/S23:{grid}", symmetry), lifeapp.soup("a", "Life", symmetry)
    assert soup.bounds == soup.rule.area
    assert (soup.to_array() == free.to_array()).all()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["\ud800"], "printable"),
        (["a", "Life", "C3"], "no symmetry"),
        (["a", "WireWorld"], "two states"),
        (["a", "B2/S34H"], "on squares"),
        (["a", "W30"], "on squares"),
        (["a", "B3/S23:T30,40", "D8_4"], "at least 32 × 32"),
    ],
)
def test_what_cannot_be_a_soup_is_refused(arguments, reason):
    with pytest.raises(lifeapp.LifeError, match=reason):
        lifeapp.soup(*arguments)
