"""Rows and columns of widgets."""

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

#: A widget or a layout, perhaps with its share of the spare room; or pixels of space.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | int
#: Left, top, right and bottom.
Margins = tuple[int, int, int, int]
#: As an item, a space that takes all the spare room.
STRETCH = -1


def row(
    *items: Item, on: QWidget | None = None, margins: Margins = (0, 0, 0, 0), spacing: int = -1
) -> QBoxLayout:
    """`on` is the widget that it fills. Without a `spacing`, it has that of its parent."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight, on)
    layout.setContentsMargins(*margins)
    layout.setSpacing(spacing)
    for item in items:
        content, share = item if isinstance(item, tuple) else (item, 0)
        if isinstance(content, QWidget):
            layout.addWidget(content, share)
        elif isinstance(content, QLayout):
            layout.addLayout(content, share)
        elif content == STRETCH:
            layout.addStretch()
        else:
            layout.addSpacing(content)
    return layout


def column(
    *items: Item, on: QWidget | None = None, margins: Margins = (0, 0, 0, 0), spacing: int = -1
) -> QBoxLayout:
    layout = row(*items, on=on, margins=margins, spacing=spacing)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout
