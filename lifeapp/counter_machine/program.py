"""Reads the text of a program."""

import re
from typing import NamedTuple

from lifeapp.core.errors import FormatError, LimitError

COUNTERS = ("a", "b")
MAX_INSTRUCTIONS = 200

#: How each is written. The words after the counter are labels.
_FORMS = {"inc": "inc COUNTER NEXT", "dec": "dec COUNTER NEXT IF_ZERO", "halt": "halt"}
_LABEL = re.compile(r"\w[\w-]{0,39}")
_LONGEST_QUOTE = 40


class ProgramError(FormatError):
    """A line of a program is wrong."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


class Instruction(NamedTuple):
    #: Its line in the text, counted from 1.
    line: int
    label: str
    operation: str
    #: An index into COUNTERS.
    counter: int
    #: Indexes of instructions: the next one, and for `dec` also the one to go to at zero.
    targets: tuple[int, ...]


class _Line(NamedTuple):
    number: int
    label: str
    words: list[str]


def parse_program(text: str) -> tuple[Instruction, ...]:
    lines = [
        _split(number, code)
        for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1)
        if (code := line.partition("#")[0].strip())
    ]
    if not lines:
        raise ProgramError("The program has no instructions.")
    if len(lines) > MAX_INSTRUCTIONS:
        number = lines[MAX_INSTRUCTIONS].number
        raise LimitError(f"Line {number}: a program has at most {MAX_INSTRUCTIONS} instructions.")
    indexes: dict[str, int] = {}
    for index, line in enumerate(lines):
        if line.label and (first := indexes.setdefault(line.label, index)) != index:
            cause = f"the label “{line.label}” is already on line {lines[first].number}"
            raise _error(line.number, cause)
    return tuple(_instruction(line, indexes) for line in lines)


def _split(number: int, code: str) -> _Line:
    label, colon, rest = (part.strip() for part in code.partition(":"))
    if not colon:
        return _Line(number, "", code.split())
    if not _LABEL.fullmatch(label):
        raise _error(number, f"a label is one word of up to 40 characters, not {_quoted(label)}")
    if not rest:
        raise _error(number, f"the label “{label}” has no instruction after it")
    return _Line(number, label, rest.split())


def _instruction(line: _Line, indexes: dict[str, int]) -> Instruction:
    operation, *operands = line.words
    if (form := _FORMS.get(operation := operation.lower())) is None:
        cause = f"{_quoted(line.words[0])} is not an instruction; use inc, dec or halt"
        raise _error(line.number, cause)
    if len(line.words) != len(form.split()):
        raise _error(line.number, f"write “{form}”, not {_quoted(' '.join(line.words))}")
    counter, *labels = operands or [COUNTERS[0]]
    if counter.lower() not in COUNTERS:
        raise _error(line.number, f"there is no counter {_quoted(counter)}; use a or b")
    for label in labels:
        if label not in indexes:
            raise _error(line.number, f"no line has the label {_quoted(label)}")
    targets = tuple(indexes[label] for label in labels)
    return Instruction(line.number, line.label, operation, COUNTERS.index(counter.lower()), targets)


def _quoted(text: str) -> str:
    return f"“{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}”"


def _error(line: int, cause: str) -> ProgramError:
    return ProgramError(f"Line {line}: {cause}.", line)
