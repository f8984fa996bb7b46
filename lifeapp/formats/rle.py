"""Reads RLE, with the comments, prose and odd spacing that it comes with."""

import re
from dataclasses import dataclass, field, replace

from lifeapp.core import label_moves
from lifeapp.core.errors import FormatError
from lifeapp.core.limits import MAX_COMMENT_BYTES
from lifeapp.core.numbers import parse_integer
from lifeapp.core.progress import Progress, unwatched
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.formats import items, plaintext, rle_ending, rle_writer, scripts
from lifeapp.formats.builder import CellsBuilder
from lifeapp.formats.comments import FileComments
from lifeapp.formats.file_rule import rule_named, usual_corner
from lifeapp.formats.format import Format, Reading
from lifeapp.formats.messages import errors_at, line_number, quoted
from lifeapp.formats.posts import LONGEST_POST, SEVERAL_PATTERNS
from lifeapp.formats.source import lines
from lifeapp.rules import Surroundings, larger_than_life

_HEADER = regex(
    rb"""^[ \t]*+ (?![#!]) (?P<prose>[^\n]{0,1000}?)
         x [ \t]*+=[ \t]*+ (?P<width>[-+]?\d++) [,; \t]*+ y [ \t]*+=[ \t]*+ (?P<height>[-+]?\d++)
         (?: [,; \t]*+ (?!rule) [a-z]++ [ \t]*+=[ \t]*+ [-\w]*+ )*+
         (?: [,;\s]*+ rules? [ \t]*+[=:][ \t]*+
             # If the data is on this line too, a space ends the rule.
             (?P<rule> (?: [^\n$!#]++ | (?<=\S)\#(?![CDNO][ ]) )*+ (?![$!]) | \S*+ ) )?
         [,;]?""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
#: A comment that runs on into a header, which data follows.
_JOINED_LINES = regex(
    rb"""^[ \t]*+ \#[^\n]*? [ \t]
         (?= x[ ]*+=[ ]*+\d++ [, ]*+ y[ ]*+=[ ]*+\d++ (?: [, ]*+ rule[ ]*+=[ ]*+\S{1,4000}+ )?+
             \s++ [\dA-Xbo-y.$\s]++ (?<!\n)! )""",
    re.VERBOSE | re.MULTILINE,
)
_LATER_TAG = regex(rb"[ \t](?=#[CDNOPRcr](?:XRLE)? )")
_KEYS_AFTER_RULE = regex(rb"[,;]\s*+(?:[a-z]++\s*+=.*|$)", re.IGNORECASE)
_COMMENT_LINE = regex(rb"(?m)^[ \t]*+#.*+")
_COMMENTS = regex(rb"(?:\s*+#[^\n]*+)*+\s*+")
_BARE_DATA = regex(
    rb"(?=[^\n]*[\d$!]) (?=[^!]*?[oOAxyz*]) [\dboBOAxyz.*$ \t]++ (?:!|\n|\Z)"
    rb"| [\dA-Xbo.]*+ \$ [\dA-Xbo.$\n]*+ !",
    re.VERBOSE,
)
#: The start of data amid prose: a word with a live cell, that has a $ or is too long for English.
_IN_A_SENTENCE = regex(rb"(?<![\w$])(?=[\db$]*+o)(?:[\dbo]*+\$|[\dbo]{12})")
_RULE_IN_PROSE = regex(rb"(?:\brules? *+=|(?:^|,) *+rule *+:) *+(\"?\w[^\n]*+)", re.I | re.M)
_POSITION = regex(rb"#[PR]\s++([-+]?\d++)[,\s]++([-+]?\d++)\s*+")
_RULE_LINE = regex(rb"#r\s++(.+)|#R\s++(\S*/\S*+)\s*+")
_EXTENSION = regex(
    rb"(?:Pos\s*+=\s*+([-+]?\d++)\s*+,\s*+([-+]?\d++)|Gen\s*+=\s*+\+?(\d[\d,]*+))(?!\S)|(\S++)",
    re.I,
)
_PREAMBLE = 2 * MAX_COMMENT_BYTES
_SAMPLE = 2**12
_COLOURED = "pqrstuvwxyz"
_TAGS = items.CAPITAL_STATES | {".b": 0, "o*" + _COLOURED: 1, "$": items.NEXT_ROW}
_MANY_STATES = items.Alphabet(_TAGS, rle_writer.PREFIXES)
_TWO_STATES = items.Alphabet(_TAGS)
_UPPER_CASE = items.Alphabet(_TAGS | {"B": 0, "OXYZ": 1})


@dataclass
class _Facts:
    """What the lines around the data say."""

    comments: FileComments = field(default_factory=FileComments)
    corner: tuple[int, int] | None = None
    #: Whether the corner is from #CXRLE. LifeViewer places its labels without regard to #P or #R.
    has_pos: bool = False
    generation: int = 0
    #: The rule's position in the text, and its spelling.
    rule: tuple[int, bytes] = (0, b"")
    has_prose: bool = False

    def take(self, text: bytes, position: int, line: bytes) -> None:
        if not line.startswith(b"#"):
            self.has_prose = True
        elif line.startswith(b"#CXRLE"):
            with errors_at(text, position):
                self._take_extension(line.removeprefix(b"#CXRLE"))
        elif place := _POSITION.fullmatch(line):
            with errors_at(text, position):
                self.corner = self.corner or (_integer(place[1]), _integer(place[2]))
        elif rule := _RULE_LINE.fullmatch(line):
            self.rule = position, rule[1] or rule[2]
        else:
            self.comments.add_hash_line(line)

    def _take_extension(self, fields: bytes) -> None:
        for x, y, generation, other in (found.groups() for found in _EXTENSION.finditer(fields)):
            if x:
                self.corner, self.has_pos = (_integer(x), _integer(y)), True
            elif generation:
                self.generation = _integer(generation.replace(b",", b""))
            elif other.lower().startswith((b"pos", b"gen")):
                raise FormatError(f"{quoted(other)} should read like Pos=-5,7 or Gen=12.")
            else:
                self.comments.add(self.comments.description, other)


def _header(text: bytes) -> re.Match[bytes] | None:
    # Looking for the = first spares files of other formats the slow search.
    last = text.rfind(b"=", 0, _PREAMBLE)
    if last < 0:
        return None
    may_be_long = larger_than_life.is_spelling(text[last + 1 : last + 40].decode("latin-1"))
    return _HEADER.search(text, 0, last + _SAMPLE + larger_than_life.MAX_LENGTH * may_be_long)


def _joined_lines(text: bytes) -> re.Match[bytes] | None:
    return _JOINED_LINES.search(text) if len(text) <= LONGEST_POST and b"=" in text else None


def _with_line_ends(text: bytes) -> bytes:
    """Puts back the line ends that became spaces around comments, if they hide the header."""
    if _header(text) or not (joined := _joined_lines(text)):
        return text
    comments = _LATER_TAG.sub(b"\n", text[: joined.end()])
    return comments + b"\n" + _LATER_TAG.sub(b"\n", text[joined.end() :])


def _bare_data(text: bytes) -> re.Match[bytes] | None:
    comments = _COMMENTS.match(text, 0, _PREAMBLE)
    start = comments.end() if comments else 0
    return _BARE_DATA.match(text, start, start + _SAMPLE)


def in_a_sentence(text: bytes) -> re.Match[bytes] | None:
    """Finds RLE data amid prose. It is the weakest sign of a pattern, so it is tried last."""
    end = text.rfind(b"!") + 1
    return _IN_A_SENTENCE.search(text, 0, end) if len(text) <= LONGEST_POST else None


def _recognises(text: bytes) -> object:
    return (
        _header(text)
        or _joined_lines(text)
        or (_bare_data(text) and not plaintext.is_like_rle(text))
    )


def _read(text: bytes, near: Surroundings, progress: Progress) -> Reading:
    text = _with_line_ends(text)
    header, facts = _header(text), _Facts()
    prose, start = _parts(text, header)
    for position, line in lines(text, progress, 0, prose.stop):
        facts.take(text, position, line)
    if header and header["rule"]:
        facts.rule = header.start("rule"), header["rule"]
    elif stated := _RULE_IN_PROSE.search(text, prose.start, prose.stop):
        facts.rule = stated.start(), stated[1]
    with errors_at(text, facts.rule[0]):
        rule = rule_named(_KEYS_AFTER_RULE.sub(b"", facts.rule[1]).strip(b'" '), near)
    with errors_at(text, start):
        width, height = map(_integer, header.group("width", "height")) if header else (0, 0)

    _take_scripts(text[: prose.stop], facts.comments)
    data, end = _data(text, start, facts.comments)
    data, words, notices = rle_ending.without_words(data, end < len(text))
    # Some programs leave a count before the !.
    data = data.rstrip(items.COUNT) if end < len(text) else data
    builder = CellsBuilder(facts.corner or usual_corner(rule, width, height))
    alphabet = _alphabet(data, rule)
    rows = items.parse(data, line_number(text, start), alphabet, builder, progress, rule)
    cells = builder.cells(progress)
    if end == len(text) and not cells and width > 0 and height > 0:
        with errors_at(text, start):
            raise FormatError("The data ends after the header.")
    if end == len(text) and rows < height:
        notices += ("The data has no closing ! and too few rows, so it may be cut off.",)

    after = text[end + 1 : end + _PREAMBLE]
    if following := _header(after) or (facts.has_prose and not header and in_a_sentence(after)):
        notices += (SEVERAL_PATTERNS,)
        # Comments right above the next header are that pattern's.
        own, gap, _ = after[: following.start()].partition(b"\n\n")
        _take_closing_comments(own if gap else b"", facts.comments, keeps_prose=False)
    else:
        after = words + b"!" * (end < len(text)) + after if words else after
        _take_closing_comments(after, facts.comments, keeps_prose=not facts.has_prose)
    coloured = rule.states == 2 and any(letter in data for letter in _COLOURED.encode())
    drops = notices or facts.has_prose or prose or coloured
    pattern = facts.comments.pattern(cells, rule, facts.generation)
    if facts.corner and not facts.has_pos:
        pattern = replace(pattern, labels=label_moves.moved(pattern.labels, *facts.corner))
    rewritable = not drops and len(text) <= end + _PREAMBLE
    return Reading(pattern, notices, rewritable, stated_size=(width, height))


def _parts(text: bytes, header: re.Match[bytes] | None) -> tuple[range, int]:
    """The words that lead up to the header or the data, and where the data starts."""
    if header:
        return range(*header.span("prose")), header.end()
    if bare := _bare_data(text):
        return range(bare.start(), bare.start()), bare.start()
    amid_prose = in_a_sentence(text)
    assert amid_prose
    return range(amid_prose.start()), amid_prose.start()


def _data(text: bytes, start: int, comments: FileComments) -> tuple[bytes, int]:
    """The items with any comments among them taken out, and the position of their closing !."""
    parts: list[bytes] = []
    end = -1
    while True:
        if end < start:
            end = _next(text, b"!", start)
        comment = text.find(b"#", start, end)
        if comment < 0:
            return b"".join([*parts, text[start:end]]), end
        parts.append(text[start:comment])
        start = _next(text, b"\n", comment)
        comments.add_hash_line(text[comment:start])


def _alphabet(data: bytes, rule: Rule) -> items.Alphabet:
    if rule.states > 2:
        return _MANY_STATES
    # Beside . or A, the capitals B and O are states 2 and 15, and must be refused.
    return _TWO_STATES if b"." in data or b"A" in data else _UPPER_CASE


def _take_closing_comments(after: bytes, comments: FileComments, keeps_prose: bool) -> None:
    for _, line in lines(after.lstrip(b"!"), unwatched):
        if line.startswith(b"#"):
            comments.add_hash_line(line)
        elif keeps_prose:
            comments.add(comments.description, line)
    if not keeps_prose:
        _take_scripts(after, comments)


def _take_scripts(text: bytes, comments: FileComments) -> None:
    """Keeps the scripts that stand outside comment lines."""
    if b"[[" in text:
        prose = _COMMENT_LINE.sub(b"", text).decode(errors="replace")
        for line in scripts.only_scripts(prose).splitlines():
            comments.add(comments.description, line.encode())


def _next(text: bytes, mark: bytes, start: int) -> int:
    position = text.find(mark, start)
    return len(text) if position < 0 else position


def _integer(digits: bytes) -> int:
    return parse_integer(digits.decode())


FORMAT = Format("RLE", (".rle",), _recognises, _read, rle_writer.write)
