import gc
import tracemalloc
from pathlib import Path

import pytest

from lifeapp import formats
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.errors import LifeError, LimitError
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.document.checkpoints import Checkpoints
from lifeapp.document.document import Document
from lifeapp.document.populations import PopulationLog
from lifeapp.document.soups import random_cells
from lifeapp.document.timeline import Era
from lifeapp.rules import LIFE, parse_rule
from tests.pictures import BLOCK, DIEHARD, GLIDER, R_PENTOMINO, cells


def opened(picture, **details):
    document = Document()
    document.load(Pattern(cells(picture), LIFE, **details))
    return document


def test_time_runs_both_ways_and_stops_at_the_start():
    document = opened(GLIDER, generation=100)
    for generation in (140, 104, 120, 3):
        document.go_to(generation)
        travelled = max(generation - 100, 0) // 4
        assert document.cells == cells(GLIDER, travelled, travelled)
    assert (document.generation, document.timeline.end) == (100, 140)


def test_scrubbing_across_an_edit_and_a_rule_change_shows_what_was_there():
    document = opened(GLIDER)
    document.go_to(8)
    document.edit("Draw", document.cells | cells(BLOCK, -20, 0))
    document.go_to(16)
    document.set_rule(parse_rule("B3/S"))
    document.go_to(4)
    assert (document.cells, document.rule) == (cells(GLIDER, 1, 1), LIFE)
    document.go_to(12)
    assert document.cells == cells(GLIDER, 3, 3) | cells(BLOCK, -20, 0)
    document.go_to(16)
    assert str(document.rule) == "B3/S"


def test_editing_the_past_starts_a_new_future_and_undo_brings_back_the_old():
    document = opened(GLIDER)
    document.go_to(20)
    document.edit("Draw", document.cells | cells(BLOCK, -20, 0))
    document.go_to(4)
    document.edit("Paste", cells(BLOCK))
    document.go_to(24)
    assert (document.cells, document.undo_name) == (cells(BLOCK), "Paste")
    document.undo()
    assert document.generation == 4
    document.go_to(24)
    assert document.cells == cells(GLIDER, 6, 6) | cells(BLOCK, -20, 0)
    document.redo()
    assert (document.generation, document.cells) == (24, cells(BLOCK))


def test_after_reset_play_repeats_no_edit_but_undo_has_them():
    document = opened(GLIDER)
    document.go_to(8)
    document.edit("Draw", cells(BLOCK))
    document.reset()
    document.go_to(12)
    assert document.cells == cells(GLIDER, 3, 3)
    document.undo()
    assert (document.generation, document.cells) == (8, cells(BLOCK))


def test_drawing_after_everything_died_is_a_new_start():
    document = opened(DIEHARD)
    document.go_to(130)
    document.edit("Draw", cells(GLIDER))
    document.go_to(9)
    document.reset()
    assert (document.generation, document.cells) == (0, cells(GLIDER))


def test_it_is_modified_whenever_the_design_is_not_in_the_file():
    document, path = opened(DIEHARD), Path("diehard.rle")
    document.go_to(200)
    assert not document.modified
    document.mark_saved(document.pattern, path, "empty")
    document.reset()
    assert document.modified
    document.mark_saved(document.design, path, "whole")
    document.edit("Draw", cells(R_PENTOMINO))
    assert document.modified
    document.undo()
    assert (document.details.path, document.modified) == (path, False)


def test_opening_is_not_a_step_of_undo():
    document = opened(GLIDER)
    document.edit("Draw", cells(BLOCK))
    document.load(Pattern(cells(DIEHARD), LIFE))
    assert (document.undo_name, document.edited) == (None, False)


def test_a_bookmark_is_a_change_of_its_own():
    document = opened(GLIDER)
    document.bookmark(8, "here")
    assert document.modified
    document.edit("Draw", cells(BLOCK))
    document.bookmark(0, "there")
    document.undo()
    assert (document.cells, document.timeline.bookmarks) == (cells(BLOCK), ((8, "here"),))


def test_bookmarks_go_through_a_file():
    document = opened(GLIDER, description="It flies.")
    for generation in (4, 10**5000):
        document.bookmark(generation, "a: b")
    again = Document()
    again.load(formats.parse(formats.to_text(document.design)).pattern)
    assert again.timeline.bookmarks == ((4, "a: b"), (10**5000, "a: b"))
    assert again.details.description == "It flies."


def test_the_present_can_become_the_start():
    document = opened(GLIDER)
    document.bookmark(12, "later")
    document.go_to(8)
    document.make_start()
    document.go_to(4)
    assert (document.cells, document.timeline.bookmarks) == (cells(GLIDER, 3, 3), ((4, "later"),))
    document.undo()
    assert (document.generation, document.design.cells) == (8, cells(GLIDER))


def test_an_odd_generation_cannot_start_a_rule_that_flashes():
    document = opened(GLIDER)
    document.set_rule(parse_rule("B03/S23"))
    document.go_to(1)
    with pytest.raises(LifeError, match="even generation"):
        document.make_start()


@pytest.mark.parametrize("generations", [0, 1], ids=["moves", "edits during play"])
def test_undo_keeps_to_its_budget(generations):
    soup = Cells.flat(random_cells(Rect(0, 0, 512, 512), 0.5, 1))
    document = Document("tiles")
    document.load(Pattern(soup, LIFE))
    document.go_to(1)  # Loading kernels is not to be measured.
    document.history.budget, document.checkpoints.budget = 500_000, 0
    tracemalloc.start()
    for _ in range(100):
        document.go_to(document.generation + generations)
        before = document.cells
        document.edit("Nudge", before.moved(1, 0))
    gc.collect()
    python_objects = tracemalloc.take_snapshot().filter_traces([tracemalloc.DomainFilter(True, 0)])
    tracemalloc.stop()
    # Each version takes over 40,000 bytes.
    assert sum(trace.size for trace in python_objects.traces) < 1_000_000
    document.undo()
    assert document.cells == before
    document.reset()
    assert document.cells == soup


def test_a_stroke_costs_undo_only_what_it_changes():
    document = Document("cells")
    document.edit(
        "Fill", Cells.flat(Bitmap.of((64 * x, 64 * y + x) for x in range(40) for y in range(40)))
    )
    document.edit("Draw", document.cells | cells(BLOCK, 5, 5))
    assert document.history.undo[-1].size < 5000


def test_the_nearest_checkpoint_outlasts_any_budget():
    era, checkpoints = Era(0, cells(BLOCK), LIFE, "Open"), Checkpoints(budget=0)
    for generation in range(10, 1001, 10):
        checkpoints.add(era, generation, cells(BLOCK))
    assert [checkpoints.latest(era, goal).generation for goal in (999, 989)] == [990, 0]


def test_a_refused_load_leaves_the_document_as_it_was():
    document = Document("cells", memory_budget=10_000)
    document.edit("Draw", cells(GLIDER))
    with pytest.raises(LimitError):
        document.load(Pattern(Cells.flat(Bitmap.of((x, 0) for x in range(500))), LIFE))
    assert (document.cells, document.undo_name) == (cells(GLIDER), "Draw")


def test_the_timeline_has_the_population_of_each_generation_played():
    document = opened(DIEHARD)
    for generation in range(131):
        document.go_to(generation)
    populations = document.timeline.populations()
    assert [generation for generation, _ in populations] == list(range(131))
    assert (populations[0], populations[-2:]) == ((0, 7), [(129, 2), (130, 0)])


def test_a_long_log_stays_small_and_keeps_its_peaks():
    log = PopulationLog()
    for age in range(0, 10**7, 50):
        log.record(age, 999 if age == 5_000_050 else age % 7)
    assert len(log.samples()) < 25_000
    assert (5_000_050, 999) in log.samples()


def test_checkpoints_thin_out_with_distance_within_their_budget():
    era, checkpoints = Era(0, cells(BLOCK), LIFE, "Open"), Checkpoints(budget=50_000)
    for generation in range(1, 2000):
        checkpoints.add(era, generation, cells(BLOCK))
    assert checkpoints.size <= 50_000
    for goal in range(1999):
        assert goal - checkpoints.latest(era, goal).generation <= (2000 - goal) / 2
