"""Which documents are machines."""

from functools import cache

from lifeapp import library
from lifeapp.counter_machine.description import program_in
from lifeapp.document.details import Details


def program_of(details: Details) -> str | None:
    own = program_in(details.description)
    return _of_entry(details.library_id) if own is None and details.library_id else own


@cache
def _of_entry(library_id: str) -> str | None:
    entry = library.find(library_id)
    return entry.claims.get("counter_machine", {}).get("program") if entry else None
