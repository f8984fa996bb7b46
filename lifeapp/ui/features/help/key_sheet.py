"""The sheet of keys, made from the table of actions."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import combinations, pairwise

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QDialog, QScrollArea, QWidget

from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import DIRECTIONS, Action, Actions
from lifeapp.ui.shell.keymap import key_name
from lifeapp.ui.shell.menus import MENUS
from lifeapp.ui.style import layouts
from lifeapp.ui.style.widgets import label

Lines = list[tuple[str, Sequence[str]]]

_COLUMNS = 4
_MOUSE: Lines = [
    ("Draw", ["Drag"]),
    ("Erase", ["Drag from a cell"]),
    ("Select", ["Shift+drag"]),
    ("Pick Up an Object", ["Shift+click"]),
    ("Stamp and Keep", ["Shift+click"]),
    ("Pan", ["Right-drag", "Middle"]),
    ("Zoom", ["Wheel", "Pinch"]),
]


def install(context: Context) -> list[Action]:
    show = partial(_show_sheet, context)
    return [Action("keys", "Keys and Mouse", show, "Help", 30, ("F1", "Ctrl+/"), "ph.keyboard")]


def _sections(actions: Actions) -> dict[str, Lines]:
    """One for each menu, and for each submenu that has three lines or more."""
    rows = [row for row in actions.rows if row.menu and actions.keys_of(row)]
    lines = {row.id: line for row in rows if (line := _line(row, actions))}
    sizes = Counter(row.menu for row in rows if row.id in lines)
    sections: dict[str, Lines] = {"Mouse": _MOUSE}
    for row in sorted(rows, key=lambda row: (_place(row), row.group)):
        if row.menu and row.id in lines:
            section = row.menu.split("/")[-1 if sizes[row.menu] > 2 else 0]
            sections.setdefault(section, []).append(lines[row.id])
    return sections


def _place(row: Action) -> int:
    menu = (row.menu or "").partition("/")[0]
    return -1 if menu == "Run" else MENUS.index(menu)


def _line(row: Action, actions: Actions) -> tuple[str, list[str]] | None:
    """One line stands for all four arrows, or all ten digits, while they have their usual keys."""
    text, keys = row.summary or row.title.rstrip("…"), actions.keys_of(row)
    family, way = row.id.rpartition("-")[0], keys[0].rpartition("+")[2]
    siblings = [each for each in actions.rows if each.id.rpartition("-")[0] == family]
    is_digit = row.id == f"{family}-{keys[0]}"
    if not (is_digit or way in DIRECTIONS) or any(map(actions.is_remapped, siblings)):
        return text, list(dict.fromkeys(map(key_name, keys)))
    if is_digit:
        return (text.removesuffix(" 0"), ["0 to 9"]) if way == "0" else None
    arrows = key_name(keys[0]).removesuffix(key_name(way)) + "Arrows"
    return (text.removesuffix(" Left"), [arrows]) if way == "Left" else None


def _in_columns(sections: dict[str, Lines]) -> list[list[str]]:
    """The titles in each column, in their order, such that the longest column is shortest."""
    titles = list(sections)
    ways = (
        [titles[start:end] for start, end in pairwise((0, *breaks, len(titles)))]
        for breaks in combinations(range(1, len(titles)), min(_COLUMNS, len(titles)) - 1)
    )
    return min(ways, key=lambda way: max(sum(len(sections[t]) + 2 for t in each) for each in way))


def _column(sections: dict[str, Lines]) -> QBoxLayout:
    column = layouts.column(spacing=2)
    for title, lines in sections.items():
        if column.count():
            column.addSpacing(12)
        column.addWidget(label(title, "heading"))
        for text, keys in lines:
            column.addLayout(layouts.row((label(text), 1), *(label(key, "key") for key in keys)))
    column.addStretch()
    return column


def _show_sheet(context: Context) -> None:
    sheet, sections = QWidget(), _sections(context.actions)
    columns = (
        _column({title: sections[title] for title in each}) for each in _in_columns(sections)
    )
    layouts.row(*columns, on=sheet, margins=(20, 14, 20, 8), spacing=22)
    scroller = QScrollArea(widgetResizable=True)
    scroller.setAccessibleName("Keys and mouse")
    scroller.setWidget(sheet)
    dialog = QDialog(context.window)
    dialog.setWindowTitle("Keys and Mouse")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    layouts.column(scroller, on=dialog)
    dialog.ensurePolished()
    dialog.resize(
        (sheet.sizeHint() + QSize(14, 14)).boundedTo(dialog.screen().availableSize() * 0.95)
    )
    dialog.open()
