"""The recovery file, version 2: a log to which each record adds only the nodes that are new.

After the line `lifeapp recovery 2`, each record is a header and three zlib streams: a JSON
object, the new tiles (512 bytes each) and the new branches (four 32-bit numbers each). The header
holds the streams' lengths and their CRC-32. Numbers are little-endian. Many tiles are spread over
records without JSON. The last whole record with JSON is the state, so a write that is cut short
costs nothing that was kept before it.

A record whose last two streams have no bytes at all holds the text of a rule table in its first.
Each text is written once, and the JSON counts them from 0.
"""

import json
import os
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np

from lifeapp.core import tile
from lifeapp.core.errors import FormatError
from lifeapp.core.limits import MEGABYTE
from lifeapp.core.progress import check_cancelled
from lifeapp.document.document import DocumentState
from lifeapp.document.node_table import NodeBatch, NodeReader, NodeTable
from lifeapp.document.state_json import Json, from_json, to_json
from lifeapp.formats.atomic import replacing

VERSION = 2

_NAME = b"lifeapp recovery "
_FIRST_LINE = _NAME + b"%d\n" % VERSION
_HEADER = struct.Struct("<QQQI")
#: In one record. A write of more is not compressed, as that would hold up quitting.
_MOST_TILES = 8192
_KEEP_ALL = "surrogatepass"


class NewerVersion(FormatError):
    """The file is whole, but a later release wrote it."""


class RecoveryLog:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._table = NodeTable()
        self._size = self._limit = 0
        #: The number of each rule table's text.
        self._rule_texts: dict[str, int] = {}

    @property
    def is_bloated(self) -> bool:
        """Whether it has grown to twice the size that it had when it was last written anew."""
        return self._size > self._limit

    def read(self) -> tuple[DocumentState, Json]:
        """The state, and the extras that were stored with it."""
        nodes, last, rule_texts = NodeReader(), b"", []
        with self.path.open("rb") as file:
            for text, tiles, branches in _records(file):
                if not tiles:
                    rule_texts.append(zlib.decompress(text).decode(errors=_KEEP_ALL))
                    continue
                quarters = np.frombuffer(zlib.decompress(branches), "<u4").tolist()
                nodes.add(zlib.decompress(tiles), quarters)
                if text:
                    last, self._size, tile_count = text, file.tell(), nodes.tile_count
                    self._rule_texts = {each: number for number, each in enumerate(rule_texts)}
        stored = json.loads(zlib.decompress(last))
        self._table, self._limit = nodes.table(tile_count), self._size + MEGABYTE
        return from_json(stored, nodes.__getitem__, rule_texts), stored["extras"]

    def summary(self) -> Json:
        """The state's JSON, without the work of building any cells."""
        with self.path.open("rb") as file:
            *_, last = (b"", *(record[0] for record in _records(file) if record[0] and record[1]))
        stored: Json = json.loads(zlib.decompress(last))
        return stored

    def write(self, state: DocumentState, extras: Json, *, anew: bool = False) -> None:
        """When this returns, the state is on the disk. `anew` leaves out all earlier records."""
        anew = anew or not (self._size and self.path.exists())
        table = NodeTable() if anew else self._table
        batch = NodeBatch(table)
        rule_texts = {} if anew else dict(self._rule_texts)
        written = len(rule_texts)
        stored = to_json(
            state, batch.add, lambda text: rule_texts.setdefault(text, len(rule_texts))
        )
        text = json.dumps(stored | {"extras": extras}).encode()
        with replacing(self.path) if anew else self._appending() as file:
            file.write(_FIRST_LINE if anew else b"")
            for rule_text in list(rule_texts)[written:]:
                packed = zlib.compress(rule_text.encode(errors=_KEEP_ALL), 1)
                file.writelines([_HEADER.pack(len(packed), 0, 0, _checksum([packed])), packed])
            file.writelines(_pieces(text, batch))
            size = file.tell()
        batch.commit()
        self._table, self._rule_texts, self._size = table, rule_texts, size
        self._limit = 2 * size + MEGABYTE if anew else self._limit

    @contextmanager
    def _appending(self) -> Iterator[BinaryIO]:
        with self.path.open("r+b") as file:
            file.seek(self._size)
            file.truncate()  # A write that failed may have left part of itself.
            yield file
            file.flush()
            os.fsync(file.fileno())


def _pieces(text: bytes, batch: NodeBatch) -> Iterator[bytes]:
    """The records of one write."""
    starts = range(0, len(batch.tiles) or 1, _MOST_TILES)
    for start in starts:
        check_cancelled()
        tiles = batch.tiles[start : start + _MOST_TILES]
        packed = b"".join(bits.to_bytes(tile.BYTES, "little") for bits in tiles)
        is_last, level = start == starts[-1], int(len(starts) == 1)
        streams = [
            zlib.compress(text, 1) if is_last else b"",
            zlib.compress(packed, level),
            zlib.compress(np.array(batch.quarters if is_last else (), "<u4").tobytes(), level),
        ]
        yield _HEADER.pack(*map(len, streams), _checksum(streams))
        yield from streams


def _records(file: BinaryIO) -> Iterator[list[bytes]]:
    """Each one's streams, up to the first that is not whole."""
    if (line := file.readline(64)) != _FIRST_LINE:
        is_newer = line.startswith(_NAME) and int(line.removeprefix(_NAME)) > VERSION
        raise NewerVersion("It needs a newer lifeapp.") if is_newer else ValueError(line)
    size = os.fstat(file.fileno()).st_size
    while len(header := file.read(_HEADER.size)) == _HEADER.size:
        *lengths, checksum = _HEADER.unpack(header)
        if not 0 < sum(lengths) <= size - file.tell():
            return
        streams = [file.read(length) for length in lengths]
        if _checksum(streams) != checksum:
            return
        yield streams


def _checksum(streams: list[bytes]) -> int:
    checksum = 0
    for stream in streams:
        checksum = zlib.crc32(stream, checksum)
    return checksum
