"""Opens every panel, pop-up and dialog in turn."""

from PySide6.QtWidgets import QApplication

from lifeapp.rules.worlds import WORLDS

_PANELS = ("show-timeline", "show-objects", "show-collisions")


def everything(user):
    """Yields each top-level widget as it opens, and the window again after each change."""
    window = user.window
    yield window
    for panel in _PANELS:
        user.choose(panel)
        user.pattern()
        yield window
    user.wait(lambda: user.find("Results").count() > 0, timeout=60_000)
    for row in user.context.actions.rows:
        if row.menu == "Run/Search" and row.title.endswith("…"):  # These open a panel.
            user.choose(row.id)
            yield window
            user.choose("show-search")
        elif (row.title.endswith("…") and row.id != "rule") or row.id == "keys":
            user.choose(row.id)
            dialog = user.dialog()
            yield dialog
            dialog.reject()
            user.wait(lambda: QApplication.activeModalWidget() is None)
    user.choose("rule")
    picker = QApplication.activePopupWidget()
    for world in WORLDS:
        user.click(world.title)
        user.click("Torus")
        yield picker
    picker.close()
    user.pattern()
    user.choose("show-collisions")
    user.click(user.find("Results").viewport())
    user.pattern()
    yield window
    user.load("x = 1, y = 1, rule = B2/S/C3\no!")
    user.notices.show("A notice", offer=("Its offer", lambda: None))
    yield window
    user.load("3D version=1 size=8 pos=3,3,2\nx=1 y=1 z=1 rule=3D5..7/6\no!")
    user.wait(lambda: user.shows("Slice"))
    yield window
    user.choose("tour")
    user.pattern()
    yield window
