import os
import plistlib
import shutil
import subprocess
import sys
from configparser import RawConfigParser
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from lifeapp.cli import main
from lifeapp.launcher import macos

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the launcher of another system")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME", "APPDATA", "LIFEAPP_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path


def launcher(*arguments):
    result = CliRunner().invoke(main, ["launcher", *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr


@on_linux
def test_a_desktop_entry_comes_and_goes(home, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/my $5/100%/python")
    launcher()
    (parser := RawConfigParser()).read(home / "applications/lifeapp.desktop")
    entry = parser["Desktop Entry"]
    assert entry["Exec"] == r'"/my \\$5/100%%/python" -P -m lifeapp.cli.gui %f'
    assert list(home.glob(f"icons/hicolor/*/apps/{entry['Icon']}.svg"))
    if shutil.which("update-mime-database"):
        assert f"{entry['MimeType'].rstrip(';')}:*.rle\n" in (home / "mime/globs2").read_text()
    for _ in range(2):
        launcher("--remove")
    files = filter(Path.is_file, home.rglob("*"))
    assert not [path for path in files if "life" in path.name or b"life" in path.read_bytes()]


@pytest.mark.skipif(sys.platform == "win32", reason="the bundle holds a shell script")
def test_a_mac_bundle_comes_and_goes(home, monkeypatch):
    python = home / "it's python"
    python.symlink_to(shutil.which("echo"))
    monkeypatch.setattr(sys, "executable", str(python))
    contents = macos.install() / "Contents"
    info = plistlib.loads((contents / "Info.plist").read_bytes())
    with Image.open(contents / "Resources" / info["CFBundleIconFile"]) as icon:
        assert icon.format == "ICNS"
    program = contents / "MacOS" / info["CFBundleExecutable"]
    assert subprocess.check_output([program]) == b"-P -m lifeapp.cli.gui\n"
    for _ in range(2):
        macos.remove()
    assert not os.listdir(home / "Applications")


@pytest.mark.skipif(sys.platform != "win32", reason="the launcher of another system")
def test_a_shortcut_and_file_types_come_and_go(home, monkeypatch):
    import winreg

    from lifeapp.launcher import windows

    def value(path, name=""):
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, rf"{windows._CLASSES}\{path}") as key:
            return winreg.QueryValueEx(key, name)[0]

    monkeypatch.setattr(windows, "_CLASSES", r"Software\lifeapp-tests")
    launcher()
    (shortcut,) = home.rglob("*.lnk")
    for text in ("-m lifeapp.cli.gui", "lifeapp.ico"):
        assert text.encode("utf-16-le") in shortcut.read_bytes()
    assert b"pythonw.exe" in shortcut.read_bytes()
    assert value(r".rle\OpenWithProgids", "lifeapp.pattern") == ""
    assert Path(value(r"lifeapp.pattern\shell\open\command").split('"')[1]).exists()
    for _ in range(2):
        launcher("--remove")
    assert not list(filter(Path.is_file, home.rglob("*")))
    for place in [("lifeapp.pattern",), (r".rle\OpenWithProgids", "lifeapp.pattern")]:
        with pytest.raises(FileNotFoundError):
            value(*place)
