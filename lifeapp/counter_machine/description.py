"""A machine's pattern carries its program in its description, so that a saved file keeps it."""

_HEADING = "A two-counter machine. Its program:\n"


def describe(program: str) -> str:
    return _HEADING + program


def program_in(description: str) -> str | None:
    _, heading, program = description.partition(_HEADING)
    return program if heading else None
