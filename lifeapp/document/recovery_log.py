"""The recovery file, version 2: a log to which each record adds only the nodes that are new.

After the line `lifeapp recovery 2`, each record is a header and three zlib streams: a JSON
object, the new tiles (512 bytes each) and the new branches (four 32-bit numbers each). The header
holds the streams' lengths and their CRC-32. Numbers are little-endian. The last whole record is
the state, so a write that is cut short costs nothing that was kept before it.
"""

import json
import os
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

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
#: Compressing more than this would hold up quitting.
_MOST_COMPRESSED = 4 * MEGABYTE


class NewerVersion(FormatError):
    """The file is whole, but a later release wrote it."""


class RecoveryLog:
    """It is written anew when it has grown to twice the size that it had when it last was."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._table = NodeTable()
        self._size = self._limit = 0

    def read(self) -> tuple[DocumentState, Json]:
        """The state, and the extras that were stored with it."""
        nodes, last = NodeReader(), b""
        with self.path.open("rb") as file:
            for last, tiles, branches in _records(file):  # noqa: B007
                quarters = np.frombuffer(zlib.decompress(branches), "<u4").tolist()
                nodes.add(zlib.decompress(tiles), quarters)
                self._size = file.tell()
        stored = json.loads(zlib.decompress(last))
        self._table, self._limit = nodes.table(), self._size + MEGABYTE
        return from_json(stored, nodes.__getitem__), stored["extras"]

    def summary(self) -> Json:
        """The last record's JSON, without the work of building any cells."""
        with self.path.open("rb") as file:
            *_, last = (b"", *(record[0] for record in _records(file)))
        stored: Json = json.loads(zlib.decompress(last))
        return stored

    def write(self, state: DocumentState, extras: Json) -> None:
        """When this returns, the state is on the disk."""
        is_new = not 0 < self._size < self._limit or not self.path.exists()
        table = NodeTable() if is_new else self._table
        batch = NodeBatch(table)
        text = json.dumps(to_json(state, batch.add) | {"extras": extras}).encode()
        record = _record(text, batch.packed_tiles(), np.array(batch.quarters, "<u4").tobytes())
        check_cancelled()
        if is_new:
            with replacing(self.path) as file:
                file.writelines([_FIRST_LINE, *record])
            self._size = len(_FIRST_LINE)
        else:
            self._append(record)
        self._table, self._size = table, self._size + sum(map(len, record))
        self._limit = 2 * self._size + MEGABYTE if is_new else self._limit
        batch.commit()

    def _append(self, record: list[bytes]) -> None:
        with self.path.open("r+b") as file:
            file.seek(self._size)
            file.truncate()  # A write that failed may have left part of a record.
            file.writelines(record)
            file.flush()
            os.fsync(file.fileno())


def _record(*parts: bytes) -> list[bytes]:
    streams = [zlib.compress(part, int(len(part) <= _MOST_COMPRESSED)) for part in parts]
    return [_HEADER.pack(*map(len, streams), _checksum(streams)), *streams]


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
