import sys
from pathlib import Path

import pytest
from platformdirs import windows

from lifeapp.core import folders
from lifeapp.core.folders import storage_path

KINDS = ("config", "data", "state", "cache")


@pytest.fixture(autouse=True)
def no_overrides(monkeypatch):
    for kind in KINDS:
        monkeypatch.delenv(f"LIFEAPP_{kind.upper()}_DIR", raising=False)


@pytest.fixture
def home(monkeypatch, tmp_path):
    """lifeapp's folder on Windows."""
    monkeypatch.setattr(folders, "PlatformDirs", windows.Windows)
    monkeypatch.setattr(windows, "get_win_folder", lambda _: str(tmp_path))
    return tmp_path / "lifeapp"


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.mark.parametrize("kind", KINDS)
def test_a_variable_chooses_the_folder_and_moves_nothing(kind, home, monkeypatch, tmp_path):
    fill(home, {"lifeapp/a": "1"})
    monkeypatch.setenv(f"LIFEAPP_{kind.upper()}_DIR", str(tmp_path / "chosen"))
    assert storage_path(kind, "a") == tmp_path / "chosen/a"
    assert contents(home) == {"lifeapp/a": "1"}


@pytest.mark.skipif(sys.platform != "linux", reason="XDG is Linux's convention")
@pytest.mark.parametrize("kind", KINDS)
def test_linux_follows_xdg(kind, monkeypatch, tmp_path):
    monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(tmp_path))
    fill(tmp_path, {"lifeapp/a": "1"})
    assert storage_path(kind, "a") == tmp_path / "lifeapp/a"
    assert contents(tmp_path) == {"lifeapp/a": "1"}


def test_the_doubled_folder_is_moved_up(home):
    files = {"settings.ini": "1", "My patterns/guns/a.rle": "2", "recovery/b.edited": "3"}
    fill(home / "lifeapp", files)
    for kind, name in ("config", "settings.ini"), ("data", "My patterns"), ("state", "recovery"):
        assert storage_path(kind, name) == home / name
    assert contents(home) == files
    assert not (home / "lifeapp").exists()


def test_moving_overwrites_nothing(home):
    fill(home / "My patterns", {"a.rle": "1", "old a.rle": "2"})
    fill(home / "lifeapp/My patterns", {"a.rle": "3", "b.rle": "4"})
    assert contents(storage_path("data", "My patterns")) == {
        "a.rle": "1",
        "old a.rle": "2",
        "old old a.rle": "3",
        "b.rle": "4",
    }


def test_what_cannot_be_moved_is_used_where_it_is(home, monkeypatch):
    def in_use(*_):
        raise PermissionError

    fill(home, {"lifeapp/recovery/a.tab": "1"})
    monkeypatch.setattr(Path, "rename", in_use)
    assert contents(storage_path("state", "recovery")) == {"a.tab": "1"}


def test_a_stored_path_follows_its_file_to_the_new_folder(home):
    fill(home, {"lifeapp/My patterns/a.rle": "o!"})
    stored = str(home / "lifeapp/My patterns/a.rle")
    assert folders.stored_path(stored) == Path(stored)
    storage_path("data", "My patterns")
    assert folders.stored_path(stored).read_text() == "o!"
