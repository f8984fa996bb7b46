import gzip
import random

import pytest

from lifeapp import formats
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LimitError
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Cancelled
from lifeapp.core.rect import Rect
from lifeapp.formats import builder, macrocell_tree, source
from lifeapp.rules import LIFE

LONG = {
    "rle": "x = 0, y = 0\n" + "2obo3b" * 200_000,
    "plaintext": ".O.OO\n" * 200_000,
    "life 1.05": "#Life 1.05\n" + ".*.**\n" * 20_000,
    "life 1.06": "#Life 1.06\n" + "1 2\n" * 100_000,
    "mcell": "#MCell 4\n" + "#L 2A.A$\n" * 20_000,
    "macrocell": "[M2]\n" + "*$\n" * 20_000,
}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("99999999999999o!", "200,000,000 cells"),
        ("199999999o!", "spread too widely"),
        ("9" * 19 + "bo!", "10\\^18"),
        ("x = 0, y = 0\n" + "9" * 800_000 + "o!", "10\\^18"),
        ("x = 0, y = 0\n" + ("9" * 18 + "b") * 37 + "o!", "10\\^18"),
        ("x = 0, y = 0\n" + ("9" * 18 + "$") * 37 + "o!", "10\\^18"),
        ("#CXRLE Gen=" + "9" * 10_001 + "\no!", "10,000 digits"),
        ("#C " + "a" * 5_000_000 + "\no!", "4 MB"),
        ("#C\n" * 100_001 + "o!", "100,000 lines"),
        ("[M2]\n" + "*\n" * 4_000_001, "4,000,000 nodes"),
        ("[M2]\n50000 0 0 0 0", "40,000"),
        ("xq4_" + "1" * 2_000_000, "1,000,000 characters"),
    ],
    ids=lambda text: text[:24],
)
def test_input_past_a_limit_is_refused(text, message):
    with pytest.raises(LimitError, match=message):
        formats.parse(text)


def test_a_gzip_is_unpacked_only_up_to_the_limit(monkeypatch):
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 2**22)
    with pytest.raises(LimitError, match="more than 4 MB"):
        formats.read_bytes(gzip.compress(b"o" * 2**20) * 5000)


def test_few_cells_cannot_make_a_vast_tree(monkeypatch):
    monkeypatch.setattr(builder, "MAX_FILE_NODES", 10_000)
    with pytest.raises(LimitError, match="spread too widely"):
        formats.parse("x = 0, y = 0\n" + "100000000000000bo" * 1000)


def test_few_nodes_cannot_make_a_vast_tree(monkeypatch):
    monkeypatch.setattr(macrocell_tree, "MAX_FILE_NODES", 10_000)
    chance, lines = (
        random.Random(1),
        ["[M2]", *("$" * (n % 8) + "*" * (n // 8 + 1) for n in range(64))],
    )
    for level in range(4, 40):
        below = range(len(lines) - 64, len(lines))
        lines += [f"{level} {' '.join(map(str, chance.sample(below, 4)))}" for _ in range(64)]
    with pytest.raises(LimitError, match="10,000 nodes"):
        formats.parse("\n".join(lines))


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        *(
            (name, Bitmap.filled(Rect(0, 0, 10**8, 10**7)))
            for name in ("a.cells", "a.rle", "a.lif")
        ),
        ("a.cells", Bitmap.of([(0, 0), (10**8, 10**7)])),
        ("a.rle", Bitmap.of([(0, 0), (10**18, 0)])),
        ("a.lif", Bitmap.of([(10**18, 0)])),
    ],
)
def test_a_pattern_too_large_for_a_format_is_refused(tmp_path, name, layout):
    with pytest.raises(LimitError, match=rf"{name}: .*\((\.mc|\.rle)\)"):
        formats.write(Pattern(Cells.flat(layout), LIFE), tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kind", LONG)
def test_reading_reports_progress_and_can_be_cancelled(kind):
    def cancel_midway(fraction):
        if 0.2 < fraction < 0.9:
            raise Cancelled

    fractions = []
    formats.parse(LONG[kind], fractions.append)
    assert fractions == sorted(fractions) and 0 <= fractions[0] < fractions[-1] <= 1
    with pytest.raises(Cancelled):
        formats.parse(LONG[kind], cancel_midway)
