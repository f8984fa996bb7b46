from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QMenu

from lifeapp import library
from lifeapp.ui.common.opening import open_entry, show_reading
from lifeapp.ui.features.annotations.overlay import PatternLabels

LABELLED = [entry.id for entry in library.entries() if entry.labels]


@pytest.fixture
def labels(user):
    return user.tab.findChild(PatternLabels)


def open_(user, id):
    open_entry(user.context, library.find(id))
    user.wait(lambda: user.frame.details.library_id == id)
    user.pattern()


def shown(labels):
    return {each.label.text: each for each in labels.placed()}


def click(user, labels, text, part="plate"):
    user.click(user.canvas, getattr(shown(labels)[text], part).center().toPoint())


def go_to(user, generation):
    user.session.go_to(generation)
    user.wait(lambda: user.frame.generation == generation)


def reads(user, labels, *bits):
    user.wait(lambda: tuple(labels.values.values()) == bits)


def test_an_entry_named_on_the_command_line_has_its_labels(user, labels):
    show_reading(user.context, *library.resolve("and-gate"))
    user.wait(lambda: labels.values == {"A": True, "B": True, "A AND B": True})
    assert shown(labels).keys() == {"A", "B", "A AND B", "NOT B"}


def test_labels_last_as_long_as_their_pattern(user, labels):
    open_(user, "not-gate")
    for key in ("Space", "Ctrl+R"):
        user.press(key)
        user.pattern()
        assert shown(labels).keys() == {"A", "NOT A"}
    user.load("3o!")
    assert (shown(labels), labels.values) == ({}, {})


@pytest.mark.parametrize(("tool", "part"), [("F2", "target"), ("F4", "plate"), ("F5", "plate")])
def test_a_click_in_any_tool_toggles_an_input_undoably(user, labels, tool, part):
    open_(user, "and-gate")
    go_to(user, 47)
    before = user.pattern()
    user.press(tool)
    click(user, labels, "B", part)
    reads(user, labels, 1, 0, 1)
    assert (user.frame.generation, user.frame.undo_name) == (47, "Toggle B")
    go_to(user, 500)
    reads(user, labels, 1, 0, 0)
    user.press("Ctrl+Z")
    reads(user, labels, 1, 1, 1)
    go_to(user, 47)
    assert user.pattern() == before


def test_an_output_that_is_given_an_inputs_name_keeps_its_own_value(user, labels):
    open_(user, "not-gate")
    reads(user, labels, 0, 1)
    click(user, labels, "NOT A")
    user.type("A")
    user.press("Return")
    user.wait(lambda: labels.values == {"A": False, "A 2": True})


def test_the_output_follows_a_click_during_play(user, labels):
    open_(user, "not-gate")
    user.press("+", "+", "Return")
    for bits in ((1, 0), (0, 1)):
        click(user, labels, "A")
        reads(user, labels, *bits)
    assert user.session.playing


def test_the_menu_toggles_an_input_too(user, labels):
    open_(user, "or-gate")
    reads(user, labels, 1, 0, 1)
    (menu,) = (each for each in user.window.findChildren(QMenu) if each.title() == "Toggle Input")
    menu.popup(user.window.pos())
    rows = {row.text(): row for row in menu.actions()}
    assert {text: row.isChecked() for text, row in rows.items()} == {"A": True, "B": False}
    user.click(menu, menu.actionGeometry(rows["B"]).center())
    reads(user, labels, 1, 1, 1)


def test_a_toggle_keeps_what_was_just_drawn(user, labels):
    open_(user, "not-gate")
    go_to(user, 47)
    block = library.find("block").pattern().cells.moved(500, 500)
    user.on_document(lambda document: document.edit("Draw", document.cells | block))
    click(user, labels, "A")
    reads(user, labels, 1, 1)
    assert user.pattern().cells.cropped(block.bounds) == block


def test_hidden_labels_leave_the_click_to_the_tool(user, labels):
    open_(user, "not-gate")
    point, before = shown(labels)["A"].plate.center().toPoint(), user.pattern()
    with_labels = user.canvas.grab().toImage()
    user.choose("show-pattern-labels")
    assert user.canvas.grab().toImage() != with_labels
    user.click(user.canvas, point)
    assert len(set(user.pattern()) ^ set(before)) == 1


def test_a_label_flies_with_its_salvo_until_it_lands(user, labels):
    open_(user, "block-pull")
    start = shown(labels)["Pull"].target.center()
    go_to(user, 8)
    canvas = user.canvas
    moved = (shown(labels)["Pull"].target.center() - start).toPoint()
    assert moved == canvas.point_of(2, 2) - canvas.point_of(0, 0)
    go_to(user, 100)
    assert shown(labels).keys() == {"Start"}


def test_every_entry_opens_with_its_labels_clear_of_each_other(user, labels):
    view = QRectF(user.canvas.rect())
    for id in LABELLED:
        open_(user, id)
        placed = labels.placed()
        assert {each.label for each in placed} >= {
            label for label in labels.labels if not label.flight
        }, id
        assert all(view.contains(each.plate) for each in placed)
        assert not any(a.plate.intersects(b.plate) for a, b in combinations(placed, 2))


def test_inputs_and_outputs_keep_their_room_from_far_away(user, labels):
    open_(user, "adder")
    user.press(*"[" * 12)
    user.wait(lambda: user.canvas.navigator.shown == user.canvas.camera)
    assert shown(labels).keys() >= {"A", "B", "Carry in", "Sum", "Carry out"}
