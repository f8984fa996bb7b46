"""Rule tables and archives: opening, finding, reloading and keeping them."""

import zipfile

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox

from lifeapp.ui.common.opening import open_file
from lifeapp.ui.features.files import table_watching, watching
from lifeapp.ui.features.rules import typed
from tests.small_table import MARCH, MARCH_WEST
from tests.ui.driver import Driver

WALKER = "x = 1, y = 1, rule = March\nA!"


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    for module in watching, table_watching:
        monkeypatch.setattr(module, "POLL_MS", 30)


@pytest.fixture
def table(tmp_path):
    (tmp_path / "tables").mkdir()
    (path := tmp_path / "tables" / "March.rule").write_text(MARCH)
    return path


@pytest.mark.parametrize("way", ["open", "drop", "paste", "picker"])
def test_a_table_becomes_the_tabs_rule_until_undone(user, table, way):
    user.load("x = 0, y = 0, rule = Life:T20,20\n3o!")
    before = user.pattern()
    if way == "paste":
        QGuiApplication.clipboard().setText(MARCH)
        user.press("Ctrl+V")
    elif way == "drop":
        user.drop_file(table)
    else:
        user.press("Ctrl+O" if way == "open" else "R")
        if way == "picker":
            user.click("Load a Table")
        user.pick_file(table)
    user.wait(lambda: str(user.frame.rule) == "March:T20,20")
    assert (user.pattern().cells, len(user.titles())) == (before.cells, 1)
    assert "&lt;b&gt;wall" in user.find("State to draw").item(2).toolTip()
    user.click(user.offer("Undo"))
    assert user.pattern() == before


def test_a_missing_table_is_chosen_reloaded_when_edited_and_kept_when_gone(
    user, table, tmp_path, launch, qtbot
):
    def after_a_step():
        user.press("Ctrl+R", "Space")
        user.wait(lambda: user.frame.generation == 1)
        return set(user.pattern())

    (tmp_path / "walker.rle").write_text(WALKER)
    open_file(user.context, tmp_path / "walker.rle")
    said = " ".join(label.text() for label in user.dialog().findChildren(QLabel))
    assert "March.rule" in said and f"{tmp_path}\n" in said
    user.answer("Choose the Table…")
    user.pick_file(table)
    user.wait(lambda: user.frame.population == 1)
    assert after_a_step() == {(1, 0)}
    table.write_text(MARCH.replace("1,0,0,0,0,0", "1,0,0,9,0,0"))
    user.wait(lambda: "line 7" in user.notice())
    assert after_a_step() == {(1, 0)}
    table.write_text(MARCH_WEST)
    user.wait(lambda: "read again" in user.notice())
    assert after_a_step() == {(-1, 0)} and not user.frame.modified
    user.press("Ctrl+Z")
    user.pattern()
    assert after_a_step() == {(1, 0)}
    table.unlink()
    user.choose("duplicate-tab")
    user.pattern()
    user.press("Ctrl+W")
    user.answer("Don’t Save")
    user.wait(lambda: len(user.titles()) == 1)
    user.press("Ctrl+Q")
    user = Driver(launch(), qtbot)
    user.wait(lambda: user.titles() == ["walker.rle •"])
    assert after_a_step() == {(1, 0)}
    user.press("Ctrl+Shift+T")
    user.wait(lambda: len(user.titles()) == 2)
    assert user.frame.rule.text == MARCH


def test_an_archive_offers_its_patterns_and_is_never_saved_over(user, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "both.zip", "w") as archive:
        for name, text in {"a/one.rle": WALKER, "two.rle": "2o!", "March.rule": MARCH}.items():
            archive.writestr(name, text)
    packed = path.read_bytes()
    for keys, title in (["Return"], "one.rle"), (["Down", "Return"], "two.rle"):
        open_file(user.context, path)
        user.dialog()
        user.press(*keys)
        user.wait(lambda title=title: user.tab.title == title)
    user.press("Ctrl+S")
    user.dialog()
    user.press("Return")
    user.wait((tmp_path / "two.rle").exists)
    assert path.read_bytes() == packed and user.titles() == ["one.rle", "two.rle"]


def test_a_table_that_is_slow_to_read_is_applied_after_enter(user, table, monkeypatch):
    monkeypatch.setenv("LIFEAPP_RULES", str(table.parent))
    monkeypatch.setattr(typed, "_SECONDS_AT_ONCE", 0)
    user.press("R")
    user.type("March")
    user.press("Return")
    user.wait(lambda: str(user.frame.rule) == "March" and not user.shows("Rule picker"))


@pytest.mark.parametrize(("states", "rule"), [(2, "DriftHistory:T100,100"), (3, "Drift:T100,100")])
def test_a_table_keeps_its_marks_in_the_picker_and_is_reloaded_under_them(
    user, tmp_path, states, rule
):
    def write(count, arrival):
        lines = f"n_states:{count}\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0"
        (tmp_path / "Drift.rule").write_text(f"@RULE Drift\n@TABLE\n{lines}\n{arrival}\n")

    write(2, "0,0,0,0,1,1")
    (tmp_path / "a.rle").write_text("x = 1, y = 1, rule = Drift\no!")
    open_file(user.context, tmp_path / "a.rle")
    user.wait(lambda: user.frame.population == 1)
    user.press("Shift+H")
    user.pattern()
    user.press("R")
    user.click("Torus")
    user.press("Esc")
    assert str(user.pattern().rule) == "DriftHistory:T100,100"
    user.wait(lambda: bool(user.tab.findChild(table_watching.TableWatcher)._statuses))
    write(states, "0,0,1,0,0,1")
    user.wait(lambda: "read again" in user.notice())
    user.press("Space")
    user.wait(lambda: user.frame.generation == 1)
    assert (str(user.frame.rule), set(user.pattern())) == (rule, {(-1, 0)})


def test_a_pattern_that_borrows_the_tabs_table_watches_its_file_too(user, table):
    open_file(user.context, table)
    user.wait(lambda: str(user.frame.rule) == "March")
    QGuiApplication.clipboard().setText(WALKER)
    user.press("Ctrl+Shift+O")
    user.wait(lambda: user.frame.population == 1)
    assert user.frame.rule.path == table


def test_a_pattern_comes_to_the_front_once_its_question_is_answered(user, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "both.zip", "w") as archive:
        archive.writestr("one.rle", "o!")
        archive.writestr("two.rle", "2o!")
    open_file(user.context, path)
    user.dialog()
    user.context.tabs.add()  # As when the last run's tabs come back.
    user.press("Return")
    user.wait(lambda: user.tab.title == "one.rle")


@pytest.mark.parametrize(("name", "advised"), [("March", True), ("Life", False)])
def test_rle_is_advised_only_if_it_would_keep_the_table(user, tmp_path, table, name, advised):
    (own := table.with_stem(name)).write_text(MARCH.replace("March", name))
    user.load("o!")
    open_file(user.context, own)
    user.wait(lambda: user.frame.rule.states == 3)
    user.press("Ctrl+Shift+S")
    user.pick_file(tmp_path / "a.mc")
    user.wait(lambda: isinstance(QApplication.activeModalWidget(), QMessageBox))
    said = user.dialog().text()
    assert "rule table" in said and (".rle" in said) == advised
    user.press("Esc")
