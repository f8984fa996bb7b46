"""Claims about the very cells of a later generation."""

from math import comb

import lifeapp
from lifeapp import library
from tests.golly import at_origin
from tests.library.claims.running import after, universes


def check_becomes(entry, claim):
    result = after(entry, claim["generation"]).cells
    if "pattern" in claim:
        goal = library.find(claim["pattern"]).pattern()
    else:
        goal = lifeapp.parse(f"x = 0, y = 0\n{claim['cells']}")
    assert at_origin(result) == at_origin(goal.cells)
    if "at" in claim:
        assert list(result.bounds[:2]) == claim["at"]


def check_copies(entry, claim):
    copies = {(x + dx, y + dy) for x, y in entry.pattern() for dx, dy in claim["offsets"]}
    assert set(after(entry, claim["generation"])) == copies


def check_symmetric_at(entry, generation):
    result = after(entry, generation)
    turned = result.rule.grid.turn(result.cells, True)
    assert result.cells and at_origin(turned) == at_origin(result.cells)


def check_hexagons_at(entry, generations):
    for radius in generations:
        result = after(entry, radius)
        assert all((x, -radius) in result for x in range(-radius, 1))


def check_middle_column(entry, column):
    result = after(entry, len(column) - 1)
    assert "".join(str(int((0, y) in result)) for y in range(len(column))) == column


def check_pascal_rows(entry, rows):
    odd = {(2 * k - y, y) for y in range(rows) for k in range(y + 1) if comb(y, k) % 2}
    assert set(after(entry, rows - 1)) == odd


def check_live_background(entry, claim):
    result = after(entry, claim["generation"])
    assert list(result.rule.live_background(result.generation, result.bounds)) == claim["rows"]


def check_home_at(entry, generation):
    start, *later = (each.pattern.cells for each in universes(entry, range(generation + 1)))
    assert later.index(start) + 1 == generation
