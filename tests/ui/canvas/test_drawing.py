import threading
from contextlib import contextmanager

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from lifeapp.core.raster import Viewport
from lifeapp.document.document import Document
from lifeapp.document.frame import Picture
from lifeapp.document.speeds import nearest_speed
from lifeapp.render.palette import LIGHT
from tests.pictures import BLINKER, BLOCK, GLIDER, cells, points
from tests.ui.hand import RIGHT


@contextmanager
def busy(canvas):
    done = threading.Event()
    canvas.session.submit(lambda _: done.wait(10))
    yield
    done.set()


def test_clicks_draw_a_glider(hand, live):
    for cell in points(GLIDER, -1, -1):
        hand.drag(cell)
    assert live() == points(GLIDER, -1, -1)


def test_a_fast_stroke_retraced_is_whole_and_one_step_of_undo(canvas, hand, live):
    hand.drag((-9, 2), (9, 2), (-4, 2))
    assert live() == {(x, 2) for x in range(-9, 10)}
    assert canvas.session.frame.undo_name == "Draw"
    canvas.session.submit(Document.undo)
    assert live() == set()


def test_a_stroke_from_a_live_cell_only_erases(hand, load, live):
    load(cells("OO.O\nO..."))
    hand.drag((0, 0), (6, 0))
    assert live() == {(0, 1)}


def test_drawing_and_panning_show_while_the_document_is_busy(canvas, hand, load, live):
    load(cells(BLOCK))
    with busy(canvas):
        hand.drag((4, 4), (7, 4))
        hand.drag((5, 4))
        hand.drag((0, 0))
        hand.drag((-5, -5), (-2, -3), button=RIGHT)
        seen = [hand.colour_at(cell) for cell in [(4, 4), (1, 1), (5, 4), (0, 0)]]
        assert seen == [LIGHT.live, LIGHT.live, LIGHT.background, LIGHT.background]
    assert live() == {(1, 0), (0, 1), (1, 1), (4, 4), (6, 4), (7, 4)}


def test_play_waits_for_a_stroke_and_then_goes_on(canvas, hand, load, qtbot):
    session = canvas.session
    load(cells(BLINKER))
    session.set_speed(nearest_speed(60))
    session.play()
    hand.press((8, 8))
    hand.settle()
    held_at = session.frame.generation
    qtbot.wait(80)
    assert session.frame.generation == held_at
    hand.release((8, 8))
    qtbot.waitUntil(lambda: session.frame.generation > held_at + 1)


def test_drawing_a_googol_away(hand, load, live):
    far = 10**100
    load(cells("O", far, -far))
    hand.drag((far + 1, -far), (far + 2, -far))
    assert live() == points(BLINKER, far, -far)


def test_far_out_a_drag_pans_instead(canvas, hand, load, live):
    load(cells("O") | cells("O", 10**50, 0))
    before = canvas.point_of(0, 0)
    hand.drag(QPoint(100, 100), QPoint(300, 150))
    assert len(live()) == 2
    assert canvas.point_of(0, 0) - before == QPoint(200, 50)


@pytest.mark.parametrize(
    ("tool", "expected"),
    [
        ("line", "O...\n.O..\n..O.\n...O"),
        ("rectangle", "OOOO\nO..O\nO..O\nOOOO"),
        ("ellipse", "OOO.\nO..O\nO..O\n.OO."),
    ],
)
def test_figures_follow_the_pointer_and_never_erase(tab, canvas, hand, load, live, tool, expected):
    load(cells("O"))
    tab.tools.choose(tool)
    hand.drag((0, 0), (9, -6), (3, 3))
    assert live() == points(expected)
    assert canvas.session.frame.undo_name == tool.capitalize()


def test_many_values_under_the_grid_keep_their_colours(canvas, hand):
    class Ramp:
        def paint(self, painter, canvas):
            picture = Picture(Viewport(0, 0, 2, 1), np.array([[7, 200]], np.uint8))
            canvas.scene.fill(painter, picture, np.arange(256, dtype=np.uint32) | 0xFF000000)

    canvas.add_overlay(Ramp())
    assert [hand.colour_at((x, 0)) for x in range(3)] == ["#000007", "#0000c8", "#000000"]
