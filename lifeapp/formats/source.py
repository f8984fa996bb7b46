"""From the bytes of a file to the text that the readers see: UTF-8 with LF line ends.

The text stays in bytes, where numpy can see it and one emoji does not quadruple its size.
"""

import codecs
import gzip
import io
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from lifeapp.core.errors import FormatError, LimitError
from lifeapp.core.limits import MAX_FILE_BYTES, MEGABYTE
from lifeapp.core.progress import Progress, check_cancelled
from lifeapp.core.regex import regex

#: What web pages and word processors put in place of spaces and line ends, or between characters.
ODD_SPACES = (
    dict.fromkeys("\u00a0\u2002\u2003\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u0085\u2028\u2029", "\n")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)

FilePath = str | os.PathLike[str]

_SAMPLE = 2**16
_LINE = regex(rb"\S[^\n]*")
_LINES_BETWEEN_REPORTS = 4096


def within_limit(pieces: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for piece in pieces:
        check_cancelled()
        size += len(piece)
        check_size(size)
        yield piece


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(
            f"The pattern takes more than {MAX_FILE_BYTES // MEGABYTE} MB of text, which is the "
            "limit; macrocell (.mc) holds huge patterns in far less."
        )


def contents(file: io.BufferedIOBase, progress: Progress) -> bytes:
    return _gathered(_pieces(file), progress)


def is_gzip(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def text_of(data: bytes, progress: Progress) -> bytes:
    check_size(len(data))
    # Unpacks up to twice, because a web server may gzip a file that is already gzipped.
    for _ in range(2):
        if is_gzip(data):
            try:
                data = contents(gzip.GzipFile(fileobj=io.BytesIO(data)), progress)
            except (OSError, EOFError, zlib.error) as error:
                raise FormatError("The gzip data is damaged or cut off.") from error
    if is_zip(data):
        raise FormatError("This zip archive is inside another packed file: unpack that first.")
    if encoding := _foreign_encoding(data[:_SAMPLE]):
        decoded = codecs.iterdecode(_pieces(io.BytesIO(data)), encoding, "replace")
        data = _gathered((piece.encode(errors="replace") for piece in decoded), progress)
    if b"\r" in data:
        # CR CR LF is a Windows line end that has been converted twice.
        for line_end in b"\r\r\n", b"\r\n", b"\r":
            data = data.replace(line_end, b"\n")
    data = data.replace(b"\v", b"\n")  # Word's line break.
    if not data.isascii():
        for odd, plain in ODD_SPACES.items():
            progress(0)
            data = data.replace(odd.encode(), plain.encode())
    # DOS ended text files with Ctrl+Z, and some programs pad them with zeros.
    return data.rstrip(b"\x1a\0")


def lines(
    text: bytes, progress: Progress, start: int = 0, end: int = MAX_FILE_BYTES
) -> Iterator[tuple[int, bytes]]:
    """The position and content of every line that is not blank, without its indentation."""
    for count, line in enumerate(_LINE.finditer(text, start, end)):
        if count % _LINES_BETWEEN_REPORTS == 0:
            progress(line.start() / len(text))
        yield line.start(), line[0]


def _pieces(file: io.BufferedIOBase) -> Iterator[bytes]:
    return iter(partial(file.read, MEGABYTE), b"")


def _gathered(pieces: Iterable[bytes], progress: Progress) -> bytes:
    whole = io.BytesIO()
    for piece in within_limit(pieces):
        progress(0)
        whole.write(piece)
    return whole.getvalue()


def _foreign_encoding(sample: bytes) -> str | None:
    """A guess at the text's encoding, or None for UTF-8, which is tried first as we write it."""
    is_wide = 3 * sample.rstrip(b"\0").count(0) > len(sample)
    if not is_wide:
        with suppress(UnicodeDecodeError):
            codecs.getincrementaldecoder("utf-8")().decode(sample)
            return None
    from charset_normalizer import from_bytes  # Slow to import, and rarely needed.

    # A pattern is not language, which misleads a free guess.
    allowed = ["utf_16", "utf_32", *(["utf_16_le", "utf_16_be"] if is_wide else ["cp1252"])]
    guess = from_bytes(sample, threshold=10, cp_isolation=allowed).best()
    return guess.encoding if guess else None
