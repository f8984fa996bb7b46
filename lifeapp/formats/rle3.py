"""RLE3, the format of Golly's 3D.lua: RLE in which / starts the next slice.

Its `size` is the side of a wrapping cube. For a world without edges we add the key `unbounded`,
which Golly skips, with the place of the pattern's lowest corner. Marks are written as in RLE.
"""

import re
from collections.abc import Iterator
from itertools import chain

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cell, Cells, Layer, bits_in
from lifeapp.core.edges import Edges, Surface
from lifeapp.core.errors import FormatError, LimitError
from lifeapp.core.limits import MAX_COMMENT_BYTES, MAX_LISTED_SLICES, MAX_LISTED_TILES
from lifeapp.core.numbers import exact, parse_integer
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.formats import items, rle_writer
from lifeapp.formats.builder import CellsBuilder, check_listed
from lifeapp.formats.comments import HASH_TAGS, FileComments, comment_lines
from lifeapp.formats.file_rule import rule_named
from lifeapp.formats.format import Format, Reading
from lifeapp.formats.messages import errors_at, line_number, quoted
from lifeapp.formats.runs import listable_bounds
from lifeapp.formats.source import lines
from lifeapp.rules import Surroundings
from lifeapp.rules.bounded import bounded

_DEPTH = regex(rb"z[ \t]*+=")
_HEADER = regex(
    rb"^[ \t]*+x *+= *+\d++[, ]*+y *+= *+\d++[, ]*+z *+= *+(?P<depth>\d++)[, ]*+"
    rb"(?:rule *+= *+(?P<rule>[^\n]*+))?",
    re.MULTILINE,
)
_SLICE = regex(rb"([^/]*+)(/?)")
_COMMENT = regex(rb"#[^\n]*+")
_TAGS = {"b.": 0, "o": 1, "$": items.NEXT_ROW}
_TWO_STATES = items.Alphabet(_TAGS)
_MANY_STATES = items.Alphabet(_TAGS | items.CAPITAL_STATES, rle_writer.PREFIXES)
_DEFAULT_RULE = b"3D5..7/6"
_GOLLYS_LARGEST_CUBE = 100
_TOO_SPREAD = f"RLE3 holds at most {MAX_LISTED_SLICES:,} slices and {MAX_LISTED_TILES:,} tiles."


def _header(text: bytes) -> re.Match[bytes] | None:
    # Looking for the z first spares files of other formats the slow search.
    end = 2 * MAX_COMMENT_BYTES
    return _HEADER.search(text, 0, end) if _DEPTH.search(text, 0, end) else None


def _read(text: bytes, near: Surroundings, progress: Progress) -> Reading:
    header, comments, has_prose = _header(text), FileComments(), False
    assert header
    keys: dict[bytes, bytes] = {}
    keys_position = 0
    for position, line in lines(text, progress, 0, header.start()):
        if line.startswith(b"#"):
            comments.add_hash_line(line)
        elif line.startswith(b"3D"):
            keys, keys_position = dict(re.findall(rb"\b(\w++)=(\S*+)", line)), position
        else:
            has_prose = True
    with errors_at(text, header.start()):
        rule = rule_named(header["rule"] or _DEFAULT_RULE, near)
        if rule.grid.dimensions != 3:
            raise FormatError(f"The header has a depth, but {rule} is not a 3D rule.")
    with errors_at(text, keys_position):
        rule, corner = _world(rule, keys)
        (generation,) = _numbers(keys, b"gen", 0)

    data, closed, after = text[header.end() :].partition(b"!")
    if b"#" in data:
        for comment in _COMMENT.finditer(data):
            comments.add_hash_line(comment[0])
        data = _COMMENT.sub(b"", data)
    data = data.rstrip(items.COUNT) if closed else data
    cells = _cells(data, line_number(text, header.end()), corner, rule, progress)
    notices = () if closed else ("The data has no closing !, so it may be cut off.",)
    pattern = comments.pattern(cells, rule, max(generation, 0))
    return Reading(pattern, notices, rewritable=not (notices or has_prose or after.strip()))


def _world(rule: Rule, keys: dict[bytes, bytes]) -> tuple[Rule, Cell]:
    """The rule in its cube, and the place of the pattern's lowest corner."""
    if keys.get(b"version", b"1") != b"1":
        raise FormatError(f"RLE3 version {quoted(keys[b'version'])} is unknown; lifeapp reads 1.")
    if b"unbounded" in keys:
        x, y, z = _numbers(keys, b"unbounded", 0, 0, 0)
        return rule, (x, y, z)
    (side,) = _numbers(keys, b"size", rule.edges.depth if rule.edges else _GOLLYS_LARGEST_CUBE)
    x, y, z = (along - side // 2 for along in _numbers(keys, b"pos", 0, 0, 0))
    return bounded(rule, Edges(Surface.TORUS, side, side, depth=side)), (x, y, z)


def _numbers(keys: dict[bytes, bytes], key: bytes, *defaults: int) -> tuple[int, ...]:
    if key not in keys:
        return defaults
    if not re.fullmatch(b",".join([rb"-?\d++"] * len(defaults)), keys[key]):
        wanted = "a whole number" if len(defaults) == 1 else "three numbers, like 4,0,7"
        raise FormatError(f"{quoted(key + b'=' + keys[key])} should give {wanted}.")
    return tuple(parse_integer(number.decode()) for number in keys[key].split(b","))


def _cells(data: bytes, line: int, corner: Cell, rule: Rule, progress: Progress) -> Cells:
    if data.count(b"/") >= MAX_LISTED_SLICES:
        raise LimitError(_TOO_SPREAD)
    layers: dict[Layer, Bitmap] = {}
    x, y, z = corner
    population = tiles = 0
    alphabet = _TWO_STATES if rule.states == 2 else _MANY_STATES
    for part in _SLICE.finditer(data):
        done = part.start() / (len(data) or 1)

        def report_slice(_: float, done: float = done) -> None:
            progress(done)

        rows = part[1].rstrip(items.COUNT) if part[2] else part[1]
        builder = CellsBuilder((x, y))
        items.parse(rows, line, alphabet, builder, report_slice, rule)
        flat = builder.cells(report_slice)
        layers |= flat.lifted(z).planes
        population, tiles = population + flat.population, tiles + flat.tile_count
        check_listed(population)
        if tiles > MAX_LISTED_TILES:
            raise LimitError(_TOO_SPREAD)
        count = b"".join(part[1][len(rows) :].split())
        z += max(1, parse_integer(count.decode() or "1"))
        line += part[1].count(b"\n")
    return Cells(layers)


def _write(pattern: Pattern, progress: Progress) -> Iterator[bytes]:
    cells, rule = pattern.cells, pattern.rule
    x, y, width, height = listable_bounds(cells)
    slices = cells.slices
    if len(slices) > MAX_LISTED_SLICES:
        raise LimitError(_TOO_SPREAD)
    z, depth = (slices[0], slices[-1] + 1 - slices[0]) if slices else (0, 0)
    if rule.edges:
        side = rule.edges.depth
        keys = f"size={side} pos={_listed(*(along + side // 2 for along in (x, y, z)))}"
    else:
        side = max(width, height, depth, _GOLLYS_LARGEST_CUBE)
        middle = ((side - length) // 2 for length in (width, height, depth))
        keys = f"size={exact(side)} pos={_listed(*middle)} unbounded={_listed(x, y, z)}"
    generation = f" gen={exact(pattern.generation)}" if pattern.generation else ""
    yield f"3D version=1 {keys}{generation}\n".encode()
    yield comment_lines(pattern, HASH_TAGS)
    yield f"x={width} y={height} z={exact(depth)} rule={rule.unbounded}\n".encode()

    bits = bits_in(cells.state_bits)

    def slice_items(index: int) -> Iterator[bytes]:
        if step := slices[index] - slices[max(index - 1, 0)]:
            yield f"{exact(step) if step > 1 else ''}/".encode()
        flat = Cells({Layer(0, bit): cells.plane(bit, slices[index]) for bit in bits})
        yield from rle_writer.spelt(
            flat, (x, y), rule.states, lambda _: progress(index / len(slices))
        )

    yield from rle_writer.in_lines(chain.from_iterable(map(slice_items, range(len(slices)))))


def _listed(*numbers: int) -> str:
    return ",".join(map(exact, numbers))


FORMAT = Format("RLE3", (".rle3",), _header, _read, _write, is_3d=True)
