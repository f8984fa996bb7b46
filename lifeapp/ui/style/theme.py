"""The colours and icons of the window. Those of the cells are in lifeapp.render.palette."""

from string import Template
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QColor, QIcon, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication

from lifeapp.core.folders import shipped
from lifeapp.render.palette import DARK, LIGHT, Palette
from lifeapp.ui.settings import Settings
from lifeapp.ui.style import icons
from lifeapp.ui.style.widgets import application

CHOICES = ("system", "light", "dark")


class Colours(NamedTuple):
    """resources/style.qss uses them by name."""

    surface: str
    field: str
    raised: str
    hover: str
    line: str
    text: str
    muted: str
    disabled: str
    accent: str
    on_accent: str
    chosen: str
    #: Behind a white tick.
    ticked: str
    error: str


_LIGHT = Colours(
    surface="#f4f5f7",
    field="#ffffff",
    raised="#ffffff",
    hover="#e5e8ed",
    line="#d8dce3",
    text="#1e2430",
    muted="#5d6677",
    disabled="#aeb5c1",
    accent="#1f59dc",
    on_accent="#ffffff",
    chosen="#dbe6fd",
    ticked="#1f59dc",
    error="#c22d2d",
)
_DARK = Colours(
    surface="#1b1f27",
    field="#13161c",
    raised="#252a35",
    hover="#2e3441",
    line="#323947",
    text="#e3e7ee",
    muted="#9ca6b7",
    disabled="#555e6f",
    accent="#6ea8fe",
    on_accent="#0d1525",
    chosen="#273958",
    ticked="#3b7bea",
    error="#ff8a80",
)


class Theme(QObject):
    changed = Signal()

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        self._icons: dict[QAbstractButton | QAction, tuple[str, str]] = {}
        stored = settings.get("theme", "system")
        self.choice = stored if stored in CHOICES else "system"
        self._apply()
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)

    @property
    def colours(self) -> Colours:
        return _DARK if self.dark else _LIGHT

    @property
    def palette(self) -> Palette:
        """For drawing cells."""
        return DARK if self.dark else LIGHT

    def choose(self, choice: str) -> None:
        self.choice = choice
        self._settings.set("theme", choice)
        self._apply()

    def icon(self, name: str, colour: str = "text", sides: tuple[int, ...] = icons.SIDES) -> QIcon:
        """In one of the Colours as they are now, so ask again when the theme has changed."""
        colours = self.colours
        return icons.icon(name, getattr(colours, colour), colours.accent, colours.disabled, sides)

    def keep_icon(self, holder: QAbstractButton | QAction, name: str, colour: str = "text") -> None:
        """Give it an icon, and another whenever the theme changes."""
        self._icons[holder] = name, colour
        holder.destroyed.connect(lambda: self._icons.pop(holder))
        holder.setIcon(self.icon(name, colour))

    def _apply(self) -> None:
        light_desktop = application().styleHints().colorScheme() == Qt.ColorScheme.Light
        self.dark: bool = self.choice == "dark" or (self.choice == "system" and not light_desktop)
        folder = shipped("resources")
        template = Template((folder / "style.qss").read_text("utf-8"))
        sheet = template.substitute(self.colours._asdict(), resources=folder.as_posix())
        if sheet != application().styleSheet():
            if not application().styleSheet():
                application().setStyle("Fusion")
            application().setPalette(_qt_palette(self.colours))
            application().setStyleSheet(sheet)
        for holder, (name, colour) in self._icons.items():
            holder.setIcon(self.icon(name, colour))
        self.changed.emit()


def _qt_palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.raised), QColor(colours.surface))
    texts = [role.WindowText, role.Text, role.ButtonText, role.ToolTipText]
    for colour, roles in [
        (colours.text, texts),
        (colours.field, [role.Base]),
        (colours.surface, [role.AlternateBase]),
        (colours.raised, [role.ToolTipBase]),
        (colours.muted, [role.PlaceholderText]),
        (colours.accent, [role.Highlight, role.Accent, role.Link]),
        (colours.on_accent, [role.HighlightedText]),
    ]:
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.disabled))
    return palette
