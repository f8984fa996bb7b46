"""What a user wrote is shown as it is, wherever it turns up."""

import csv
import re
from xml.etree import ElementTree

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QTextDocument
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu, QToolTip, QWidget

from lifeapp import export
from lifeapp.ui.common.opening import open_file
from tests.small_table import MARCH
from tests.ui.sweep import everything

MARKUP = "<b>x&y"


def as_shown(text, rich):
    document = QTextDocument()
    (document.setHtml if rich else document.setPlainText)(text)
    return document.toPlainText()


def texts(top):
    """The kind of each thing that holds a text, and the text as Qt would draw it."""
    for menu in top.findChildren(QMenu):
        menu.aboutToShow.emit()
    for each in [*top.findChildren(QWidget), *top.findChildren(QAction)]:
        if isinstance(each, QWidget):
            yield "tooltip", as_shown(each.toolTip(), GuiQt.mightBeRichText(each.toolTip()))
        if isinstance(each, QLabel):
            plain = each.textFormat() == Qt.TextFormat.PlainText
            yield "label", as_shown(each.text(), not plain and GuiQt.mightBeRichText(each.text()))
        elif isinstance(each, QAction | QAbstractButton):
            yield "item", "&".join(part.replace("&", "") for part in each.text().split("&&"))


def test_markup_stays_text_in_every_panel_menu_and_dialog(user, tmp_path):
    folder = tmp_path / MARKUP
    folder.mkdir()
    path = folder / f"{MARKUP}.rle"
    path.write_text(f"#N {MARKUP}\n#O {MARKUP}\n#C {MARKUP}\nx = 3, y = 3\nbo$2bo$3o!")
    user.context.settings.set("export/folder", str(folder))
    user.choose("add-folder")
    user.pick_file(folder)
    user.wait(lambda: user.find("Description").text() == MARKUP)
    open_file(user.context, path)
    user.pattern()
    user.on_document(lambda document: document.bookmark(0, MARKUP))
    user.press("Ctrl+A")
    found = {each for top in everything(user) for each in texts(top)}
    found = {(kind, text) for kind, text in found if re.search("x&?y", text)}
    assert [text for _, text in found if re.search("x&?y", text.replace(MARKUP, ""))] == []
    assert {kind for kind, _ in found} == {"label", "tooltip", "item"}


def test_markup_stays_text_in_the_names_of_a_table_and_its_states(user, tmp_path):
    (folder := tmp_path / MARKUP).mkdir()
    (path := folder / "March.rule").write_text(MARCH.replace("walker\n2", f"{MARKUP}\n2"))
    user.load("o!")
    open_file(user.context, path)
    user.wait(lambda: user.frame.rule.states == 3)
    user.press("R")
    found = {(kind, text) for kind, text in texts(user.window) if re.search("x&?y", text)}
    assert [text for _, text in found if re.search("x&?y", text.replace(MARKUP, ""))] == []
    assert ("item", f"State 1: {MARKUP}") in found and "label" in dict(found)
    user.press("Esc")


def test_a_bookmark_stays_text_in_the_plot_and_in_csv(user, tmp_path):
    user.load("3o!")
    names = [MARKUP, "=1+1", "+1", "-1", "@A1", 'a",=1', "a\n=1"]
    for generation, name in enumerate(names):
        user.on_document(lambda document, at=generation, name=name: document.bookmark(at, name))
    user.press("P")
    user.wait(lambda: user.shows("Population plot"))
    plot = user.find("Population plot")

    def tooltip_names_it():
        QTest.mouseMove(plot.viewport(), QPoint(plot.x_of(0), 3))
        return MARKUP in as_shown(QToolTip.text(), True)

    user.wait(tooltip_names_it)
    user.choose("export-population")
    user.pick_file(tmp_path / "table")
    assert user.notice()
    user.wait((tmp_path / "table.csv").exists)
    with (tmp_path / "table.csv").open(newline="") as file:
        events = [row["event"] for row in csv.DictReader(file)]
    assert all(name in event for name, event in zip(names, events, strict=True))
    assert all(event[0].isalpha() for event in events)


def test_markup_stays_text_in_svg(user, tmp_path):
    user.load(f"#N {MARKUP}\n#O {MARKUP}\n#C ]]></desc>\nx = 3, y = 1\n3o!")
    export.save(export.plan(export.Request(user.pattern())), tmp_path / "a.svg")
    svg = ElementTree.parse(tmp_path / "a.svg")
    assert svg.findtext("{*}title") == MARKUP
    assert svg.findtext("{*}desc") == f"{MARKUP}\n]]></desc>"
