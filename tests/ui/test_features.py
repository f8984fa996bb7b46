from pathlib import Path

import pytest

from lifeapp.ui import features, window
from lifeapp.ui.features import FEATURES
from tests.ui.driver import Driver
from tests.ui.hand import Hand


def test_each_folder_is_a_feature():
    folders = Path(features.__file__).parent.glob("*/__init__.py")
    assert sorted(path.parent.name for path in folders) == sorted(FEATURES)


@pytest.mark.parametrize("removed", FEATURES)
def test_the_window_works_without_any_one_feature(launch, qtbot, monkeypatch, removed):
    monkeypatch.setattr(window, "FEATURES", [name for name in FEATURES if name != removed])
    user = Driver(launch(), qtbot)
    Hand(user.canvas, qtbot).drag((0, 0), (2, 0))
    user.session.step(1)
    assert set(user.pattern()) == {(1, -1), (1, 0), (1, 1)}
    for row in user.context.actions.rows:
        if row.id == "tour" or row.id.startswith("show-"):
            user.choose(row.id)
            user.pattern()
            user.window.grab()
