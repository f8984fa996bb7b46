"""Windows: a shortcut in the Start menu, and a place in “Open with” for pattern files."""

import ctypes
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from uuid import UUID

from lifeapp.core.folders import storage_path
from lifeapp.launcher.common import ARGUMENTS, EXTENSIONS, write_icon

assert sys.platform == "win32"

import winreg  # noqa: E402

_USER = winreg.HKEY_CURRENT_USER
_CLASSES = r"Software\Classes"
_TYPE = "lifeapp.pattern"
_ASSOCIATIONS_CHANGED = 0x08000000

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
#: The places of methods in those interfaces.
_QUERY, _RELEASE, _SAVE, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 0, 2, 6, 11, 17, 20


def install() -> Path:
    python = Path(sys.executable).with_name("pythonw.exe")  # It opens no console.
    arguments, icon = subprocess.list2cmdline(ARGUMENTS), _icon()
    write_icon(icon)
    _write_shortcut(_shortcut(), python, arguments, icon)
    _set(_TYPE, "", "Life pattern")
    _set(rf"{_TYPE}\DefaultIcon", "", str(icon))
    _set(rf"{_TYPE}\shell\open", "FriendlyAppName", "lifeapp")
    _set(rf"{_TYPE}\shell\open\command", "", f'"{python}" {arguments} "%1"')
    for extension in EXTENSIONS:
        _set(rf"{extension}\OpenWithProgids", _TYPE, "")
    _tell_explorer()
    return _shortcut()


def remove() -> None:
    _shortcut().unlink(missing_ok=True)
    _icon().unlink(missing_ok=True)
    for extension in EXTENSIONS:
        name = rf"{_CLASSES}\{extension}\OpenWithProgids"
        with suppress(FileNotFoundError), winreg.OpenKey(_USER, name, 0, winreg.KEY_WRITE) as key:
            winreg.DeleteValue(key, _TYPE)
    for part in (r"\shell\open\command", r"\shell\open", r"\shell", r"\DefaultIcon", ""):
        with suppress(FileNotFoundError):
            winreg.DeleteKey(_USER, rf"{_CLASSES}\{_TYPE}{part}")
    _tell_explorer()


def _shortcut() -> Path:
    return Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/lifeapp.lnk")


def _icon() -> Path:
    return storage_path("data", "lifeapp.ico")


def _set(path: str, name: str, value: str) -> None:
    with winreg.CreateKey(_USER, rf"{_CLASSES}\{path}") as key:
        winreg.SetValueEx(key, name, 0, winreg.REG_SZ, value)


def _tell_explorer() -> None:
    ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)


def _write_shortcut(path: Path, program: Path, arguments: str, icon: Path) -> None:
    """Through COM, for which Python has no module. A failure is an OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    link, file, ole = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.oledll.ole32
    ole.CoInitialize(None)
    ole.CoCreateInstance(_SHELL_LINK, None, 1, _I_SHELL_LINK, ctypes.byref(link))
    _call(link, _SET_PATH, str(program))
    _call(link, _SET_ARGUMENTS, arguments)
    _call(link, _SET_ICON, str(icon), 0)
    _call(link, _QUERY, _I_PERSIST_FILE, ctypes.byref(file))
    _call(file, _SAVE, str(path), 1)
    _call(file, _RELEASE)
    _call(link, _RELEASE)


def _call(interface: ctypes.c_void_p, place: int, *arguments: object) -> None:
    method = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * len(arguments))
    method(place, "method")(interface, *arguments)
