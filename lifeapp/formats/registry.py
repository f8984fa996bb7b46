"""The formats, and the choice among them."""

import os
import re

from lifeapp.core.errors import FormatError
from lifeapp.core.rule import Rule
from lifeapp.formats import apgcode, life105, life106, macrocell, mcell, plaintext, rle, rle3
from lifeapp.formats.format import Format
from lifeapp.formats.source import FilePath

#: A text is read by the first of these formats that recognises it.
_BY_CONTENT = (
    macrocell.FORMAT,
    mcell.FORMAT,
    life105.FORMAT,
    life106.FORMAT,
    apgcode.FORMAT,
    rle3.FORMAT,
    rle.FORMAT,
    plaintext.FORMAT,
)

#: In the order of a file dialog: RLE first, then those that lose least.
READABLE = tuple(
    sorted(_BY_CONTENT, key=lambda f: (f is not rle.FORMAT, not f.write, f.is_3d, len(f.lacks)))
)
WRITABLE = tuple(candidate for candidate in READABLE if candidate.write)

_NOT_PATTERNS = {
    rb"\s*+\Z": "The file or text is empty.",
    rb"(?i)\s*+<(?:!doctype|html|head|body)": "This is a web page (HTML), not a pattern.",
    rb"(?s)BZh\d1AY|.{1,3}7zXZ": "Only zip and gzip files open packed: unpack it first.",
    rb"(?s).{1,3}PNG\n|GIF8[79]a|%PDF-": "This is an image or a PDF, not a pattern.",
    rb"\{\\rtf": "This is rich text (RTF): save it as plain text.",
    rb"\s*+https?://(?!\S*/object/)[^\s$]++\s*+\Z": "This is a web address: download the file.",
}


def for_content(text: bytes) -> Format | None:
    return next((candidate for candidate in _BY_CONTENT if candidate.recognises(text)), None)


def refuse_other_files(text: bytes) -> None:
    for signature, message in _NOT_PATTERNS.items():
        if re.match(signature, text):
            raise FormatError(message)


def writable_for(rule: Rule) -> tuple[Format, ...]:
    """The formats that can hold a pattern of that world, the usual one first."""
    return tuple(each for each in WRITABLE if each.is_3d == (rule.grid.dimensions == 3))


def for_saving(path: FilePath) -> Format | None:
    name = os.fspath(path).lower().removesuffix(".gz")
    return next((candidate for candidate in WRITABLE if name.endswith(candidate.extensions)), None)


def saved_as(path: FilePath, rule: Rule) -> Format:
    """As `for_saving`, but a name that does not suit the rule is refused."""
    chosen, possible = for_saving(path), writable_for(rule)
    if chosen and chosen in possible:
        return chosen
    endings = ", ".join(known.extensions[0] for known in possible)
    wanted = f"the name must end in {'one of ' * (len(possible) > 1)}{endings}"
    cause = f"{chosen.name} cannot hold a pattern of {rule}, so " if chosen else ""
    raise FormatError(f"Cannot save {os.fspath(path)}: {cause}{wanted}.")


def is_packed(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(".gz")
