"""Asks whether to save the design or the generation on screen, with a picture of each."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from lifeapp.core.numbers import readable
from lifeapp.core.pattern import Pattern
from lifeapp.core.words import counted
from lifeapp.render.palette import Palette
from lifeapp.render.picture import thumbnail
from lifeapp.ui.style.layouts import row
from lifeapp.ui.style.rows import to_image
from lifeapp.ui.style.widgets import Form, label

_PICTURE = QSize(220, 160)


def picture_of(pattern: Pattern, palette: Palette) -> QImage:
    """For any thread. It has the pixels that a dense screen needs."""
    image = to_image(thumbnail(pattern, 2 * _PICTURE.width(), 2 * _PICTURE.height(), palette))
    image.setDevicePixelRatio(2)
    return image


class VersionForm(Form):
    def __init__(
        self, parent: QWidget, design: tuple[Pattern, QImage], on_screen: tuple[Pattern, QImage]
    ) -> None:
        super().__init__(parent, "Save", "Save")
        self._design, other = _choice("As last edited", *design), _choice("On screen", *on_screen)
        self._remember = QCheckBox("Remember this for the tab")
        self._remember.setAccessibleName("Remember")
        self.fields.setSpacing(12)
        self.fields.addWidget(label("Which do you want in the file?", "heading"))
        self.fields.addLayout(row(self._design, other))
        self.fields.addWidget(self._remember)
        self._design.setChecked(True)
        self._design.setFocus()

    @property
    def is_design(self) -> bool:
        return self._design.isChecked()

    @property
    def is_remembered(self) -> bool:
        return self._remember.isChecked()


def _choice(name: str, pattern: Pattern, picture: QImage) -> QToolButton:
    cells = counted(pattern.population, "cell")
    choice = QToolButton()
    choice.setText(f"{name}\nGeneration {readable(pattern.generation)}, {cells}")
    choice.setAccessibleName(name)
    choice.setProperty("role", "picture")
    choice.setIcon(QIcon(QPixmap.fromImage(picture)))
    choice.setIconSize(_PICTURE)
    choice.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    choice.setCheckable(True)
    choice.setAutoExclusive(True)
    return choice
