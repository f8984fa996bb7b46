"""Linux and the BSDs: a desktop entry, an icon and a MIME type."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_data_path

from lifeapp.core.folders import shipped
from lifeapp.launcher.common import ARGUMENTS, EXTENSIONS

_ENTRY = "applications/lifeapp.desktop"
_ICON = "icons/hicolor/scalable/apps/lifeapp.svg"
_TYPES = "mime/packages/lifeapp.xml"
_TYPES_XML = """<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-life-pattern">
    <comment>Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="lifeapp"/>
    {}
  </mime-type>
</mime-info>
"""


def install() -> Path:
    resources, home = shipped("resources"), user_data_path()
    entry = (resources / "lifeapp.desktop").read_text("utf-8")
    command = " ".join([_quoted(sys.executable), *ARGUMENTS])
    files = {
        _ENTRY: entry.replace("Exec=lifeapp-gui", f"Exec={command}"),
        _ICON: (resources / "lifeapp.svg").read_text("utf-8"),
        _TYPES: _TYPES_XML.format("".join(f'<glob pattern="*{end}"/>' for end in EXTENSIONS)),
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, "utf-8", "surrogateescape")
    _tell_the_desktop(home)
    return home / _ENTRY


def remove() -> None:
    home = user_data_path()
    for name in (_ENTRY, _ICON, _TYPES):
        (home / name).unlink(missing_ok=True)
    _tell_the_desktop(home)


def _quoted(argument: str) -> str:
    """An entry escapes twice: as an argument, and then as a string."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'


def _tell_the_desktop(home: Path) -> None:
    indexers = {"update-mime-database": "mime", "update-desktop-database": "applications"}
    for program, folder in indexers.items():
        if shutil.which(program):
            subprocess.run([program, home / folder], capture_output=True)
