import errno
import os
import sys
from pathlib import Path

import pytest

from lifeapp.core import files
from lifeapp.core.errors import FormatError
from lifeapp.formats.atomic import replacing


@pytest.fixture
def old(tmp_path):
    (tmp_path / "a.rle").write_text("old")
    return tmp_path / "a.rle"


def refuse_renames(monkeypatch, times, winerror):
    """Returns the list of the pauses that follow."""
    rename, pauses = Path.replace, []

    def held(source, target):
        if len(pauses) < times:
            error = PermissionError(errno.EACCES, "Access is denied")
            error.winerror = winerror
            raise error
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(files.time, "sleep", pauses.append)
    return pauses


def save(path):
    with replacing(path) as file:
        file.write(b"new")


@pytest.mark.parametrize("winerror", [5, 32])
def test_saving_outwaits_a_scanner(old, monkeypatch, winerror):
    refuse_renames(monkeypatch, 3, winerror)
    save(old)
    assert old.read_text() == "new"


@pytest.mark.parametrize(("winerror", "waits"), [(32, True), (None, False)])
def test_a_lasting_refusal_leaves_the_old_file(old, monkeypatch, winerror, waits):
    pauses = refuse_renames(monkeypatch, 1000, winerror)
    with pytest.raises(FormatError, match="Access is denied"):
        save(old)
    assert bool(pauses) == waits
    assert (old.read_text(), os.listdir(old.parent)) == ("old", [old.name])


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file can be replaced")
def test_saving_waits_for_a_real_reader(old, monkeypatch):
    with old.open() as reader:
        monkeypatch.setattr(files.time, "sleep", lambda _: reader.close())
        save(old)
        assert reader.closed
    assert old.read_text() == "new"


def test_trying_a_folder_leaves_nothing(tmp_path):
    files.try_writing_in(tmp_path)
    assert not os.listdir(tmp_path)
