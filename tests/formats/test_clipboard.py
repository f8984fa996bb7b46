import pytest

from lifeapp import formats
from lifeapp.core import progress
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Cancelled, cancellable
from lifeapp.core.rect import Rect
from lifeapp.formats import runs
from lifeapp.rules import LIFE, parse_rule
from tests.cancelling import cancel_after

SQUARE = Pattern(Cells.flat(Bitmap.filled(Rect(0, 0, 5001, 5001))), LIFE)


@pytest.mark.parametrize(
    ("pattern", "start"),
    [
        (Pattern(Cells.flat(Bitmap.of([(0, 0)])), LIFE), "x = 1, y = 1"),
        (SQUARE, "[M2]"),
        (Pattern(Cells.flat(Bitmap.of([(0, 0), (10**30, 0)])), LIFE), "[M2]"),
        (Pattern(SQUARE.cells, parse_rule("3D4,5/5")), "3D version=1"),
    ],
)
def test_the_clipboard_gets_a_format_that_suits_the_pattern(pattern, start):
    text = formats.clipboard_text(pattern)
    assert text.startswith(start)
    assert formats.parse(text).pattern == pattern


def test_progress_can_cancel_before_the_tiles_are_all_listed(monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_REPEATS", -1)
    listing = runs.to_tile_arrays
    monkeypatch.setattr(runs, "to_tile_arrays", lambda bits: (listing(bits), pytest.fail()))
    with pytest.raises(Cancelled):
        formats.to_text(SQUARE, cancel_after(2))


@pytest.mark.parametrize("write", [formats.to_text, formats.clipboard_text])
def test_the_threads_check_cancels_too(write):
    with pytest.raises(Cancelled), cancellable(cancel_after(3)):
        write(SQUARE, lambda _: None)


def test_clipping_can_be_cancelled():
    cells = SQUARE.cells.moved(1, 1)
    with pytest.raises(Cancelled), cancellable(cancel_after(0)):
        formats.clipping(cells, LIFE)
