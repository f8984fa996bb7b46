"""Selections that are not rectangles, and the ways to paste, in several worlds."""

import pytest

from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.core.region import enclosed, within
from lifeapp.document import edits
from lifeapp.document.document import Document
from lifeapp.document.editor import Editor
from lifeapp.document.edits import Clip, PasteMode
from lifeapp.document.flood import flooded
from lifeapp.rules import LIFE, parse_rule

WEDGE = enclosed([(0, 0), (8, 0), (0, 8)])


def row_of(*states):
    return Cells.of({(x, 0, 0): state for x, state in enumerate(states)})


@pytest.mark.parametrize(("rule", "turns"), [("B3/S23", 4), ("B2/S34H", 6), ("B4/S345L", 6)])
def test_a_region_turns_with_its_cells_and_comes_home(rule, turns):
    inside = Cells.of({(0, 0, 0): 1, (8, 0, 0): 1, (1, 6, 0): 1})
    cells, document, editor = inside | Cells.of({(7, 7, 0): 1}), Document("cells"), Editor()
    document.load(Pattern(cells, parse_rule(rule)))
    document.selection = WEDGE
    for _ in range(turns):
        editor.transform("Rotate", edits.turn(True), document)
        clip = editor.pick_up(document)
        assert within(clip.cells, document.selection).population == 3
    assert (document.cells, document.selection) == (cells, WEDGE)


def test_a_fill_stops_at_the_rim_of_a_region():
    assert flooded(Cells(), LIFE, (1, 1, 0), WEDGE) == WEDGE.mask


@pytest.mark.parametrize(
    ("mode", "expected"), [(PasteMode.XOR, (0, 1, 1, 1)), (PasteMode.AND, (1, 2, 0, 0))]
)
def test_a_trail_counts_as_dead_in_a_paste(mode, expected):
    clip = Clip(row_of(1, 1, 0, 1), Rect(0, 0, 4, 1))
    assert edits.put_down(row_of(1, 2, 1), clip, mode, parse_rule("LifeHistory")) == row_of(
        *expected
    )


def test_a_flashing_rule_keeps_the_parity_of_a_generation():
    document = Document("cells")
    document.load(Pattern(row_of(1, 1), parse_rule("B03/S23")))
    with pytest.raises(LifeError, match="flashes"):
        document.make_start(7)
    document.make_start(8)
    assert document.generation == 8
