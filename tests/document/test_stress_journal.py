"""The checker with which scripts/stress/monkey.py looks for lost patterns."""

import tempfile

import pytest

from lifeapp import formats
from lifeapp.document.document import Document
from lifeapp.document.recovery import TabFile
from scripts.stress.journal import NOTHING, Ledger, fingerprint

KILLED_AT = 100


@pytest.mark.parametrize(
    ("edited_at", "written", "lost"),
    [
        ((90, 91, 92), 3, 0),
        ((90, 91, 92), 2, 1),
        ((90, 99, 99.5), 1, 0),
        ((90, 99, 99.5), 2, 0),
        ((90, 99, 99.5), 3, 0),
        ((90, 91, 99.5), 1, 1),
        ((90, 99, 99.5), 0, 1),
        ((99, 99, 99.5), 0, 0),
    ],
)
def test_only_the_edits_just_before_a_kill_may_be_missing(
    tmp_path, monkeypatch, edited_at, written, lost
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    folder, journal = tmp_path / "recovery", tmp_path / "journals" / "0"
    document, file, old, lines = Document("cells"), TabFile(folder), NOTHING, []
    for length, when in enumerate(edited_at, 1):
        document.edit("Draw", formats.parse(f"{length}o!").pattern.cells)
        lines.append(f"{when} design {old} {(old := fingerprint(document.timeline))}\n")
        if length <= written:
            file.keep(document.state, {})
    file.release()
    journal.parent.mkdir()
    journal.write_text("".join(lines))
    assert Ledger(folder).count_lost(journal, KILLED_AT) == lost
    assert len(list(tmp_path.glob("lifeapp-loss-*/journals/0"))) == lost
    assert len(list(tmp_path.glob("lifeapp-loss-*/recovery/*.tab"))) == bool(lost and written)
