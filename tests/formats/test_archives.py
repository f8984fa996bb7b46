import gzip
import io
import pickle
import zipfile

import pytest

import lifeapp
from lifeapp import formats
from lifeapp.core.errors import FormatError, LimitError
from lifeapp.formats import archive
from tests.pictures import GLIDER, cells

RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
BLOCK = "2o$2o!"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as packed:
        for name, content in files.items():
            packed.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


@pytest.mark.parametrize(
    ("member", "content", "others"),
    [
        ("a.rle", RLE, ["README.txt", "index.html", "__MACOSX/._a.rle", "._a.rle", "empty/"]),
        ("./deep/Zoë.RLE", RLE.encode("utf-16"), []),
        ("a.rle.gz", gzip.compress(RLE.encode(), mtime=0), []),
        ("glider.txt", GLIDER, ["README.txt", "LICENSE"]),
    ],
    ids=["among other files", "in a folder", "gzipped", "named as text"],
)
def test_the_only_pattern_is_opened(member, content, others):
    reading = formats.read_bytes(zipped(dict.fromkeys(others, "Read me") | {member: content}))
    assert (reading.pattern.cells, reading.member, reading.notices) == (cells(GLIDER), member, ())


def test_a_script_is_pointed_out():
    (notice,) = formats.read_bytes(zipped({"a.rle": RLE, "init.lua": "error()"})).notices
    assert "does not run" in notice


def test_one_of_several_is_picked_by_name(tmp_path):
    path = tmp_path / "two.zip"
    path.write_bytes(zipped({"ships\\glider.rle": RLE, "block.rle": BLOCK}))
    with pytest.raises(formats.SeveralPatterns) as several:
        lifeapp.load(path)
    assert several.value.names == ("block.rle", "ships/glider.rle")
    assert f"as in “{path / 'block.rle'}”" in str(several.value)
    assert str(pickle.loads(pickle.dumps(several.value))) == str(several.value)
    assert len(formats.read(path, member="block.rle").pattern) == 4
    assert len(lifeapp.load(f"{path}/ships/glider.rle")) == 5
    assert len(lifeapp.load(path / "glider.rle")) == 5
    with pytest.raises(FormatError, match=r"holds no file “boat\.rle”"):
        lifeapp.load(path / "boat.rle")
    assert [each.name for each in tmp_path.iterdir()] == ["two.zip"]


def with_password(data):
    flags = data.index(b"PK\x01\x02") + 8
    return data[:flags] + b"\x01" + data[flags + 1 :]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({}), "holds no pattern"),
        (zipped({"make.py": "print()"}), "does not run its scripts"),
        (zipped({"a.rle": RLE})[:-9], "damaged or cut off"),
        (zipped({"a.rle": RLE}, zipfile.ZIP_STORED).replace(b"3o!", b"2o!"), "damaged"),
        (zipped({"a.rle": RLE}, zipfile.ZIP_BZIP2), "not packed with Deflate"),
        (with_password(zipped({"a.rle": RLE})), "needs a password"),
        (zipped({"a.rle": zipped({"b.rle": RLE})}), "inside another"),
        (zipped({"a.rle": RLE.replace("3o", "3?")}), r"a\.rle, line 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(data, message):
    with pytest.raises(FormatError, match=message):
        formats.read_bytes(data)


def test_limits(monkeypatch):
    monkeypatch.setattr(archive, "MAX_FILE_BYTES", 2**20)
    with pytest.raises(LimitError, match="more than 1 MB"):
        formats.read_bytes(zipped({"a.rle": "b" * 2**21 + BLOCK}))
    monkeypatch.setattr(archive, "MAX_ARCHIVE_MEMBERS", 10)
    with pytest.raises(LimitError, match="at most 10 files"):
        formats.read_bytes(zipped({f"{number}.rle": RLE for number in range(11)}))


def test_an_archive_is_never_saved_over(tmp_path):
    path, data = tmp_path / "misnamed.rle", zipped({"a.rle": RLE})
    path.write_bytes(data)
    reading = formats.read(path)
    assert not reading.rewritable
    with pytest.raises(FormatError, match="it is a zip archive"):
        formats.write(reading.pattern, path)
    assert path.read_bytes() == data
