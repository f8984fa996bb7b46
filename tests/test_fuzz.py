"""Mangled input for every parser. Only a LifeError may escape, and what is accepted must work."""

import gzip
import os
import random
import zipfile
from pathlib import Path

import pytest

from lifeapp import LifeError, formats, library
from lifeapp.core.numbers import parse_count
from lifeapp.document.document import Document
from lifeapp.document.recovery import TabFile
from lifeapp.rules import NAMED_RULES, parse_rule, read_table
from tests.formats.test_archives import zipped
from tests.formats.test_tables import RLE, TABLE
from tests.rules.test_table_reader import TREE, random_table, xpm

ROUNDS = 100_000 if os.environ.get("LIFEAPP_LONG_TESTS") else 1000
TESTS = Path(__file__).parent

SPLINTERS = [
    *(bytes([sign]) for sign in b"\0\n\r\t !#$*+,-./0189:=AHLVXbopz~\xff"),
    *(b"-1", b"99", b"65536", b"9" * 19, b"9" * 5000, b"1e9", b"^", b"..", b"x = ", b"rule = "),
    *(b"#CXRLE Pos=", b" Gen=", b"#P ", b"#R ", b"#G ", b"#L ", b"#RULE ", b"[M2]", b"[code]"),
    *(b":T9,9", b":K4*,5", b":S3", b"+2", b"/3", b"B0", b"MAP", b"3D", b"null", b"[]", b"true"),
    *(b"\n@RULE ", b"\n@TABLE\n", b"[/code]", b"```", b"[[ PASTE ", b" ]]", b"6k@!", b" bob"),
    *(sign.encode() for sign in "²٣İ\u2028\ufeff"),
]


def mangled(samples):
    chance = random.Random(1)
    for _ in range(ROUNDS):
        data = chance.choice(samples)
        for _ in range(chance.choice([1, 1, 2, 5])):
            other = chance.choice(samples)
            borrowed = other[chance.randint(0, len(other)) :][: chance.randrange(30)]
            filling = chance.choice([b"", borrowed, *chance.sample(SPLINTERS, 3)])
            start = chance.randint(0, len(data))
            data = data[:start] + filling + data[start + chance.choice([0, 0, 1, 1, 4, 999]) :]
        yield data


def accepted(parser, inputs):
    """Its results. Some input must pass and some must not, or the fuzzing reaches nothing."""
    passed = 0
    for data in inputs:
        try:
            result = parser(data)
        except LifeError:
            continue
        except Exception as error:
            error.add_note(f"The input was {data!r:.2000}")
            raise
        passed += 1
        yield result
    assert 0 < passed < ROUNDS


def as_text(samples):
    return (data.decode(errors="replace") for data in mangled([s.encode() for s in samples]))


def small(paths):
    return [path.read_bytes() for path in sorted(paths) if path.stat().st_size < 500]


FILES = {
    "RLE": small((TESTS / "formats/cases").glob("*.rle")),
    "other formats": small(p for p in (TESTS / "formats/cases").iterdir() if p.suffix != ".rle"),
    "other worlds": small((TESTS.parent / "patterns/other-worlds").glob("*.rle*")),
}


@pytest.mark.parametrize("kind", FILES)
def test_pattern_files(kind):
    for reading in accepted(formats.read_bytes, mangled(FILES[kind])):
        pattern = reading.pattern
        if 0 < pattern.population < 1000 and max(map(abs, pattern.bounds)) < 10**9:
            text = formats.to_text(pattern)
            again = formats.parse(text).pattern
            assert (again.cells, again.rule) == (pattern.cells, pattern.rule), text


def test_tables_in_the_text():
    posts = [RLE + TABLE, TABLE + RLE, f"[code]{TABLE}[/code][code]{RLE}[/code]", TABLE]
    for reading in accepted(formats.parse, as_text(posts)):
        pattern = reading.pattern
        if pattern.population < 1000 and not formats.losses(pattern, "a.rle"):
            again = formats.parse(formats.to_text(pattern)).pattern
            assert (again.cells, str(again.rule)) == (pattern.cells, str(pattern.rule))


def test_archives():
    files = {"a/b.rle": RLE, "Ripen.rule": TABLE, "c.lua": ""}
    packed = [zipped(files), zipped(files, zipfile.ZIP_STORED), zipped({"a.txt": "bo$2bo$3o!"})]
    assert list(accepted(formats.read_bytes, mangled(packed)))


def test_archives_with_bytes_overwritten():
    """This keeps the offsets right, and so reaches further into the archive."""
    chance, packed = random.Random(1), zipped({"a.txt": RLE, "Ripen.rule": TABLE})
    places = (chance.randrange(len(packed)) for _ in range(ROUNDS))
    inputs = (packed[:at] + chance.randbytes(1) + packed[at + 1 :] for at in places)
    assert list(accepted(formats.read_bytes, inputs))


def test_gzip():
    packed = [gzip.compress(data, mtime=0) for data in FILES["RLE"]]
    assert list(accepted(formats.read_bytes, mangled(packed)))


def test_rules():
    spellings = [str(named.rule) for named in NAMED_RULES] + [named.name for named in NAMED_RULES]
    spellings += ["B3/S23:T30+5,20", "B3/S23:K8*,6", "23/3:S9", "B3/S23:C4,4", "3D5..7/6F"]
    spellings += ["MAPARYXfhZofugWaH7oaIDogA", "W110:T40,0", "B0123/S1V", "B2ci3-k/S1e/C5"]
    spellings += ["LangtonsAnt_LLRR", "Turmite_181181121010", "AbsoluteTurmite_1E11W11W010"]
    for rule in accepted(parse_rule, as_text(spellings)):
        assert parse_rule(str(rule)) == rule


def test_rule_tables():
    looks = f"@COLORS\n1 2 3 4\n@NAMES\n1 on\n@ICONS\n{xpm('#FFFFFF', '#.#.#.#')}"
    tables = [random_table("vonNeumann", symmetry) for symmetry in ("rotate4", "permute")]
    for rule in accepted(read_table, as_text([*tables, f"{TREE}\n{looks}"])):
        assert read_table(rule.text) == rule


def test_counts():
    for count in accepted(parse_count, as_text(["1,000", "2.5e6", "2^40", "30*10^100", "7"])):
        assert type(count) is int and count >= 0


def test_ids_and_apgcodes():
    sources = ["glider", "xq4_153", "xp30_w33z8kqrqk8zzzx33", "xs4_33", "~/no/such.rle"]
    assert list(accepted(library.resolve, as_text(sources)))


def test_recovery_files(tmp_path):
    with zipfile.ZipFile(TESTS / "document/recovery-version-1/late.edited") as sample:
        members = {name: sample.read(name) for name in sample.namelist()}

    def recovered(description):
        with zipfile.ZipFile(path := tmp_path / "mangled.edited", "w") as damaged:
            for name, data in (members | {"document.json": description}).items():
                damaged.writestr(name, data)
        file, document = TabFile(tmp_path, path.stem), Document("cells")
        state, _ = file.adopt(path)
        file.discard()
        document.restore(state)
        return document.pattern

    assert list(accepted(recovered, mangled([members["document.json"]])))
