"""Reads Golly's macrocell files, which list a quadtree's distinct nodes."""

from lifeapp.core.errors import FormatError, LifeError
from lifeapp.core.numbers import parse_integer
from lifeapp.core.progress import Progress
from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.formats import macrocell_writer
from lifeapp.formats.comments import FileComments
from lifeapp.formats.file_rule import rule_named
from lifeapp.formats.format import Format, Reading
from lifeapp.formats.macrocell_nodes import NODE_LINES, Nodes, not_a_node
from lifeapp.formats.macrocell_planes import cells_of
from lifeapp.formats.macrocell_tree import check_count, is_too_many
from lifeapp.formats.messages import line_number, on_line, quoted
from lifeapp.rules import LIFE, Surroundings

_SIGNATURE = regex(rb"\s*+\[M2\]")
_PART = regex(rb"\s*+(?:(%s)|([^\n]++))" % NODE_LINES)
_GENERATION = regex(rb"#G\s*+(\d[\d,]*+)\s*+")


def _read(text: bytes, near: Surroundings, progress: Progress) -> Reading:
    # Counting lines refuses at once what counting nodes would refuse after a long wait.
    if is_too_many(lines := text.count(b"\n") - 1):
        check_count(lines - text.count(b"\n#") - text.count(b"\n\n"))
    rule: Rule = LIFE
    generation, comments, nodes, position = 0, FileComments(), Nodes(), 0
    notices: tuple[str, ...] = ()
    while part := _PART.match(text, position):
        progress(position / len(text) / 2)
        line, position = part[2], part.end()
        if line is None:
            nodes.add(text, *part.span(1), rule)
            continue
        try:
            if line[:3].rstrip() == b"#R":
                if len(nodes) > 1:
                    raise FormatError("The rule must come before the first node.")
                rule = rule_named(line[2:], near)
            elif line[:3].rstrip() == b"#G":
                generation = _generation(line)
            elif line.startswith(b"#FRAME"):
                notices = ("The file holds a Golly timeline; its last frame was opened.",)
            elif line.startswith(b"#"):
                comments.add_hash_line(line)
            elif not line.startswith(b"[M2]"):
                raise not_a_node(line)
        except LifeError as error:
            raise on_line(error, line_number(text, position)) from None

    if not notices and nodes.has_strays():
        notices = ("Some nodes are not part of the last one, so the file may be cut off.",)
    cells = cells_of(nodes, lambda fraction: progress((1 + fraction) / 2))
    return Reading(comments.pattern(cells, rule, generation), notices, rewritable=not notices)


def _generation(line: bytes) -> int:
    if number := _GENERATION.fullmatch(line):
        return parse_integer(number[1].replace(b",", b"").decode())
    raise FormatError(f"{quoted(line)} should give the generation in digits.")


FORMAT = Format("Macrocell", (".mc",), _SIGNATURE.match, _read, macrocell_writer.write)
