import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QDesktopServices, QHelpEvent, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from lifeapp import library
from lifeapp.core.folders import shipped
from lifeapp.ui.common.glossary import glossary, terms_in
from lifeapp.ui.common.opening import open_entry


def tip(widget):
    point = QPoint(5, 5)
    QApplication.sendEvent(
        widget, QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point))
    )
    return QToolTip.text()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Spaceship · period 4 · 2c/5", ["spaceship", "period", "c/2, c/4"]),
        ("xq4_153", ["apgcode"]),
        ("Gliders and still lifes in B36/S23", ["still life", "B3/S23", "glider"]),
        ("begun in a flash", []),
    ],
)
def test_terms_are_found_as_whole_words_and_notations(text, names):
    assert [term.name for term in terms_in(text)] == names


def test_the_glossary_is_in_order_and_finds_its_own_terms():
    names = [term.name for term in glossary()]
    assert names == sorted(names, key=str.lower) and "Term" not in names
    assert all(term in terms_in(term.name) for term in glossary())


def test_terms_explain_themselves_in_the_card_the_panel_and_the_picker(user):
    open_entry(user.context, library.find("glider"))
    user.press("I")
    user.wait(lambda: user.shows("Copy apgcode"), timeout=20_000)
    assert "one cell in two generations" in tip(user.find("Facts"))
    assert "spells out" in tip(user.find("Copy apgcode")) and "Copy its" in QToolTip.text()
    user.press("R")
    assert "mirrored" in tip(user.find("Cross-surface"))


def test_a_tooltip_holds_none_of_the_users_text(user):
    description = user.find("Description")
    description.setText("<img src=x> xs4_<b>33 torus")
    assert "wraps round" in tip(description) and "img" not in QToolTip.text()


def test_every_page_is_listed_and_has_its_pictures(user):
    user.choose("read-manual")
    contents, page = user.find("Contents"), user.find("Page")
    assert page.toPlainText().startswith("First steps")
    assert page.loadResource(2, "images/gate.png").width() > 300
    assert contents.count() == len(list(shipped("docs").glob("*.md")))
    for row in range(contents.count()):
        user.click(contents.viewport(), contents.visualItemRect(contents.item(row)).center())
        assert page.toPlainText().startswith(contents.item(row).text())


def test_a_link_leads_to_a_heading_of_another_page(user):
    user.choose("read-manual")
    page, contents = user.find("Page"), user.find("Contents")
    [playing] = contents.findItems("Playing", Qt.MatchFlag.MatchStartsWith)
    contents.setCurrentItem(playing)
    assert page.find("budgets")
    page.moveCursor(QTextCursor.MoveOperation.Left)
    user.click(page.viewport(), page.cursorRect().center() + QPoint(12, 0))
    assert page.toPlainText().startswith("Tabs") and page.textCursor().block().text() == "Memory"


def test_a_link_to_the_web_goes_to_the_browser(user, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    user.choose("read-manual")
    page = user.find("Page")
    page.show_markdown("[A link to the web](https://example.invalid/life.md)")
    user.click(page.viewport(), page.cursorRect().center() + QPoint(12, 0))
    assert opened == ["https://example.invalid/life.md"]
    assert page.toPlainText() == "A link to the web"


def test_a_search_turns_to_the_page_that_has_the_words(user):
    user.choose("read-glossary")
    user.choose("read-rules")
    QTest.keyClicks(user.find("Search the manual"), "klein BOTTLE")
    assert user.find("Page").textCursor().selectedText() == "Klein bottle"
    assert user.find("Contents").isRowHidden(0)
