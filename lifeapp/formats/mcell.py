"""MCell: a keyword on every line, and RLE in the #L lines."""

import io
import re

from lifeapp.core.errors import RuleError
from lifeapp.core.progress import Progress
from lifeapp.formats import items
from lifeapp.formats.builder import CellsBuilder
from lifeapp.formats.comments import FileComments
from lifeapp.formats.file_rule import FileRule, usual_corner
from lifeapp.formats.format import Format, Reading
from lifeapp.formats.source import errors_at, lines, quoted

_SIGNATURE = re.compile(rb"\s*+#MCell", re.IGNORECASE)
_KEYWORD = re.compile(rb"#[A-Za-z]*+|")
_ALPHABET = items.Alphabet(items.CAPITAL_STATES | {".": 0, "$": items.NEXT_ROW}, "abcdefghij")
#: The values of #GAME whose rules use the standard spelling.
_GAMES = (b"life", b"generations", b"larger than life")


def _read(text: bytes, progress: Progress) -> Reading:
    comments, data = FileComments(), io.BytesIO()
    settings = dict.fromkeys((b"#GAME", b"#BOARD", b"#WRAP", b"#GOLLY"), b"")
    rule, rule_position, last = bytearray(), 0, 0
    for position, line in lines(text, lambda fraction: progress(fraction / 2)):
        keyword = _KEYWORD.findall(line[:10])[0].upper()
        value = line[len(keyword) :]
        if keyword in (b"#L", b""):
            # The skipped line ends are kept, so that an error is reported on the right line.
            data.write(b"\n" * text.count(b"\n", last, position) + value)
            last = position
        elif keyword == b"#D":
            comments.add(comments.description, value)
        elif keyword == b"#RULE":
            rule += value.strip()
            rule_position = rule_position or position
        elif keyword in settings:
            settings[keyword] = value.strip()

    grid = _grid(settings[b"#BOARD"], settings[b"#WRAP"])
    with errors_at(text, rule_position):
        game = settings[b"#GAME"]
        if game and game.lower() not in _GAMES and not settings[b"#GOLLY"]:
            raise RuleError(f"The rule is of MCell’s {quoted(game)}, which lifeapp does not run.")
        file_rule = FileRule.named((settings[b"#GOLLY"] or bytes(rule) or b"23/3") + grid)
    builder = CellsBuilder(file_rule)
    items.parse(data.getvalue(), 1, _ALPHABET, builder, lambda done: progress((1 + done) / 2))
    cells = builder.cells(progress)
    if grid and (bounds := cells.bounds):
        cells = cells.moved(*usual_corner(file_rule.rule, bounds.right, bounds.bottom))
    return Reading(comments.pattern(cells, file_rule.rule), file_rule.notices(builder.states_met))


def _grid(board: bytes, wrap: bytes) -> bytes:
    size = re.fullmatch(rb"(\d+) *x *(\d+)", board, re.IGNORECASE)
    return b":%s%s,%s" % (b"T" if wrap == b"1" else b"P", *size.groups()) if size else b""


FORMAT = Format("MCell", (".mcl",), _SIGNATURE.match, _read)
