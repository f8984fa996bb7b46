from types import SimpleNamespace

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from lifeapp.rules import parse_rule
from lifeapp.rules.worlds import WORLDS
from lifeapp.ui.features.rules.scroller import FittedScroller


@pytest.mark.parametrize("typed", ["B36/S23", "23/36", "HighLife", "high"])
def test_a_typed_rule_applies_during_play_and_keeps_the_cells(user, typed):
    user.load("2o$2o!")
    user.press("Return", "R")
    user.type(typed)
    user.press("Return")
    pattern = user.pattern()
    assert (str(pattern.rule), pattern.population) == ("B36/S23", 4)
    assert "HighLife" in user.find("Rule").text()
    assert user.session.playing and not user.shows("Rule picker")
    user.press("Return")
    assert not user.session.playing


def test_a_mistake_is_explained_in_place(user):
    user.click("Rule")
    user.type("B39/S23")
    user.press("Return")
    assert "digit 9" in user.find("rule-message").text()
    user.press("Esc")
    assert str(user.pattern().rule) == "B3/S23"


def test_boxes_change_the_rule_at_once_and_birth_on_one_is_pointed_out(user):
    user.press("R")
    user.click("Born with 1")
    user.click("Survives with 2")
    assert str(user.pattern().rule) == "B13/S3"
    assert "grows without end" in user.find("rule-message").text()


@pytest.mark.parametrize("typed", ["Bosco", "Faders"])
def test_the_chosen_name_stays_in_sight_as_the_picker_changes_height(user, typed):
    user.press("R")
    user.click("Tell arrangements apart")
    user.find("Rule name or notation").setFocus()
    user.press("Ctrl+A")
    user.type(typed)
    user.pattern()
    names = user.find("Named rules")
    assert names.currentItem().text().startswith(typed)
    assert names.viewport().rect().contains(names.visualItemRect(names.currentItem()).bottomLeft())


def test_a_rule_is_picked_by_name(user):
    user.press("R")
    names = user.find("Named rules")
    (item,) = (names.item(row) for row in range(names.count()) if names.item(row).text() == "Seeds")
    user.click(names.viewport(), names.visualItemRect(item).center())
    assert str(user.pattern().rule) == "B2/S" and user.shows("Rule picker")


@pytest.mark.parametrize("rule", ["B36/S23", "B3/S23:T20,20", "B2/S34H", "W30", "3D5..7/6"])
def test_one_click_leads_back_to_life(user, rule):
    assert not user.shows("home")
    user.press("R")
    user.type(rule)
    user.press("Return")
    user.pattern()
    user.click("home")
    assert str(user.pattern().rule) == "B3/S23" and not user.shows("home")
    user.press("Ctrl+Z")
    assert user.pattern().rule == parse_rule(rule)


def test_the_picker_keeps_its_place_and_leads_back_to_life(user):
    places = set()
    for world in "Hexagons", "1D", "3D":
        user.press("R")
        user.click(world)
        user.pattern()
        places.add(user.find("Rule picker").pos().toTuple())
        user.press("Esc")
    assert len(places) == 1
    user.press("R")
    user.click("Back to Life")
    assert str(user.pattern().rule) == "B3/S23" and user.shows("Rule picker")


@pytest.mark.parametrize("clicking", [QTest.mouseClick, QTest.mouseDClick], ids=["once", "twice"])
def test_the_click_that_closes_the_picker_draws_nothing(user, clicking):
    user.press("R")
    corner = user.canvas.mapTo(user.window, user.canvas.rect().bottomRight() * 0.9)
    clicking(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=corner)
    assert not user.shows("Rule picker") and not user.pattern()
    user.click(user.canvas)
    assert user.pattern().population == 1


def pick(user, name, text):
    box = user.find(name)
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def click(user, _, option):
    user.click(option)


def enter(user, name, number):
    box = user.find(name)
    box.setFocus()
    box.selectAll()
    user.type(str(number))
    user.press("Tab")


@pytest.mark.parametrize(
    ("world", "button", "rule"),
    [
        ("Squares", "Born with 0", "B03/S23"),
        ("Hexagons", "Survives with 6", "B2/S346H"),
        ("Triangles", "Survives with 3", "B456/S4L"),
        ("1D", "Live below 110", "W94"),
        ("3D", "Born with 26", "3D4,5/5,26"),
    ],
)
def test_each_world_is_reached_and_changed_by_clicks_alone(user, world, button, rule):
    user.press("R")
    user.click(world)
    user.click(button)
    assert user.pattern().rule == parse_rule(rule)


def test_the_boxes_follow_the_neighbourhood_and_states_make_a_generations_rule(user):
    user.press("R")
    user.click("Survives with 8")
    pick(user, "Neighbours", "4  ·  von Neumann")
    assert user.shows("Born with 4") and not user.shows("Born with 5")
    enter(user, "States", 5)
    assert str(user.pattern().rule) == "23/3/5V"
    user.click("Born with 0")
    assert "Generations rule cannot" in user.find("rule-message").text()


def test_the_grid_form_spells_shifts_twists_and_tubes(user):
    user.press("R")
    for change, name, value, grid in [
        (click, "Grid", "Torus", "T100,100"),
        (enter, "Height", 0, "T100,0"),
        (enter, "Height", 20, "T100,20"),
        (enter, "Shift", -3, "T100-3,20"),
        (pick, "Shifted edges", "Left and right", "T100,20-3"),
        (enter, "Shift", 0, "T100,20"),
        (click, "Grid", "Klein bottle", "K100,20*"),
        (pick, "Twisted edges", "Top and bottom", "K100*,20"),
        (click, "Grid", "Sphere", "S100"),
    ]:
        change(user, name, value)
        assert str(user.pattern().rule) == f"B3/S23:{grid}"


def test_trying_sizes_loses_only_what_the_last_one_cuts_and_that_can_be_undone(user):
    user.load("x = 10, y = 1, rule = B3/S23:P10,10\n10o!")
    user.press("R")
    enter(user, "Width", 2)
    assert user.pattern().population == 2
    enter(user, "Width", 6)
    assert user.pattern().population == 6
    user.press("Esc")
    assert [text for text in user.notices.texts if "Cut" in text] == [
        "Cut off 4 cells outside the grid."
    ]
    user.click(user.find("Cut off 4 cells outside the grid.").findChild(QPushButton))
    assert (user.pattern().population, str(user.pattern().rule)) == (10, "B3/S23:P10,10")


def test_a_look_at_other_worlds_and_back_changes_nothing(user):
    user.load("x = 3, y = 1, rule = 345/2/4\nABC!")
    before = user.pattern()
    user.press("R")
    for world in "3D", "1D", "Squares":
        user.click(world)
    assert user.pattern() == before and not user.frame.modified


def test_the_picker_opens_an_example_of_the_rule_in_one_click(user):
    user.press("R")
    user.type("high")
    user.click("Open an example")
    pattern = user.pattern()
    assert (str(pattern.rule), pattern.population) == ("B36/S23", 12)
    assert not user.shows("Rule picker")


def test_a_name_keeps_the_cells_and_then_offers_its_example(user):
    user.load("2o$2o!")
    user.press("R")
    user.type("high")
    user.press("Return")
    assert user.pattern().population == 4
    user.click(user.find(user.notice()).findChild(QPushButton))
    assert user.pattern().population == 12


def test_the_offer_of_an_example_goes_with_its_rule(user):
    user.press("R")
    user.type("high")
    user.press("Return")
    assert "HighLife" in user.notice()
    user.press("Ctrl+Z")
    user.pattern()
    assert not user.notices.texts


@pytest.mark.parametrize("world", ["Squares", "Triangles", "1D"])
def test_the_picker_leaves_the_cells_of_a_small_canvas_in_sight(user, world):
    user.window.resize(1024, 700)
    user.press("R")
    user.click(world)
    user.pattern()
    canvas = user.canvas
    edge = user.find("Rule picker").geometry().right()
    user.wait(lambda: canvas.mapToGlobal(canvas.point_of(0, 0)).x() > edge)


def test_an_example_is_offered_for_another_rule_but_not_for_another_grid(user):
    for typed, offers in (("B3/S23:T80,60", 0), ("B36/S23:T80,60", 1)):
        user.press("R")
        user.type(typed)
        user.press("Return")
        user.pattern()
        assert sum("An example" in text for text in user.notices.texts) == offers


def test_bounds_go_along_to_another_world_or_are_said_not_to(user):
    user.load("x = 1, y = 1, rule = B3/S23:K40*,30\no!")
    edges = user.frame.rule.edges
    user.press("R")
    user.click("Hexagons")
    assert user.pattern().rule.edges == edges
    user.click("Triangles")
    assert user.pattern().rule.edges is None
    assert "bounds did not carry over" in user.find("rule-message").text()
    user.click("Squares")
    assert str(user.pattern().rule) == "B3/S23:K40*,30"


def test_the_arrows_visit_every_name_and_no_heading(user):
    user.press("R")
    names, visited = user.find("Named rules"), ["Life"]
    listed = [named.name for named in WORLDS[0].named_rules]
    for _ in listed[1:]:
        user.press("Down")
        visited.append(names.currentItem().text())
    assert sorted(visited) == sorted(listed) and names.count() > len(listed)
    assert visited.index("Fredkin2") < visited.index("Just Friends") < visited.index("WireWorld")
    names.scrollToTop()
    user.click(names.viewport(), names.visualItemRect(names.item(0)).center())
    assert user.pattern().rule == parse_rule("Life")


@pytest.mark.parametrize(("height", "scrolls"), [(720, False), (540, True)])
def test_the_tallest_picker_fits_the_screen(user, monkeypatch, height, scrolls):
    screen = SimpleNamespace(availableSize=lambda: QSize(1280, height))
    monkeypatch.setattr(FittedScroller, "screen", lambda _: screen)
    user.press("R")
    user.type("B2-a/S12:T40,40")
    picker = user.find("Rule picker")
    user.wait(lambda: user.shows("Shift") and picker.height() > 480)
    bar = picker.findChild(FittedScroller).verticalScrollBar()
    user.wait(lambda: bar.isVisible() == scrolls)
    assert picker.height() <= height


def test_the_button_drops_words_rather_than_cut_a_name(user):
    user.load("x = 1, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM:T200,200\no!")
    assert user.find("Rule").text().strip() in ("Bosco's Rule", "Bosco's Rule, bounded")
