import pytest

from lifeapp.core.pattern import Pattern
from lifeapp.document.document import Document
from lifeapp.rules import LIFE
from lifeapp.ui.tab import Tab
from tests.ui.hand import Hand


@pytest.fixture
def tab():
    tab = Tab(Document("cells"))
    yield tab
    tab.close()


@pytest.fixture
def canvas(tab, qtbot):
    qtbot.addWidget(tab.canvas)
    tab.canvas.resize(640, 480)
    tab.canvas.show()
    return tab.canvas


@pytest.fixture
def hand(canvas, qtbot):
    hand = Hand(canvas, qtbot)
    hand.settle()
    return hand


@pytest.fixture
def load(canvas, hand):
    def load(cells):
        canvas.session.submit(
            lambda document: document.load(Pattern(cells, LIFE)),
            lambda _: canvas.session.loaded.emit(),
        )
        hand.settle()
        hand.settle()

    return load


@pytest.fixture
def live(canvas, hand):
    def live():
        patterns = []
        canvas.session.snapshot(patterns.append)
        hand.settle()
        return set(patterns[0])

    return live
