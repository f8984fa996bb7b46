"""macOS: an application bundle.

It claims no file types: Finder hands over files as events, which the window does not read.
"""

import plistlib
import shlex
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from lifeapp import __version__
from lifeapp.launcher.common import ARGUMENTS, write_icon

_INFO = {
    "CFBundleName": "lifeapp",
    "CFBundleIdentifier": "local.lifeapp",
    "CFBundlePackageType": "APPL",
    "CFBundleShortVersionString": __version__,
    "CFBundleExecutable": "lifeapp",
    "CFBundleIconFile": "lifeapp.icns",
    "NSHighResolutionCapable": True,
}


def install() -> Path:
    contents = _bundle() / "Contents"
    write_icon(contents / "Resources/lifeapp.icns")
    (contents / "Info.plist").write_bytes(plistlib.dumps(_INFO))
    program = contents / "MacOS/lifeapp"
    program.parent.mkdir(exist_ok=True)
    program.write_text(f"#!/bin/sh\nexec {shlex.join([sys.executable, *ARGUMENTS])}\n", "utf-8")
    program.chmod(0o755)
    return _bundle()


def remove() -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(_bundle())


def _bundle() -> Path:
    return Path.home() / "Applications/lifeapp.app"
