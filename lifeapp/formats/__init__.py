"""Pattern files: read by their content, written by their extension."""

from lifeapp.formats.format import Format, Reading, SeveralPatterns
from lifeapp.formats.reader import parse, read, read_bytes
from lifeapp.formats.registry import READABLE, writable_for
from lifeapp.formats.save_losses import losses
from lifeapp.formats.writer import clipboard_text, clipping, to_text, write

__all__ = [
    "READABLE",
    "Format",
    "Reading",
    "SeveralPatterns",
    "clipboard_text",
    "clipping",
    "losses",
    "parse",
    "read",
    "read_bytes",
    "to_text",
    "writable_for",
    "write",
]
