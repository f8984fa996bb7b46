import csv

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

GLIDER = "bo$2bo$3o!"


def played(user, generations):
    user.press(*["Space"] * generations)
    return user.pattern()


def drag(user, *generations):
    plot = user.find("Population plot")
    points = [QPoint(plot.x_of(generation), plot.height() // 2) for generation in generations]
    QTest.mousePress(plot.viewport(), Qt.MouseButton.LeftButton, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(plot.viewport(), point)
    QTest.mouseRelease(plot.viewport(), Qt.MouseButton.LeftButton, pos=points[-1])
    return user.pattern()


def test_scrubbing_across_an_edit_shows_what_was_there(user):
    user.load(GLIDER)
    user.press("P")
    at_8 = played(user, 8)
    played(user, 4)
    user.click(user.canvas, user.canvas.point_of(-3, -3))
    assert len(user.pattern()) == 6
    played(user, 4)
    assert drag(user, 14, 10, 8) == at_8
    user.press("PgDown")
    assert (user.pattern().generation, len(user.pattern())) == (12, 6)


def test_the_csv_has_populations_and_marks_as_text(user, tmp_path):
    user.load("3o$bo!")
    played(user, 2)
    user.press("Ctrl+B")
    user.dialog()
    user.type('=1+1, "x"')
    user.press("Return")
    user.choose("export-population")
    user.dialog()
    user.type(str(tmp_path / "out"))
    user.press("Return")
    assert user.notice() == "Saved out.csv."
    assert list(csv.reader((tmp_path / "out.csv").read_text().splitlines())) == [
        ["generation", "population", "event"],
        ["0", "4", ""],
        ["1", "7", ""],
        ["2", "6", 'Bookmark: =1+1, "x"'],
    ]


def test_before_play_the_plot_has_a_point_and_says_what_to_do(user):
    user.load(GLIDER)
    user.press("P")
    user.wait(lambda: user.shows("Population plot"))
    items = user.find("Population plot").getPlotItem().items
    (hint,) = (item for item in items if hasattr(item, "toPlainText"))

    def points():
        return sum(len(i.points()) for i in items if hasattr(i, "points") and i.isVisible())

    user.wait(lambda: hint.isVisible() and points() == 1)
    played(user, 1)
    user.wait(lambda: not hint.isVisible() and points() == 0)


def test_what_a_jump_passed_over_is_a_gap_until_it_has_been_computed(user, monkeypatch):
    """Acorn's published peak is 1,057 cells, at generation 4,408."""
    monkeypatch.setattr("lifeapp.document.playhead._SAMPLING_ALLOWANCE", 0)
    monkeypatch.setattr("lifeapp.ui.features.timeline.gap_filling._ERA_SECONDS", 0)
    user.load("bo$3bo$2o2b3o!")
    user.session.go_to(5300)
    user.wait(lambda: user.frame.generation == 5300, timeout=60_000)
    user.press("P")
    user.wait(lambda: user.shows("Population plot") and bool(user.find("Population plot").gaps))
    monkeypatch.setattr("lifeapp.ui.features.timeline.gap_filling._ERA_SECONDS", 100)
    user.press("B")
    user.wait(lambda: not user.find("Population plot").gaps, timeout=60_000)
    assert (4408, 1057) in user.on_document(lambda document: document.timeline.populations())
