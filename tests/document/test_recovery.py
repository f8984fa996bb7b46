import shutil
from pathlib import Path

import pytest

from lifeapp.core.cells import Cells
from lifeapp.core.errors import FormatError
from lifeapp.core.pattern import Pattern
from lifeapp.core.rect import Rect
from lifeapp.document import recovery, recovery_log
from lifeapp.document.document import Document
from lifeapp.document.recovery import TabFile
from lifeapp.document.soups import random_cells
from lifeapp.rules import LIFE, parse_rule
from tests.pictures import BLOCK, GLIDER, cells

LATE = 10**5000
HERE = Path(__file__).parent


def worked_on():
    document = Document("cells")
    document.load(Pattern(cells(GLIDER), LIFE, LATE, "Zoë’s", "Me", "a\nb"), path=Path("/a.rle"))
    document.go_to(LATE + 8)
    document.edit("Draw", document.cells | cells(BLOCK, -(10**30), 0), parse_rule("B36/S23"))
    document.bookmark(LATE + 8, "here")
    document.go_to(LATE + 12)
    return document


def adopted(path):
    file, document = TabFile(path.parent, path.stem), Document("cells")
    document.restore(file.adopt(path)[0])
    file.release()
    return document


def check_is_worked_on(document):
    present = cells(GLIDER, 3, 3) | cells(BLOCK, -(10**30), 0)
    assert document.pattern == Pattern(
        present, parse_rule("B36/S23"), LATE + 12, "Zoë’s", "Me", "a\nb"
    )
    assert (document.details.path, document.modified) == (Path("/a.rle"), True)
    assert document.timeline.bookmarks == ((LATE + 8, "here"),)
    document.go_to(LATE)
    assert (document.cells, document.rule) == (cells(GLIDER), LIFE)


def left_behind(folder, document):
    file = TabFile(folder)
    file.keep(document.state, {})
    file.release()
    return folder / f"{file.name}.tab"


def test_work_comes_back_with_its_past_and_its_undo(tmp_path):
    left_behind(tmp_path, worked_on())
    [path] = recovery.abandoned(tmp_path)
    check_is_worked_on(document := adopted(path))
    document.undo()
    document.undo()
    assert (document.cells, document.timeline.bookmarks) == (cells(GLIDER, 2, 2), ())


@pytest.mark.parametrize("name", ["recovery-version-1/late.edited", "recovery-version-2.tab"])
def test_a_file_of_each_version_opens_and_opens_again(tmp_path, name):
    shutil.copy(HERE / name, tmp_path)
    for _ in range(2):
        [path] = recovery.abandoned(tmp_path)
        check_is_worked_on(adopted(path))
    assert [path.suffix for path in tmp_path.iterdir()] == [".tab"]


def test_an_old_file_that_outlived_its_migration_is_not_brought_back_twice(tmp_path):
    old = Path(shutil.copy(HERE / "recovery-version-1/late.edited", tmp_path))
    file = TabFile(tmp_path, old.stem)
    state, _ = file.adopt(old)
    shutil.copy(HERE / "recovery-version-1/late.edited", tmp_path)
    file.close(state, {})
    assert recovery.abandoned(tmp_path) == []


def test_a_file_of_a_later_version_is_left_alone(tmp_path):
    path = left_behind(tmp_path, worked_on())
    path.write_bytes(later := path.read_bytes().replace(b"recovery 2", b"recovery 3"))
    with pytest.raises(FormatError, match="newer lifeapp"):
        adopted(path)
    assert path.read_bytes() == later


def test_running_copies_leave_each_other_alone(tmp_path):
    first = TabFile(tmp_path)
    first.keep(worked_on().state, {})
    assert recovery.abandoned(tmp_path) == []
    with pytest.raises(FormatError, match="Another copy"):
        adopted(tmp_path / f"{first.name}.tab")


def test_closed_work_stays_while_what_was_only_viewed_makes_way(tmp_path):
    viewed = Document("cells")
    viewed.load(Pattern(cells(BLOCK), LIFE, name="Block"))
    for document in (worked_on(), *[viewed] * 40):
        TabFile(tmp_path).close(document.state, {})
    *latest, oldest = map(recovery.describe, recovery.closed(tmp_path))
    assert [(each.title, each.likeness.population) for each in latest] == [("Block", 4)] * 30
    check_is_worked_on(adopted(oldest.path))


def test_only_what_has_changed_is_written(tmp_path):
    document, file = Document("tiles"), TabFile(tmp_path)
    document.edit("Fill", Cells.flat(random_cells(Rect(0, 0, 2048, 2048), 0.5, 1)))
    file.keep(document.state, {})
    path = tmp_path / f"{file.name}.tab"
    first = path.stat()
    document.edit("Draw", document.cells | cells(BLOCK, 100, 100) | cells(BLOCK, 102, 100))
    file.keep(document.state, {})
    assert first.st_size > 500_000 and path.stat().st_ino == first.st_ino
    assert path.stat().st_size - first.st_size < 10_000


def test_a_log_does_not_grow_for_ever(tmp_path):
    document, file = Document("tiles"), TabFile(tmp_path)
    document.history.budget = 0
    for seed in range(40):
        document.edit("Fill", Cells.flat(random_cells(Rect(0, 0, 1024, 1024), 0.5, seed)))
        file.keep(document.state, {})
        file.compact(document.state)
    assert (tmp_path / f"{file.name}.tab").stat().st_size < 2_000_000


def test_a_write_that_is_cut_short_anywhere_leaves_the_state_before(tmp_path, monkeypatch):
    monkeypatch.setattr(recovery_log, "_MOST_TILES", 1)
    document, file = worked_on(), TabFile(tmp_path)
    path = tmp_path / f"{file.name}.tab"
    file.keep(document.state, {})
    before = path.stat().st_size
    document.edit("Draw", drawn := cells(BLOCK) | cells(GLIDER, 70, 0) | cells("O", 5, 200))
    file.keep(document.state, {})
    file.release()
    whole = path.read_bytes()
    for end in range(before, len(whole), 97):
        for rest in (b"", bytes(len(whole) - end)):
            path.write_bytes(whole[:end] + rest)
            check_is_worked_on(adopted(path))
    path.write_bytes(whole[:-1])
    resumed = TabFile(tmp_path, file.name)
    resumed.adopt(path)
    resumed.keep(document.state, {})
    resumed.release()
    assert adopted(path).cells == drawn


@pytest.mark.parametrize("name", ["recovery-version-1/late.edited", "recovery-version-2.tab"])
def test_damage_anywhere_is_harmless_or_named(tmp_path, name):
    whole, path = (HERE / name).read_bytes(), tmp_path / Path(name).name
    for place in range(0, len(whole), 13):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        try:
            assert adopted(path).cells.population == 9
        except FormatError as error:
            assert "damaged" in str(error) and path.with_suffix(".damaged").exists()
