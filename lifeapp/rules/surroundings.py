"""The places where rule tables are looked for."""

import os
import re
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from lifeapp.core.folders import storage_path
from lifeapp.rules.tabulated import Tabulated


class Surroundings(NamedTuple):
    """What came with a pattern."""

    #: The files in its own text or archive, by base name. Only those that are needed are read.
    files: Mapping[str, bytes] = MappingProxyType({})
    #: The folder that it is in.
    folder: Path | None = None
    #: The table that it already runs under.
    table: Tabulated | None = None


NOTHING = Surroundings()


def is_table_name(name: str) -> bool:
    return bool(re.fullmatch(r'[^\s/\\:"<>|?*]{1,250}', name)) and name.isprintable()


def user_rule_folder() -> Path:
    """Where the user's own .rule files belong. It need not exist."""
    return storage_path("data", "rules")


def user_folders() -> list[Path]:
    """Those of LIFEAPP_RULES, the user's rule folder, and the one that Golly keeps for the user."""
    listed = filter(None, os.environ.get("LIFEAPP_RULES", "").split(os.pathsep))
    if sys.platform == "win32":
        golly = Path(os.environ.get("APPDATA") or _home(), "Golly")
    elif sys.platform == "darwin":
        golly = _home() / "Library/Application Support/Golly"
    else:
        golly = _home() / ".golly"
    folders = [*(Path(os.path.expanduser(each)).absolute() for each in listed), user_rule_folder()]
    return folders + _existing([golly / "Rules"])


def golly_folders() -> list[Path]:
    """The Rules folder of each Golly that is installed, or unpacked in a usual place."""
    home = _home()
    parents = [home / each for each in ("", "Applications", "Desktop", "Downloads")]
    if sys.platform == "win32":
        variables = ("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA")
        parents += [Path(os.environ[each]) for each in variables if each in os.environ]
    elif sys.platform == "darwin":
        parents = [home, home / "Applications", Path("/Applications")]  # Others need permission.
    else:
        parents += map(Path, ("/usr/share", "/usr/local/share", "/opt"))
    programs = filter(None, map(shutil.which, ("golly", "bgolly")))
    installed = [Path(os.path.realpath(program)).parent for program in programs]
    installed += [folder.parent / "share/golly" for folder in installed]
    for parent in parents:
        names = [name for name in names_in(parent) if name.lower().startswith("golly")]
        installed += [parent / name for name in sorted(names, reverse=True)]
    return _existing([folder / "Rules" for folder in dict.fromkeys(installed)])


def names_in(folder: Path) -> list[str]:
    """The names of its files and folders, or none if it cannot be read."""
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _home() -> Path:
    return Path(os.path.expanduser("~"))


def _existing(folders: list[Path]) -> list[Path]:
    return [folder for folder in folders if os.path.isdir(folder)]
