"""MCell: a keyword on every line, and RLE in the #L lines."""

import io
import re

from lifeapp.core.cells import Cells
from lifeapp.core.errors import RuleError
from lifeapp.core.progress import Progress
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.formats import items
from lifeapp.formats.builder import CellsBuilder
from lifeapp.formats.comments import FileComments
from lifeapp.formats.file_rule import rule_named
from lifeapp.formats.format import Format, Reading
from lifeapp.formats.messages import errors_at, quoted
from lifeapp.formats.source import lines
from lifeapp.rules import Surroundings

_SIGNATURE = regex(rb"\s*+#MCell", re.IGNORECASE)
_KEYWORD = regex(rb"#[A-Za-z]*+|")
_TAGS = items.CAPITAL_STATES | {".": 0, "$": items.NEXT_ROW}
_PREFIXES = "abcdefghij"
_ALPHABET = items.Alphabet(_TAGS, _PREFIXES)
#: The values of #GAME whose rules use the standard spelling.
_GAMES = (b"", b"life", b"generations", b"larger than life")
_HISTORICAL_LIFE = b"1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
#: Rules of the game "Rules table" that have names.
_TABLES = {
    b"1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1": b"B3/S23",
    _HISTORICAL_LIFE: b"LifeHistory",
    b"1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3": (
        b"WireWorld"
    ),
}
#: HistoricalLife with further states, which it numbers otherwise than LifeHistory does.
_EXTENDED_HISTORY = items.Alphabet(_TAGS | {"C": 5, "E": 3, "H": 4}, _PREFIXES)


def _read(text: bytes, near: Surroundings, progress: Progress) -> Reading:
    comments, data = FileComments(), io.BytesIO()
    settings = dict.fromkeys((b"#GAME", b"#BOARD", b"#WRAP", b"#GOLLY"), b"")
    stated, rule_position, last = bytearray(), 0, 0
    for position, line in lines(text, lambda fraction: progress(fraction / 2)):
        keyword = _KEYWORD.findall(line[:10])[0].upper()
        value = line[len(keyword) :]
        if keyword in (b"#L", b""):
            # The skipped line ends are kept, so that an error is reported on the right line.
            data.write(b"\n" * text.count(b"\n", last, position) + value)
            last = position
        elif keyword == b"#D":
            comments.add(comments.description, value)
        elif keyword in (b"#C", b"#N", b"#O"):
            comments.add_hash_line(line)
        elif keyword == b"#RULE":
            stated += value.strip()
            rule_position = rule_position or position
        elif keyword in settings:
            settings[keyword] = value.strip()

    is_extended = stated.startswith(_HISTORICAL_LIFE + b",")
    named = settings[b"#GOLLY"] or _TABLES.get(_HISTORICAL_LIFE if is_extended else bytes(stated))
    grid = _grid(settings[b"#BOARD"], settings[b"#WRAP"])
    with errors_at(text, rule_position):
        game = settings[b"#GAME"]
        if game.lower() not in _GAMES and not named:
            raise RuleError(f"The rule is of MCell’s {quoted(game)}, which lifeapp does not run.")
        rule = rule_named((named or bytes(stated) or b"23/3") + grid, near)
    builder, alphabet = CellsBuilder(), _EXTENDED_HISTORY if is_extended else _ALPHABET
    items.parse(data.getvalue(), 1, alphabet, builder, lambda done: progress((1 + done) / 2))
    cells = _centred(builder.cells(progress), rule) if grid else builder.cells(progress)
    notices: tuple[str, ...] = ()
    # MCell colours cells by their age in a two-state rule, and saves the colours as states.
    if too_high := cells - cells.below_state(rule.states):
        cells = cells.painted(too_high.occupied(), 1)
        notices = (f"Cells in states above {rule.states - 1} were given state 1.",)
    return Reading(comments.pattern(cells, rule), notices)


def _centred(cells: Cells, rule: Rule) -> Cells:
    """As in Golly, empty first rows and columns are not counted in the size, yet are kept."""
    if not cells.bounds or not rule.edges:
        return cells
    width, height = rule.edges.width, rule.edges.height
    dx, dy = (width + 1 - cells.bounds.width) // 2, (height + 1 - cells.bounds.height) // 2
    return cells.moved(max(dx, 0) - width // 2, max(dy, 0) - height // 2)


def _grid(board: bytes, wrap: bytes) -> bytes:
    size = re.fullmatch(rb"(\d+) *x *(\d+)", board, re.IGNORECASE)
    return b":%s%s,%s" % (b"T" if wrap == b"1" else b"P", *size.groups()) if size else b""


FORMAT = Format("MCell", (".mcl",), _SIGNATURE.match, _read)
