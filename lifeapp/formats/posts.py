"""Finds the pattern in a forum post, a chat message or a quoted mail."""

import re
from collections.abc import Iterator

from lifeapp.core.limits import MAX_COMMENT_BYTES
from lifeapp.core.regex import regex

LONGEST_POST = 2**20
SEVERAL_PATTERNS = "The text holds more than one pattern; the first was opened."

_QUOTE_MARKS = regex(rb"(?m)^[ \t]*+(?:> ?)++")
#: What opens a code block in a forum, HTML or Markdown.
OPENING_MARK = rb"\[code(?:=\w*+)?\]|<pre>|```(?:\w*+(?=[ \t]*+\n))?"
#: A code block that does not start inside a comment line.
_CODE_BLOCK = regex(
    rb"""^[ \t]*+ (?![#!]) [^\n]*? (?:%s)
         (?P<pattern>(?s:.*?)) (?: \[/code\] | </pre> | ``` | \Z )"""
    % OPENING_MARK,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_BLOCK_MARKS = (b"```", b"[code", b"<pre>")
#: A line of prose: not a comment, and with a word that is not cells, or a sentence's end.
_PROSE = rb"[ \t]*+(?![#!]|\[M2\])(?=[^\n]*?(?:(?![ox]{2})[a-z]{2}|\d\"?\.$|~~~))[^\n]*+"
_SIGNATURE = rb"\[M2\]|\#Life[ ]*+1\.0|\#MCell"
#: The start of a plaintext picture: at least two rows, and a live cell.
_PICTURE = rb"(?=(?:[.O*]++[ \t]*+(?:\n\s*+|\Z)){2}) (?=[.\s]*+[O*][.O*]*+\s*?$)"
_BETWEEN_PROSE = regex(
    rb"""(?: \A | ^%s\n )
         (?P<pattern> (?: [ \t]*+ (?:[#!][^\n]*+)? \n )*?
                      (?=[ \t]*+(?:%s|%s)) (?: (?!%s) [^\n]*+\n? )++ )"""
    % (_PROSE, _SIGNATURE, _PICTURE, _PROSE),
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
#: Above an RLE header, the first line of another format is only a comment.
_LATE_SIGNATURE = regex(
    rb"""(?P<comments> (?: \s*+ (?!%s) [#!][^\n]*+ )++ ) (?P<gap>\s++) (?P<line> (?:%s) [^\n]*+ )
         (?! (?:\s*+\#[^\n]*+)*+ \s*+ (?:x[ ]*+=|3D) )"""
    % (_SIGNATURE, _SIGNATURE),
    re.VERBOSE | re.IGNORECASE,
)


#: Part of a text, after enough blank lines to keep its line numbers right, and notices about it.
Excerpt = tuple[bytes, tuple[str, ...]]


def unquoted(text: bytes) -> bytes:
    return _QUOTE_MARKS.sub(b"", text) if len(text) <= LONGEST_POST and b">" in text else text


def signature_first(text: bytes) -> bytes:
    """With any comments above a line such as [M2] moved below it."""
    late = _LATE_SIGNATURE.match(text, 0, 2 * MAX_COMMENT_BYTES)
    if not late:
        return text
    comments = re.sub(rb"(?m)^[ \t]*+! ?", b"#C ", late["comments"])
    return late["line"] + late["gap"] + comments + text[late.end() :]


def excerpts(text: bytes) -> Iterator[Excerpt]:
    """Where a pattern may be, the likeliest first: a code block, all the text, or amid prose."""
    is_post = len(text) <= LONGEST_POST
    if is_post and any(map(text.lower().__contains__, _BLOCK_MARKS)):
        yield from _first(_CODE_BLOCK, text)
    yield text, ()
    if is_post:
        yield from _first(_BETWEEN_PROSE, text)


def _first(kind: re.Pattern[bytes], text: bytes) -> Iterator[Excerpt]:
    if found := kind.search(text):
        excerpt = b"\n" * text.count(b"\n", 0, found.start("pattern")) + found["pattern"]
        yield excerpt, (SEVERAL_PATTERNS,) if kind.search(text[found.end() :]) else ()
