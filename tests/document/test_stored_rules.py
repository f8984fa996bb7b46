import random

from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.document.document import Document
from lifeapp.document.recovery_log import RecoveryLog
from lifeapp.rules import parse_rule, read_table, rule_from
from tests.small_table import MARCH, MARCH_WEST

WALKER = Cells.of({(0, 0, 0): 1})


def opened(rule):
    document = Document("cells")
    document.load(Pattern(WALKER, rule))
    return document


def test_each_version_of_a_table_is_written_once_and_outlives_its_file(tmp_path):
    file, path = tmp_path / "March.rule", tmp_path / "a.tab"
    file.write_text(f"{MARCH}@NOTES\n{random.Random(1).randbytes(20_000).hex()}\n")
    document, log = opened(first := rule_from(f"{file}:T9,9")), RecoveryLog(path)
    file.unlink()
    log.write(document.state, {})
    size = path.stat().st_size
    document.reload_rule(read_table(MARCH_WEST))
    for x in range(1, 4):
        document.edit("Draw", WALKER.moved(x, 0))
        log.write(document.state, {})
        (log := RecoveryLog(path)).read()
    assert size > 20_000 > path.stat().st_size - size
    state, _ = log.read()
    assert state.moment.era.rule == document.rule != first
    restored = state.undo[0].moment.era.rule
    assert (restored, restored.unbounded.path) == (first, file)
    assert log.summary()["title"] == "Untitled"


def test_a_table_whose_state_was_cut_short_is_written_again(tmp_path):
    path, document = tmp_path / "a.tab", opened(parse_rule("Life"))
    (log := RecoveryLog(path)).write(document.state, {})
    document.set_rule(read_table(MARCH))
    log.write(document.state, {})
    path.write_bytes(path.read_bytes()[:-1])
    (log := RecoveryLog(path)).read()
    log.write(document.state, {})
    assert RecoveryLog(path).read()[0].moment.era.rule == document.rule


def test_a_built_in_rule_comes_back_though_a_table_has_taken_its_name(tmp_path, monkeypatch):
    built_in = parse_rule("WireWorld:P9,9")
    RecoveryLog(tmp_path / "a.tab").write(opened(built_in).state, {})
    (tmp_path / "WireWorld.rule").write_text(MARCH)
    monkeypatch.setenv("LIFEAPP_RULES", str(tmp_path))
    assert parse_rule("WireWorld").states == 3
    assert RecoveryLog(tmp_path / "a.tab").read()[0].moment.era.rule == built_in
