"""Asking for files and folders. Each function returns at once, and calls back if one is chosen."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from os.path import isdir, lexists
from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QHeaderView, QToolButton, QTreeView, QWidget

from lifeapp.core.rule import Rule
from lifeapp.formats import READABLE, writable_for
from lifeapp.rules import user_rule_folder
from lifeapp.ui.common.recent_files import recent_files
from lifeapp.ui.context import Context

Chosen = Callable[[Path], object]

SAVED_IN = "files/saved-in"
_LAST_SCRIPT = "files/last-script"
_LONGEST_STEM = 50
#: Where the system has no dialog, Qt draws one, with black icons that a dark theme would hide.
_ICONS = {
    "backButton": "ph.arrow-left",
    "forwardButton": "ph.arrow-right",
    "toParentButton": "ph.arrow-up",
    "newFolderButton": "ph.folder-plus",
    "listModeButton": "ph.squares-four",
    "detailModeButton": "ph.list-bullets",
}


def ask_to_open(context: Context, chosen: Chosen) -> None:
    endings = [ending for known in READABLE for ending in known.extensions]
    dialog = _dialog(context, "Open", chosen, _opened_from(context))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    patterns = _filter("Patterns", [*endings, ".gz", ".zip", ".rule"])
    dialog.setNameFilters([patterns, "All files (*)"])
    dialog.open()


def ask_for_table(context: Context, chosen: Chosen) -> None:
    folders = [*_opened_from(context), user_rule_folder()]
    dialog = _dialog(context, "Choose a Rule Table", chosen, folders)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([_filter("Rule tables", [".rule", ".table", ".tree"]), "All files (*)"])
    dialog.open()


def ask_for_script(context: Context, chosen: Chosen) -> None:
    def remember(path: Path) -> None:
        context.settings.set(_LAST_SCRIPT, str(path))
        chosen(path)

    last = context.settings.get(_LAST_SCRIPT, "")
    dialog = _dialog(context, "Run Script", remember, [os.path.dirname(last)])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilter(_filter("Python scripts", [".py"]))
    dialog.setLabelText(QFileDialog.DialogLabel.Accept, "Run")
    dialog.selectFile(os.path.basename(last))
    dialog.open()


def ask_to_save(context: Context, rule: Rule, suggestion: Path, chosen: Chosen) -> None:
    kinds = {known.name: known.extensions for known in writable_for(rule)}
    ask_to_write(context, "Save As", kinds, suggestion, chosen)


def ask_to_write(
    context: Context,
    title: str,
    kinds: Mapping[str, Sequence[str]],
    suggestion: Path,
    chosen: Chosen,
) -> None:
    """Given the endings of each kind of file. The dialog itself asks before one is replaced."""
    endings = {_filter(name, kind): kind for name, kind in kinds.items()}
    own = [str(suggestion.parent)] if suggestion.is_absolute() else []
    folders = [*own, context.settings.get(SAVED_IN, "")]

    def remember(path: Path) -> None:
        context.settings.set(SAVED_IN, str(path.parent))
        chosen(path)

    dialog = _dialog(context, title, remember, [f for f in folders if os.access(f, os.W_OK)])
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(endings))
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(endings[name][0]))
    for name in endings:
        if suggestion.suffix.lower() in endings[name]:
            dialog.selectNameFilter(name)
    dialog.setDefaultSuffix(endings[dialog.selectedNameFilter()][0])
    dialog.selectFile(suggestion.name)
    dialog.open()


def ask_for_folder(
    context: Context, title: str, chosen: Chosen, form: QWidget | None = None
) -> None:
    """A `form` that asks cannot be used, or closed, until it has the answer."""
    dialog = _dialog(context, title, chosen, _opened_from(context), form)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def file_stem(name: str) -> str:
    """A file name, short of its ending, that is safe on any system."""
    words = re.findall(r"\w+", re.sub("['’]", "", name.lower()))
    return "-".join(words)[:_LONGEST_STEM] or "pattern"


def unused_path(folder: Path, stem: str, ending: str) -> Path:
    """Numbered if need be."""
    paths = (folder / f"{stem}{f'-{n}' * (n > 1)}{ending}" for n in count(1))
    return next(path for path in paths if not lexists(path))


def _opened_from(context: Context) -> list[Path]:
    return [path.parent for path in recent_files(context.settings)]


def _dialog(
    context: Context,
    title: str,
    chosen: Chosen,
    folders: Iterable[Path | str],
    form: QWidget | None = None,
) -> QFileDialog:
    """It starts in the first of the folders that exists, or else among the user's documents."""
    start = next(filter(isdir, [*folders, user_documents_path()]), Path.home())
    dialog = QFileDialog(form or context.window, title, str(start))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    for name, icon in _ICONS.items():
        if button := dialog.findChild(QToolButton, name):
            button.setIcon(context.theme.icon(icon))
    if files := dialog.findChild(QTreeView):
        files.hideColumn(2)  # It would call a pattern an “RLE bitmap image”.
        files.header().setStretchLastSection(False)
        files.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        files.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    dialog.resize(760, 480)
    return dialog


def _filter(name: str, endings: Iterable[str]) -> str:
    return f"{name} ({' '.join(f'*{ending}' for ending in dict.fromkeys(endings))})"
