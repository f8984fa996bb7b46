"""What a search for one pattern gives."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress, unwatched
from lifeapp.search.running import RunningSearch

USUAL_SECONDS = 60


@dataclass(frozen=True, repr=False)
class SearchAnswer:
    """The result of a search. As a bool, it says whether a pattern was found."""

    #: False if there is none within the bounds, and None if time ran out.
    found: bool | None
    pattern: Pattern | None
    #: In plain sentences.
    summary: str
    #: Further keys of `as_dict`, which depend on the search.
    details: Mapping[str, Any] = field(default_factory=dict)

    def as_dict(self) -> dict[str, Any]:
        from lifeapp import formats  # The search's process starts sooner without it.

        rle = None if self.pattern is None else formats.to_text(self.pattern)
        return {"found": self.found, "rle": rle, "summary": self.summary, **self.details}

    def __bool__(self) -> bool:
        return bool(self.found)

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<SearchAnswer: {self.summary}>"


#: A search yields ever better answers, so that the latest stands if it is stopped.
PatternSearch = Callable[[], Iterator[SearchAnswer]]

OUT_OF_TIME = SearchAnswer(None, None, "Out of time. There may or may not be one.")


def best_answer(
    search: PatternSearch, seconds: float, progress: Progress = unwatched
) -> SearchAnswer:
    """Run a search in a process of its own. `progress` gets the share of the time used."""
    answer, started = OUT_OF_TIME, time.perf_counter()
    with RunningSearch(search, seconds) as running:
        while not running.has_ended:
            progress(min(1, (time.perf_counter() - started) / seconds))
            *_, answer = answer, *running.take(wait=0.05)
    return answer
