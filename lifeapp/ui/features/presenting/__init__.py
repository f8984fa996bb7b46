"""Presenting to a room: the whole screen, no panels, large text and large controls."""

from PySide6.QtWidgets import QWidget

from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    window, bars = context.window, list[QWidget]()

    def toggle() -> None:
        if not bars:  # The start need not wait for it.
            from lifeapp.ui.features.presenting.bar import PresenterBar

            bars.append(PresenterBar(context))
            window.add_strip(bars[0], first=True)
        bars[0].hide()  # Its width would keep the window from shrinking back.
        window.set_presenting(not window.is_presenting)
        bars[0].setVisible(window.is_presenting)

    def is_idle() -> bool:
        """Esc stops whatever runs before it ends the presentation."""
        return window.is_presenting and not context.busy

    return [
        Action(
            "present",
            lambda: "Stop Presenting" if window.is_presenting else "Present",
            toggle,
            menu="View",
            group=90,
            keys=("F11", "Ctrl+Shift+F"),
            icon="ph.projector-screen",
            bar="end",
            summary="Present",
        ),
        Action(
            "present-end", "Stop Presenting", toggle, keys=("Esc",), enabled=is_idle, overrides=True
        ),
    ]
