import pytest
from PySide6.QtWidgets import QApplication, QLabel

import lifeapp
from tests.pictures import GLIDER, points
from tests.ui.hand import SHIFT

#: A glider, and a cell that is inside the bounds of LOOP but outside the loop.
SCENE, BYSTANDER = "#CXRLE Pos=0,0\nx = 7, y = 7\nbo$2bo$3o4$6bo!", {(6, 6)}
LOOP = (-1, -1), (8, -1), (-1, 8)


def fill_in(user, key, *numbers):
    user.press(key) if "+" in key else user.choose(key)
    user.dialog()
    for index, number in enumerate(numbers):
        user.press("Tab") if index else None
        user.type(number)
    user.press("Return")


def shows_selection(user, text):
    user.wait(lambda: user.find("Selection").value == text)


def caption(canvas):
    canvas.grab()
    return "\n".join(canvas.captions.values())


@pytest.fixture
def lassoed(user, hand):
    user.load(SCENE)
    user.press("Shift+V")
    hand.drag(*LOOP)
    shows_selection(user, "10 × 10 at −1, −1  ·  5 cells")


@pytest.mark.parametrize("action", ["go-to", "go-to-cell", "set-generation", "type-speed"])
def test_a_form_refuses_what_is_no_number_and_shows_the_whole_reason(user, action):
    user.choose(action)
    form = user.dialog()
    user.type("MANY WORDS " * 4)
    user.press("Return")
    user.pattern()
    [reason] = (each for each in form.findChildren(QLabel) if each.property("role") == "error")
    assert "is not a count" in reason.text()
    for part in form.findChildren(QLabel):
        assert part.height() >= part.heightForWidth(part.width())


def test_a_form_pops_up_within_the_screen(user):
    user.window.move(user.window.screen().availableGeometry().topRight())
    user.choose("go-to")
    assert user.window.screen().availableGeometry().contains(user.dialog().geometry())


def test_the_figures_follow_shrinking_moving_and_time(user, hand):
    user.load(SCENE)
    assert not user.shows("Selection")
    hand.drag((-2, -1), (4, 4), keys=SHIFT)
    shows_selection(user, "7 × 6 at −2, −1  ·  5 cells")
    user.press("Ctrl+Shift+A")
    shows_selection(user, "3 × 3 at 0, 0  ·  5 cells")
    fill_in(user, "Shift+M", "-1e30", "7")
    assert set(user.pattern()) == points(GLIDER, -(10**30), 7) | BYSTANDER
    shows_selection(user, "3 × 3 at −1×10³⁰, 7  ·  5 cells")
    user.press("Ctrl+Z", "Space")
    shows_selection(user, "3 × 3 at 0, 0  ·  4 cells")
    user.press("Ctrl+K")
    assert not user.shows("Selection")


def test_an_offset_that_is_no_number_is_refused(user):
    user.load(SCENE)
    user.press("Ctrl+A")
    fill_in(user, "Shift+M", "left")
    assert not user.dialog().accept_button.isEnabled()
    user.press("Esc")
    assert set(user.pattern()) == points(GLIDER) | BYSTANDER


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["Del"], BYSTANDER),
        (["Shift+Del"], points(GLIDER)),
        (["Alt+Right"] * 3, points(GLIDER, 3, 0) | BYSTANDER),
        ([">"] * 4, points(GLIDER) | BYSTANDER),
        (["X", "Ctrl+Z", "Del"], BYSTANDER),
        (["Ctrl+X", "Ctrl+A", "Del", "Ctrl+Shift+V"], points(GLIDER)),
        (["Ctrl+5", "Del"], BYSTANDER),
        (["Shift+I", "Del"], BYSTANDER),
    ],
)
def test_a_lasso_leaves_what_is_outside_it(user, lassoed, keys, expected):
    for key in keys:
        user.press(key)
        user.pattern()
    assert set(user.pattern()) == expected


def test_a_lasso_is_tinted_and_dragged_by_its_shape(user, hand, lassoed):
    assert hand.colour_at((4, 1)) != hand.colour_at((5, 7)) == hand.colour_at((9, 7))
    hand.drag((4, 1), (4, -2))
    assert set(user.pattern()) == points(GLIDER, 0, -3) | BYSTANDER


@pytest.mark.parametrize(("key", "combine"), [("Shift+X", set.__xor__), ("Shift+A", set.__and__)])
def test_xor_and_and_paste(user, hand, key, combine):
    user.load("#CXRLE Pos=0,0\nx = 7, y = 7\n3o$obo$o4$6bo!")
    before = set(user.pattern()) - BYSTANDER
    user.tools.stamp.pick_up(lifeapp.parse("bo$2bo$3o!").cells)
    user.press(key)
    hand.drag((1, 1))
    assert set(user.pattern()) == combine(before, points(GLIDER)) | BYSTANDER
    user.press("Ctrl+Z")
    assert set(user.pattern()) == before | BYSTANDER


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ([], points(GLIDER) | {(0, 0)}),
        (["R"], points(GLIDER)),
        (["Shift+X"], {(0, 0), (2, 1), (0, 2), (1, 2), (2, 2)}),
        (["Shift+A"], {(1, 0)}),
    ],
)
def test_paste_in_place_has_the_stamps_mode(user, hand, keys, expected):
    user.load("#CXRLE Pos=0,0\nx = 7, y = 7\n2o6$6bo!")
    QApplication.clipboard().setText("#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!")
    user.press("Ctrl+V")
    user.wait(lambda: user.tools.stamp.floating)
    user.press(*keys, "Ctrl+Shift+V")
    user.wait(lambda: not user.tools.stamp.floating)
    assert set(user.pattern()) == expected | BYSTANDER


def test_going_to_a_far_cell(user, canvas):
    fill_in(user, "Ctrl+Shift+M", "-2^100", "1,000")
    assert canvas.middle_cell() == (-(2**100), 1000)


@pytest.mark.parametrize(
    ("ship", "later", "shift", "expected"),
    [
        ("glider", 30, (0, 0), "same lane, 30 generations ahead"),
        ("glider", 41, (3, -3), "6 lanes to the left, 41 generations ahead"),
        ("lwss", 27, (0, 0), "same lane, 27 generations ahead"),
    ],
)
def test_the_ruler_gives_lane_and_time(user, hand, canvas, ship, later, shift, expected):
    first = lifeapp.parse("bo$2bo$3o!") if ship == "glider" else lifeapp.load(ship)
    second = first.advanced(later).moved(*shift)
    user.load((first | second).to_rle())
    ends = [min(each) for each in (first, second)]
    (x, y), (left, top) = min(user.pattern()), min(first | second)
    ends = [(a + x - left, b + y - top) for a, b in ends]
    user.press("Shift+U")
    hand.drag(*ends)
    user.wait(lambda: expected in caption(canvas))
    assert f"Δx {ends[1][0] - ends[0][0]},".replace("-", "−") in caption(canvas)
    hand.drag(*reversed(ends))
    user.wait(
        lambda: expected.replace("ahead", "behind").replace("left", "right") in caption(canvas)
    )


def test_the_ruler_measures_a_glider_that_is_about_to_hit_something(user, hand, canvas):
    glider, block = lifeapp.parse("bo$2bo$3o!"), lifeapp.parse("2o$2o!")
    scene = glider | glider.moved(10, 10) | block.moved(14, 14)
    user.load("#CXRLE Pos=0,0\n" + scene.to_rle())
    user.press("Shift+U")
    user.wait(lambda: user.shows("tool-ruler") and user.find("tool-ruler").isChecked())
    hand.drag((1, 0), (11, 10))
    user.wait(lambda: "same lane, 40 generations ahead" in caption(canvas))
    hand.drag((1, 0), (14, 14))
    user.wait(lambda: "need a spaceship at both ends" in caption(canvas))
    user.press("V")
    user.wait(lambda: not user.shows("tool-ruler"))


def test_setting_the_generation_is_one_step_of_undo(user):
    user.load(SCENE)
    fill_in(user, "set-generation", "1e20")
    assert (set(user.pattern()), user.frame.generation) == (points(GLIDER) | BYSTANDER, 10**20)
    user.press("Ctrl+Z")
    assert user.pattern().generation == 0


@pytest.mark.parametrize("faster", [3, 30])
def test_play_stops_where_the_r_pentomino_settles_and_can_go_on(user, faster):
    user.load("b2o$2o$bo!")
    user.session.go_to(1090)
    user.wait(lambda: user.frame.generation == 1090, timeout=30_000)
    user.choose("stop-when-settled")
    user.press(*["+"] * faster, "Return")
    user.wait(lambda: not user.session.playing and user.frame.generation == 1103, timeout=30_000)
    user.wait(lambda: "It has settled at generation 1,103." in user.notices.texts)
    user.press("Return")
    user.wait(lambda: user.frame.generation > 1103)


def test_a_gun_plays_on(user):
    user.load(lifeapp.load("gosper-glider-gun").to_rle())
    user.choose("stop-when-settled")
    user.press("Return")
    user.wait(lambda: "A gun never settles, so play goes on." in user.notices.texts, timeout=30_000)
    assert user.session.playing


def test_the_panel_gives_the_range_of_rules(user):
    user.load("x = 3, y = 3, rule = B3/S2-i34q\nbo$2bo$3o!")
    user.press("I")
    user.wait(lambda: user.shows("Least rule"))
    assert user.find("Least rule").text() == "B3aijn/S2ae3jnr"
