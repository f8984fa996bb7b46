import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF
from PySide6.QtWidgets import QApplication

from lifeapp.core.rect import Rect
from lifeapp.formats import parse
from lifeapp.ui.canvas.caption import Slot
from lifeapp.ui.features.view.explanation import Explanation
from lifeapp.ui.features.view.neighbour_counts import neighbour_counts
from tests.export.looking import where
from tests.ui.features.test_export import exported
from tests.ui.hand import Hand


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T9,9", "B2/S34H", "B4/S345L", "345/2/4"])
def test_counts_are_those_of_the_rule_across_edges_too(rule):
    pattern = parse(f"x = 9, y = 9, rule = {rule}\n2o6bo$bo$obo5bo6$3o5bo!").pattern
    cells, rule, bounds = pattern.cells, pattern.rule, pattern.bounds
    counts = neighbour_counts(cells, rule, Rect(bounds.x - 1, bounds.y - 1, 4, 4), 0)
    assert len(counts) == (9 if rule.edges else 16)
    for cell, count in counts.items():
        assert count == [cells.state_at(*each) for each in rule.neighbours(cell)].count(1)


def test_counts_are_written_in_the_cells_where_they_can_be_read(user, qtbot):
    def inked():
        image, middle = user.canvas.grab().toImage(), user.canvas.point_of(1, 0)
        return (
            len({image.pixel(middle + QPoint(x, y)) for x in (-2, 0, 2) for y in range(-4, 4)}) > 1
        )

    user.load("3o!")
    assert not inked()
    user.press("Shift+N")
    user.wait(inked)
    user.press("Shift+N")
    assert not inked() and user.context.actions["explain"].isChecked()
    user.press("Shift+N", "[", "[")
    user.wait(lambda: user.canvas.captions.get(Slot.TOP) == "Zoom in to see the counts.")


def test_the_reason_stands_beside_the_cell_and_in_sight(user, qtbot):
    canvas, hand = user.canvas, Hand(user.canvas, qtbot)
    (explanation,) = (each for _, each in canvas.overlays if isinstance(each, Explanation))
    user.load("3o!")
    user.press("E")
    user.wait(lambda: user.frame.next_step is not None)
    for point, words in (canvas.point_of(1, 1), "is born"), (canvas.rect().topRight(), "stays"):
        hand.move(point)
        canvas.grab()
        text, place = explanation.said
        assert words in text and QRectF(canvas.rect()).contains(place)
        assert not place.contains(QPointF(point))
        assert place.adjusted(-90, -90, 90, 90).contains(QPointF(point))


def test_an_explained_birth_stays_while_the_mouse_exports_it(user, qtbot, tmp_path):
    canvas, colours = user.canvas, user.context.theme.palette
    (explanation,) = (each for _, each in canvas.overlays if isinstance(each, Explanation))
    user.context.settings.set("export/folder", str(tmp_path))
    user.load("3o!")
    user.choose("explain")
    user.wait(lambda: user.frame.next_step is not None)
    Hand(canvas, qtbot).move(canvas.point_of(1, 1))
    qtbot.wait(700)
    QApplication.sendEvent(canvas, QEvent(QEvent.Type.Leave))
    canvas.grab()
    assert canvas.pointer is None and "is born" in explanation.said[0]
    user.choose("export-png")
    user.click(user.dialog().accept_button)
    (picture,) = exported(user, tmp_path / "pattern.png")
    crosses, outlines = (np.argwhere(where(picture, c)) for c in (colours.warning, colours.accent))
    assert crosses.mean(axis=0) == pytest.approx((540, 960), abs=2)
    assert np.ptp(outlines[:, 1]) > 3 * np.ptp(crosses[:, 1])  # The sentence's plate.
