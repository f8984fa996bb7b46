import os
import stat
import subprocess
import sys

import pytest

from lifeapp.formats import drafts
from lifeapp.formats.atomic import replacing
from lifeapp.formats.drafts import remove_abandoned_drafts

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems wait longer")

WRITER = """
import sys
from lifeapp.formats.atomic import replacing
with replacing(sys.argv[1]):
    print(flush=True)
    input()
"""


def save(path):
    with replacing(path) as file:
        file.write(b"saved")


def test_the_next_save_removes_a_draft_only_once_its_writer_is_dead(tmp_path):
    command, pipe = [sys.executable, "-c", WRITER, tmp_path / "a.rle"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as writer:
        writer.stdout.readline()
        (draft,) = tmp_path.iterdir()
        os.utime(draft, (0, 0))
        save(tmp_path / "b.rle")
        assert draft.exists()
        writer.kill()
    save(tmp_path / "b.rle")
    assert os.listdir(tmp_path) == ["b.rle"]


def test_a_draft_of_this_process_is_kept(tmp_path):
    with replacing(tmp_path / "a.rle"):
        remove_abandoned_drafts(tmp_path)
    assert os.listdir(tmp_path) == ["a.rle"]


def test_a_draft_that_is_removed_before_it_is_locked_is_made_again(tmp_path, monkeypatch):
    lock = drafts.fcntl.flock

    def late(*arguments):
        monkeypatch.undo()
        remove_abandoned_drafts(tmp_path)
        lock(*arguments)

    monkeypatch.setattr(drafts.fcntl, "flock", late)
    save(tmp_path / "a.rle")
    assert (tmp_path / "a.rle").read_bytes() == b"saved"


def test_a_draft_of_the_first_release_must_be_old_and_closed(tmp_path):
    draft, other = tmp_path / ".lifeapp-0123456789ab.tmp", tmp_path / ".lifeapp-notes.tmp"
    draft.touch()
    other.touch()
    remove_abandoned_drafts(tmp_path)
    for path in draft, other:
        os.utime(path, (0, 0))
    with draft.open("ab"):
        remove_abandoned_drafts(tmp_path)
    assert draft.exists()
    remove_abandoned_drafts(tmp_path)
    assert list(tmp_path.iterdir()) == [other]


def test_removing_never_raises(tmp_path):
    (tmp_path / ".lifeapp-0123456789abcdef.tmp").mkdir()
    os.mkfifo(tmp_path / ".lifeapp-fedcba9876543210.tmp")
    for folder in tmp_path, tmp_path / "missing", "nul\0":
        remove_abandoned_drafts(folder)
    assert len(os.listdir(tmp_path)) == 2


def test_a_large_folder_is_listed_once(tmp_path, monkeypatch):
    listed = []
    monkeypatch.setattr(os, "listdir", lambda folder: listed.append(folder) or ["a"] * 100_000)
    save(tmp_path / "a.rle")
    save(tmp_path / "b.rle")
    assert listed == [tmp_path]


def test_the_file_is_flushed_before_the_rename_and_the_folder_after(tmp_path, monkeypatch):
    path, flushed = tmp_path / "a.rle", []

    def fsync(descriptor):
        flushed.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), path.exists()))

    monkeypatch.setattr(os, "fsync", fsync)
    save(path)
    assert flushed == [(False, False), (True, True)]
