"""Files of bounded, triangular, strobing and three-dimensional worlds."""

from dataclasses import replace

import pytest

from lifeapp import formats
from lifeapp.core.cells import Cells
from lifeapp.core.errors import FormatError, LifeError
from lifeapp.core.pattern import Pattern
from lifeapp.rules import parse_rule
from tests import golly
from tests.pictures import GLIDER, cells
from tests.rules.sampling import after, soup

TRIANGLES = parse_rule("B456/S34L")
FLAT = ["B3/S23:K9*,8", "345/2/40:T9,0", "B2/S34H", "B456/S34L:T14,8", "B03/S23", "W30", "W45"]
SCATTERED = Cells.of({(-3, 2, -4): 1, (-2, 2, -4): 1, (1, -1, -3): 1, (0, 3, 2): 1})


def reopened(pattern, path):
    formats.write(pattern, path)
    reading = formats.read(path)
    assert not reading.notices
    return reading.pattern


@pytest.mark.parametrize("name", ["a.rle", "a.mc"])
@pytest.mark.parametrize("spelling", FLAT)
def test_a_flat_world_comes_back(tmp_path, name, spelling):
    rule = parse_rule(spelling)
    pattern = Pattern(rule.admit(soup(rule))[0], rule, generation=7)
    assert reopened(pattern, tmp_path / name) == pattern


@pytest.mark.parametrize("spelling", ["B03/S23", "B3/S23:C11,9", "34/2/5H:P11,9"])
def test_golly_carries_on_from_our_file(tmp_path, spelling):
    rule = parse_rule(spelling)
    start = soup(rule)
    formats.write(Pattern(after(start, rule, 3), rule, generation=3), tmp_path / "a.rle")
    algorithm = "Generations" if rule.states > 2 else "QuickLife"
    result = golly.run(tmp_path / "a.rle", 8, algorithm=algorithm)
    assert result == golly.at_origin(after(start, rule, 8))


def test_cells_outside_the_grid_are_cut_off_with_a_notice():
    reading = formats.parse("x = 7, y = 1, rule = B3/S23:P5,5\n7o!")
    assert (len(reading.pattern), reading.notices) == (5, ("Cut off 2 cells outside the grid.",))


def test_a_triangle_that_points_up_does_so_even_if_the_position_is_ignored(tmp_path):
    pattern = Pattern(cells("O\nOO", 4, 3), TRIANGLES)
    assert formats.to_text(pattern).endswith("x = 3, y = 2, rule = B456/S34L\nbo$b2o!\n")
    assert set(reopened(pattern, tmp_path / "a.cells")) == {(1, 0), (1, 1), (2, 1)}


def test_centring_on_a_grid_leaves_the_first_triangle_pointing_down():
    ((x, y),) = formats.parse("x = 2, y = 1, rule = B456/S34L:T20,20\no!").pattern
    assert (x + y) % 2 == 0


@pytest.mark.parametrize("spelling", ["B3/S23", "B3/S23:T5,5", "B456/S34L", "B456/S34L:T8,6"])
@pytest.mark.parametrize("x", [-1, 0])
def test_a_clipping_needs_no_position_and_loses_nothing(spelling, x):
    rule, start = parse_rule(spelling), cells(GLIDER, x, -2)
    text = formats.to_text(formats.clipping(start, rule))
    pasted = formats.parse(text).pattern.cells
    move = pasted.bounds.x - x, pasted.bounds.y + 2
    assert "Pos" not in text
    assert pasted == start.moved(*rule.grid.snap(*move))


def test_rle3_as_golly_writes_it():
    text = (
        "3D version=1 size=30 pos=14,13,12 gen=5\n#C Hello\nx=2 y=2 z=4 rule=3D5..7/6\n"
        "2o$bo/o2/$o!\n"
    )
    pattern = formats.parse(text).pattern
    assert set(pattern) == {(-1, -2, -3), (0, -2, -3), (0, -1, -3), (-1, -2, -2), (-1, -1, 0)}
    assert (str(pattern.rule), pattern.generation) == ("3D5..7/6:T30,30,30", 5)
    assert formats.to_text(pattern) == text
    untidy = "```\r\n" + text.replace("o2/", "o2\n/").replace("\n", "\r\n") + "```"
    assert formats.parse(untidy).pattern == pattern


def test_an_rle3_cube_wraps():
    pattern = formats.parse("3D size=5\nx=1 y=1 z=1 rule=3D/1F\no!").pattern
    result = {cell for cell, _ in after(pattern.cells, pattern.rule, 1).states()}
    assert result == {(n, -2, -2)[i:] + (n, -2, -2)[:i] for n in (-1, 2) for i in range(3)}


@pytest.mark.parametrize(
    ("spelling", "layout"),
    [
        ("3D4,5/5:T9", SCATTERED),
        ("3D4,5/5", SCATTERED.moved(10**30, 0) | Cells.of({(10**30, 0, 10**80): 1})),
        ("3D0..6/1F:T200", soup(parse_rule("Life"), side=150) | SCATTERED),
        ("3D4,5/5:T9", Cells()),
        ("3D4,5/5", Cells()),
    ],
)
def test_a_3d_world_comes_back(tmp_path, spelling, layout):
    pattern = Pattern(layout, parse_rule(spelling), 3, "A name", "An author", "Some\nwords!")
    assert reopened(pattern, tmp_path / "a.rle3") == pattern
    assert formats.read(tmp_path / "a.rle3").rewritable


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3D version=2\nx=1 y=1 z=1\no!", "Line 1.*version"),
        ("3D size=big\nx=1 y=1 z=1\no!", "size=big"),
        ("3D size=99999\nx=1 y=1 z=1\no!", "side 3 to"),
        ("3D pos=1,2\nx=1 y=1 z=1\no!", "three numbers"),
        ("3D\nx=1 y=1 z=1 rule=BusyBoxes\no!", "Line 2.*BusyBoxes"),
        ("3D\nx=1 y=1 z=1 rule=B3/S23\no!", "not a 3D rule"),
        ("3D\nx=1 y=1 z=2\no/\no?!", "Line 4.*“\\?”"),
        ("3D\nx=1 y=1 z=2\n" + "o/" * 10**5, "slices"),
    ],
    ids=range(8),
)
def test_a_bad_rle3_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(LifeError, match=cause):
        formats.parse(text)


def test_no_format_is_given_the_wrong_number_of_dimensions(tmp_path):
    solid = Pattern(SCATTERED, parse_rule("3D4,5/5"))
    for name in ("a.rle", "a.mc", "a.cells", "a.lif"):
        with pytest.raises(FormatError, match=r"must end in \.rle3"):
            formats.write(solid, tmp_path / name)
    with pytest.raises(FormatError, match="RLE3 cannot hold"):
        formats.write(replace(solid, cells=cells(GLIDER), rule=TRIANGLES), tmp_path / "a.rle3")
    assert not list(tmp_path.iterdir())


def test_rle3_holds_marks():
    marks = Cells.of({(0, 0, 0): 1, (2, 0, 0): 2, (0, 1, 2): 25})
    pattern = Pattern(marks, parse_rule("3D4,5/5Super"))
    text = formats.to_text(pattern)
    assert text.endswith("\nA.B2/$pA!\n")
    assert formats.parse(text).pattern == pattern
