"""The fields that say where a picture goes. They suggest a name that replaces nothing."""

from os.path import expanduser, isdir
from pathlib import Path

from platformdirs import user_pictures_path
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from lifeapp.export import ENDINGS
from lifeapp.ui.common.file_dialogs import ask_for_folder, file_stem, unused_path
from lifeapp.ui.context import Context
from lifeapp.ui.style.layouts import row
from lifeapp.ui.style.widgets import plain_tooltip

_FOLDER_KEY = "export/folder"
_FOLDER_NAME_PIXELS = 110


class Destination(QWidget):
    #: The user has typed a name with this ending of a picture's.
    ending_typed = Signal(str)

    def __init__(self, context: Context, ending: str) -> None:
        super().__init__()
        self._context, self._ending = context, ending
        details = context.frame.details
        self._stem = file_stem(details.name or (details.path.stem if details.path else ""))
        self._name = QLineEdit()
        self._name.setAccessibleName("File name")
        self._name.textEdited.connect(self._typed)
        self._button = QPushButton(autoDefault=False)
        self._button.setAccessibleName("Folder")
        self._button.setIcon(context.theme.icon("ph.folder"))
        self._button.clicked.connect(
            lambda: ask_for_folder(context, "Export To", self._go_to, self.window())
        )
        row((self._name, 1), self._button, on=self)
        self.setFocusProxy(self._name)
        known = context.settings.get(_FOLDER_KEY, ""), user_pictures_path()
        self._go_to(next((Path(each) for each in known if each and isdir(each)), Path.home()))

    @property
    def path(self) -> Path:
        """The name may be a whole path, and may lack its ending."""
        name = expanduser(self._name.text().strip() or self._unused_name())
        return self._folder / (name if Path(name).suffix else name + self._ending)

    def set_ending(self, ending: str) -> None:
        self._ending, name = ending, self._name.text()
        if not self._name.isModified():
            self._name.setText(self._unused_name())
        elif name.lower().endswith(ENDINGS) and not name.lower().endswith(ending):
            self._name.setText(name.rpartition(".")[0] + ending)
            self._name.setModified(True)

    def remember(self) -> None:
        self._context.settings.set(_FOLDER_KEY, str(self.path.parent))

    def _go_to(self, folder: Path) -> None:
        self._folder, name = folder, folder.name or str(folder)
        short = self.fontMetrics().elidedText(
            name, Qt.TextElideMode.ElideRight, _FOLDER_NAME_PIXELS
        )
        self._button.setText(short.replace("&", "&&"))
        self._button.setToolTip(plain_tooltip(str(folder)))
        self.set_ending(self._ending)

    def _unused_name(self) -> str:
        return unused_path(self._folder, self._stem, self._ending).name

    def _typed(self, name: str) -> None:
        if (ending := Path(name).suffix.lower()) in ENDINGS:
            self.ending_typed.emit(ending)
