import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from lifeapp.core.rect import Rect
from lifeapp.render.palette import LIGHT
from lifeapp.ui.canvas.widget import Canvas
from lifeapp.ui.features.view.offscreen_markers import OffscreenMarkers
from tests.pictures import BLOCK, GLIDER, cells
from tests.ui.hand import RIGHT


def in_view(canvas):
    bounds = canvas.session.frame.bounds
    return canvas.visible_cells().intersection(bounds) == bounds


@pytest.mark.parametrize("notches", [2, -3, 0.25])
def test_the_wheel_zooms_at_the_pointer(canvas, hand, notches):
    point, zoom = canvas.point_of(-9, 6), canvas.camera.zoom
    hand.wheel(point, notches)
    assert (canvas.camera.zoom - zoom) * notches > 0
    assert (canvas.point_of(-9, 6) - point).manhattanLength() <= 2


def test_two_fingers_pan_both_ways(canvas, hand):
    before, zoom, slide = canvas.point_of(0, 0), canvas.camera.zoom, QPoint(14, -30)
    held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    point, phase = QPointF(100, 100), Qt.ScrollPhase.ScrollUpdate
    QApplication.sendEvent(canvas, QWheelEvent(point, point, slide, slide * 2, *held, phase, False))
    assert (canvas.point_of(0, 0) - before, canvas.camera.zoom) == (slide, zoom)


def test_a_pinch_zooms_at_the_pointer(canvas, hand):
    point, zoom = QPointF(canvas.point_of(5, 5)), canvas.camera.zoom
    kind, pad = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(
        canvas, QNativeGestureEvent(kind, pad, 2, point, point, point, 1, QPointF())
    )
    assert canvas.camera.zoom == pytest.approx(zoom + 1)
    assert (canvas.point_of(5, 5) - point.toPoint()).manhattanLength() <= 2


def test_out_to_ten_to_the_thousand_and_back_to_the_same_cell(canvas, hand, load):
    load(cells(GLIDER))
    point = canvas.point_of(7, -4)
    hand.move(point)
    hand.wheel(point, -95)
    hand.settle()
    assert canvas.visible_cells().width > 10**1000
    around = [point + QPoint(dx, dy) for dx in (-1, 0) for dy in (-1, 0)]
    assert {hand.colour_at(near) for near in around} != {LIGHT.background}
    hand.wheel(point, 95)
    hand.settle()
    assert canvas.pointer.cell == (7, -4)


def test_zooming_in_near_distant_cells_arrives_at_them(canvas, hand, load):
    far = 10**300
    load(cells(BLOCK) | cells(BLOCK, far, far))
    roughly = canvas.point_of(far, far) + QPoint(4, -3)
    while canvas.camera.zoom < 3:
        hand.wheel(roughly, 20)
        hand.settle()
    assert canvas.visible_cells().holds(far, far)


def test_a_pattern_loaded_before_the_layout_is_fitted_after_it(canvas, load, qtbot):
    load(cells("O", 1000, 1000) | cells("O", 1150, 1020))
    late = Canvas(canvas.session)
    qtbot.addWidget(late)
    late.resize(900, 300)
    late.show()
    assert in_view(late)
    assert late.visible_cells().width < 200


def test_fit_includes_the_steps_that_were_asked_for_before_it(canvas, hand, load):
    load(cells(GLIDER))
    canvas.session.step(120)
    canvas.fit()
    hand.settle()
    assert canvas.session.frame.generation == 120
    assert in_view(canvas)


def test_keep_fitting_moves_seldom_and_yields_to_the_user(canvas, hand, load):
    load(cells(GLIDER))
    canvas.toggle_keep_fitting()
    cameras = set()
    for _ in range(30):
        canvas.session.step(4)
        hand.settle()
        assert in_view(canvas)
        cameras.add(canvas.camera)
    assert 2 <= len(cameras) <= 4
    hand.drag(QPoint(50, 50), QPoint(60, 60), button=RIGHT)
    assert not canvas.navigator.keep_fitting


def test_a_mark_at_the_edge_points_to_cells_out_of_view(canvas, hand, load):
    canvas.add_overlay(OffscreenMarkers())
    load(cells(BLOCK))
    left_edge = QPoint(13, canvas.height() // 2)
    assert hand.colour_at(left_edge) != LIGHT.warning
    canvas.pan(1000, 0)
    hand.settle()
    assert hand.colour_at(left_edge) == LIGHT.warning
    canvas.go_to_origin()
    assert in_view(canvas)


def test_overlays_paint_in_cells(canvas, hand):
    class Mark:
        def paint(self, painter, canvas):
            canvas.scene.outline(painter, Rect(2, 2, 10**100, 1), "#ff0000", fill=1)

    canvas.add_overlay(Mark())
    assert [hand.colour_at((x, 2)) for x in (1, 9)] == [LIGHT.background, "#ff0000"]
