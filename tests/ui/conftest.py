import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from lifeapp.ui.features.library.entry_list import EntryList
from lifeapp.ui.jobs import have_ended
from lifeapp.ui.window import MainWindow
from tests.ui.driver import Driver


@pytest.fixture
def launch(qtbot, tmp_path, monkeypatch):
    """Opens main windows that share one empty home. They must leave no thread behind."""
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"LIFEAPP_{kind}_DIR", str(tmp_path / "home" / kind.lower()))
    threads_before = set(threading.enumerate())
    windows = []

    def launch(before_showing=lambda context: None):
        window = MainWindow()
        windows.append(window)
        before_showing(window.context)
        window.resize(1100, 720)
        with qtbot.waitSignal(window.opened):
            window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    yield launch
    for window in windows:
        window.shut_down()
        window.close()
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    # A daemon, such as the one that compiles kernels, cannot keep the process alive, and the
    # tiles engine keeps one pool of helpers for the life of the process.
    left = set(threading.enumerate()) - threads_before
    assert have_ended([t for t in left if not (t.daemon or t.name.startswith("tiles_"))], 20)


@pytest.fixture
def window(launch, qtbot):
    """With its library, which is listed in the background."""
    window = launch()
    qtbot.waitUntil(lambda: window.findChild(EntryList).count() > 0)
    return window


@pytest.fixture
def user(window, qtbot):
    return Driver(window, qtbot)
