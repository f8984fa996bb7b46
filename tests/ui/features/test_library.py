import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDrag
from PySide6.QtTest import QTest

from lifeapp import formats, library
from lifeapp.core.folders import storage_path
from lifeapp.core.progress import unwatched
from lifeapp.library import Entry
from lifeapp.render.palette import DARK
from lifeapp.ui.common.opening import open_entry
from lifeapp.ui.features.library.animation import animate


def place_of(user, name):
    patterns = user.find("Patterns")
    user.wait(lambda: bool(patterns.findItems(name, Qt.MatchFlag.MatchExactly)))
    item = patterns.findItems(name, Qt.MatchFlag.MatchExactly)[0]
    patterns.scrollToItem(item)
    return patterns.viewport(), patterns.visualItemRect(item).center()


def test_typing_gosper_and_enter_gives_the_gun_in_view_with_the_pencil_ready(user):
    user.press("F5", "F9", "Ctrl+F")
    user.type("gosper")
    user.press("Return")
    gun, canvas = user.pattern(), user.canvas
    assert (gun.population, gun.bounds.width, gun.bounds.height) == (36, 36, 9)
    assert canvas.visible_cells().intersection(gun.bounds) == gun.bounds
    assert canvas.hasFocus() and user.tools.name == "draw"
    assert "30 generations" in user.find("Description").text()


def test_arrows_in_the_search_field_move_through_the_matches(user):
    user.press("Ctrl+F")
    user.type("spaceship")
    user.press("Down", "Return")
    assert user.pattern().name == user.find("Patterns").item(1).text()


def test_a_click_opens_an_entry(user):
    user.click(*place_of(user, "Pulsar"))
    assert user.pattern().population == 48


def test_entries_in_view_get_pictures(user):
    patterns = user.find("Patterns")
    entry = patterns.rows[1]
    user.wait(lambda: patterns.thumbnails.get(entry, 44) is not None)
    image = patterns.thumbnails.get(entry, 44)
    colours = {image.pixelColor(x, y).name() for x in range(44) for y in range(44)}
    assert user.context.theme.palette.live in colours


def test_a_dragged_entry_travels_as_rle_and_opens_nothing(user, monkeypatch):
    carried = []
    monkeypatch.setattr(QDrag, "exec", lambda drag, _: carried.append(drag.mimeData().text()))
    viewport, point = place_of(user, "Glider")
    QTest.mousePress(viewport, Qt.MouseButton.LeftButton, pos=point)
    for distance in (5, 20, 40):
        QTest.mouseMove(viewport, point + QPoint(distance, 0))
    assert formats.parse(carried[0]).pattern.population == 5
    assert not user.pattern()
    QTest.mouseRelease(viewport, Qt.MouseButton.LeftButton, pos=QPoint(900, 0))


def test_the_pattern_and_a_selection_are_kept_as_ordinary_files(user):
    def keep():
        user.press("Ctrl+D")
        user.dialog()
        user.type("../Mine")
        user.press("Return")
        user.pattern()

    user.load("3o5b2o$8b2o!")
    keep()
    corner = user.pattern().bounds
    user.selection.set(corner._replace(width=4))
    keep()
    files = (storage_path("data", "My patterns")).iterdir()
    populations = {path.name: formats.read(path).pattern.population for path in files}
    assert populations == {"mine.rle": 7, "mine-2.rle": 3}
    user.wait(
        lambda: len(user.find("Patterns").findItems("../Mine", Qt.MatchFlag.MatchExactly)) == 2
    )


def test_a_folder_is_added(user, tmp_path):
    folder = tmp_path / "finds"
    folder.mkdir()
    (folder / "row.rle").write_text("#N A row\nx = 5, y = 1\n5o!")
    user.choose("add-folder")
    user.pick_file(folder)
    user.click(*place_of(user, "A row"))
    assert user.pattern().population == 5


def wait_for_motion(user, name):
    player, seen = user.find("Patterns").player, []

    def has_moved():
        if player.picture and player.picture not in seen:
            seen.append(player.picture)
        return len(seen) > 1

    user.wait(has_moved)
    assert player.entry.name == name


def test_an_entry_under_the_pointer_moves_and_tells_its_facts_but_is_not_opened(user):
    viewport, point = place_of(user, "Glider")
    QTest.mouseMove(viewport, point)
    wait_for_motion(user, "Glider")
    assert user.find("Facts").text().startswith("Spaceship · period 4 · c/4\nRichard Guy, 19")
    assert not user.pattern()
    QTest.mouseMove(user.canvas)
    user.wait(lambda: user.find("Patterns").player.picture is None)


@pytest.mark.parametrize(("name", "rule"), [("WireWorld XOR", ""), ("3D glider", "Life 4555")])
def test_the_card_names_the_rule_unless_the_title_does(user, name, rule):
    user.press("Ctrl+F")
    user.type(name)
    assert user.shows("Facts") == bool(rule)
    assert not rule or rule in user.find("Facts").text()


def test_the_current_match_moves_until_the_keyboard_leaves(user):
    user.press("Ctrl+F")
    user.type("pulsar")
    wait_for_motion(user, "Pulsar")
    user.press("Esc")
    assert user.find("Patterns").player.entry is None


@pytest.mark.parametrize(("id", "period"), [("blinker", 2), ("glider", 4), ("pulsar", 3)])
def test_a_film_is_one_period_of_different_pictures(id, period):
    entry = library.find(id)
    frames = animate(entry, entry.pattern(), 44, DARK, unwatched).frames
    assert len(frames) == len({bytes(frame.constBits()) for frame in frames}) == period


def test_a_category_unfolds_to_all_its_entries_and_folds_again(user):
    def listed():
        rows = user.find("Patterns").rows
        return [row for row in rows if isinstance(row, Entry) and row.category == "Still lifes"]

    whole = [entry for entry in library.entries() if entry.category == "Still lifes"]
    assert listed() == whole[:3]
    user.click(*place_of(user, f"{len(whole) - 3} more"))
    assert listed() == whole and not user.pattern()
    user.click(*place_of(user, "Fewer"))
    assert listed() == whole[:3]


def test_an_entry_opens_at_its_own_view_and_speed(user):
    entry, canvas, session = library.find("r-pentomino"), user.canvas, user.session
    user.click(*place_of(user, entry.name))
    user.pattern()
    assert canvas.visible_cells().intersection(entry.view) == entry.view
    assert session.speed.steps_per_second * session.speed.stride == pytest.approx(entry.speed, 0.4)


def test_the_card_describes_what_is_open_however_it_was_opened(user):
    user.press("Ctrl+F")
    user.type("gosper")
    user.press("Return")
    open_entry(user.context, library.find("pulsar"))
    user.pattern()
    assert user.find("Description").text() == library.find("pulsar").description
    user.load("3o!")
    assert user.find("Facts").text().startswith("Click a pattern")


def test_a_one_dimensional_rule_is_pictured_by_its_rows_and_named_once(user):
    patterns, entry = user.find("Patterns"), library.find("rule-30")
    user.wait(lambda: patterns.thumbnails.get(entry, 44) is not None)
    image, palette = patterns.thumbnails.get(entry, 44), user.context.theme.palette
    lit = [x for x in range(44) for y in range(44) if image.pixelColor(x, y) != palette.background]
    assert max(lit) - min(lit) > 20  # One cell is drawn far smaller.
    open_entry(user.context, entry)
    user.pattern()
    assert not user.shows("Facts")
