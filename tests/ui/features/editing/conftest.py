import pytest

from tests.ui.hand import Hand


@pytest.fixture
def canvas(window):
    return window.context.tab.canvas


@pytest.fixture
def hand(canvas, qtbot):
    return Hand(canvas, qtbot)
