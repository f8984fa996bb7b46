import pytest
from PIL import Image, ImageSequence
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QCheckBox, QMessageBox

from lifeapp.core.rect import Rect
from lifeapp.ui.features.annotations.overlay import PatternLabels
from lifeapp.ui.features.export.marks import marks_on
from tests.export.looking import cornered, frames_of, life, squares_in, where
from tests.pictures import GLIDER, points
from tests.ui.features.test_aiming import choose
from tests.ui.features.test_labels import click, open_, reads

NAMED_GLIDER = "#N My glider\nbo$2bo$3o!"


@pytest.fixture
def folder(user, tmp_path):
    (folder := tmp_path / "pictures").mkdir()
    user.context.settings.set("export/folder", str(folder))
    return folder


def exported(user, path):
    user.wait(lambda: f"Exported {path}." in user.notices.texts, timeout=60_000)
    return frames_of(path)


def fill_in(user, field, text):
    user.find(field).setFocus()
    user.press("Ctrl+A")
    user.type(text)


def test_two_keys_give_a_loop_and_replace_nothing(user, folder):
    user.load(NAMED_GLIDER)
    before = user.pattern()
    for name in "my-glider.gif", "my-glider-2.gif":
        user.press("Ctrl+E")
        user.dialog()
        user.press("Return")
        frames = exported(user, folder / name)
        shown = [squares_in(frame, 80, user.context.theme.palette.live) for frame in frames]
        assert shown == [cornered(life(points(GLIDER), age)) for age in range(4)]
    assert user.pattern() == before


def test_the_form_waits_while_it_asks_for_a_folder(user, folder):
    user.load("3o!")
    user.press("Ctrl+E")
    form = user.dialog()
    user.click("Folder")
    user.wait(lambda: QApplication.activeModalWidget() is not form)
    assert QApplication.activeModalWidget().parent() is form
    QApplication.activeModalWidget().reject()
    form.reject()


def test_the_view_in_the_present_colours(user, folder):
    user.load("3o!")
    user.context.theme.choose("light")
    user.choose("colouring-births-and-deaths")
    user.press("Space")
    user.wait(lambda: user.frame.generation == 1)
    user.choose("export-png")
    user.dialog()
    user.find("Show").setFocus()
    user.press("Down")
    user.find("Size").setFocus()
    user.press("Down", "Return")
    (picture,) = exported(user, folder / "pattern.png")
    assert picture.shape[1::-1] == user.canvas.camera.device_size
    assert squares_in(picture, 20, user.context.theme.palette.accent) == {(0, 0), (0, 2)}


def test_a_followed_spaceship_loops(user, folder):
    user.load("bo$2bo$3o60$2o$2o!")
    user.selection.set(Rect(0, 0, 3, 3))
    user.choose("follow")
    user.wait(lambda: user.session.follow_velocity is not None)
    user.press("Ctrl+K")
    user.canvas.navigator.steer(user.canvas.camera.zoomed(5), glide=False)
    user.press("Ctrl+E")
    user.dialog()
    user.press("Return")
    assert len(exported(user, folder / "pattern.gif")) == 4


def test_a_typed_name_picks_the_format_and_replacing_is_asked_for(user, folder):
    (path := folder / "old.png").write_text("old")
    user.load(NAMED_GLIDER)
    user.press("Ctrl+E")
    user.dialog()
    for name, words in ("a.jpg", "must end in"), ("nowhere/a.gif", "There is no folder"):
        fill_in(user, "File name", name)
        user.press("Return")
        assert words in user.find("Summary").text()
    fill_in(user, "File name", path.name)
    user.press("Return")
    question = QApplication.activeModalWidget()
    assert isinstance(question, QMessageBox) and path.read_text() == "old"
    user.click(next(button for button in question.buttons() if button.text() == "Replace"))
    exported(user, path)
    with Image.open(path) as image:
        assert image.format == "PNG"


def test_an_impossible_size_is_refused_in_the_form(user, folder):
    user.load("o999bo!")
    user.choose("export-png")
    form = user.dialog()
    fill_in(user, "Cell size", "100")
    user.wait(lambda: "a cell size of 15 would fit" in user.find("Summary").text())
    assert not form.accept_button.isEnabled()
    fill_in(user, "Cell size", "2")
    user.press("Return")
    assert squares_in(
        exported(user, folder / "pattern.png")[0], 2, user.context.theme.palette.live
    ) == {(0, 0), (1000, 0)}


def test_only_an_animation_has_frames_and_a_speed(user, folder):
    user.load(NAMED_GLIDER)
    user.press("Ctrl+E")
    form, cell_size = user.dialog(), user.find("Cell size")
    before = form.size(), cell_size.size()
    assert user.shows("Frames") and user.shows("Plays at")
    user.find("Format").setFocus()
    user.press("Down")
    user.wait(lambda: "1,920" in user.find("Summary").text())
    assert not user.shows("Frames") and not user.shows("Plays at")
    assert (form.size(), cell_size.size()) == before
    user.press("Esc")


def test_cancelling_leaves_no_file(user, folder):
    user.load(NAMED_GLIDER)
    user.press("Ctrl+E")
    user.dialog()
    fill_in(user, "Frames", "2500")
    user.press("Return")
    (task,) = user.context.tasks.shown
    user.wait(lambda: task.fraction > 0 and user.shows("Progress"), timeout=60_000)
    user.press("Esc")
    user.wait(lambda: not user.context.tasks.is_running(task))
    assert list(folder.iterdir()) == []


def test_one_key_copies_the_selection_as_an_image(user, tmp_path):
    clipboard = QGuiApplication.clipboard()
    clipboard.clear()
    user.load("bo5b2o$2bo4b2o$3o!")
    user.selection.set(Rect(0, 0, 3, 3))
    user.press("Ctrl+Shift+C")
    user.wait(lambda: not clipboard.image().isNull())
    clipboard.image().save(str(tmp_path / "a.png"))
    clipboard.clear()
    (picture,), palette = frames_of(tmp_path / "a.png"), user.context.theme.palette
    assert squares_in(picture, 40, palette.live) == points(GLIDER)
    assert where(picture, palette.background).any()


@pytest.mark.parametrize("key", ["Ctrl+E", "Ctrl+Shift+C"])
def test_an_empty_world_has_no_picture(user, key):
    user.press(key)
    user.wait(lambda: "There are no live cells to make a picture of." in user.notices.texts)
    assert QApplication.activeModalWidget() is None


@pytest.mark.parametrize("played", [0, 30])
def test_the_gif_of_a_listed_collision_runs_from_two_gliders_to_the_result(user, folder, played):
    choose(user, "pond")
    start = {(x, y) for x, y, *_ in user.pattern()}
    user.press(*["Space"] * played, "Ctrl+E")
    user.dialog()
    user.press("Return")
    frames = exported(user, folder / "two-gliders.gif")
    first, last = (where(frames[at], user.context.theme.palette.live).sum() for at in (0, -1))
    assert (len(start), len(life(start, 30))) == (10, 8)
    assert last / first == pytest.approx(8 / 10, abs=0.01)


def test_the_longest_collision_is_shown_to_its_end(user, folder):
    choose(user, "18 objects")
    user.pattern()
    user.press("Ctrl+E")
    form = user.dialog()
    user.wait(lambda: "frames" in user.find("Summary").text(), timeout=60_000)
    # The two-glider mess takes 530 generations from contact, which is at 20.
    assert int(user.find("Summary").text().split()[-2]) > 550
    form.reject()


@pytest.mark.parametrize("ending, size", [("png", (1080, 1920)), ("gif", (720, 1280))])
def test_a_picture_fills_a_slide(user, folder, ending, size):
    user.load("3o!")
    user.choose(f"export-{ending}")
    user.click(user.dialog().accept_button)
    assert exported(user, folder / f"pattern.{ending}")[0].shape[:2] == size


@pytest.mark.parametrize("speed, frames", [(2, 35), (35, 35), (140, 5)])
def test_a_gif_plays_at_the_chosen_speed(user, folder, speed, frames):
    user.load("2bo4bo2b$2ob4ob2o$2bo4bo!")  # A pentadecathlon.
    user.press("Ctrl+E")
    user.dialog()
    fill_in(user, "Plays at", str(speed))
    fill_in(user, "Frames", str(frames))
    user.press("Return")
    exported(user, path := folder / "pattern.gif")
    with Image.open(path) as image:
        delays = [frame.info["duration"] for frame in ImageSequence.Iterator(image)]
    assert sum(delays) == 35_000 // speed and min(delays) >= 20


@pytest.mark.parametrize("included", [True, False])
def test_object_labels_are_exported_unless_unticked(user, folder, included):
    user.load("2o$2o!")
    user.press("O")
    user.wait(lambda: marks_on(user.canvas) is not None)
    user.choose("export-png")
    form = user.dialog()
    if not included:
        user.click(form.findChild(QCheckBox), QPoint(8, 8))
    user.click(form.accept_button)
    (picture,) = exported(user, folder / "pattern.png")
    assert where(picture, user.context.theme.palette.accent).any() == included


def test_a_fast_gif_does_not_freeze_an_oscillator(user, folder):
    user.load("3o!")
    user.press("Ctrl+E")
    user.dialog()
    fill_in(user, "Plays at", "60")
    user.press("Return")
    across, down = exported(user, folder / "pattern.gif")
    assert (across != down).any()


def test_a_gate_s_lamp_goes_out_in_its_gif(user, folder):
    open_(user, "and-gate")
    labels = user.tab.findChild(PatternLabels)
    reads(user, labels, True, True, True)
    click(user, labels, "B")
    reads(user, labels, True, False, True)
    user.press("Ctrl+E")
    user.dialog()
    fill_in(user, "Plays at", "15000")
    fill_in(user, "Frames", "5")
    user.press("Return")
    *_, last = exported(user, folder / "and-gate.gif")
    colours = user.context.theme.palette
    assert where(last, colours.accent).sum() > 100 > where(last, colours.warning).sum()
