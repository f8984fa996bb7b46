"""The searches, from Python. Each runs in a process of its own, and Ctrl+C ends it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from lifeapp.api.arguments import RuleSource, chosen_rule, expect, time_limit, whole
from lifeapp.api.pattern import PublicPattern
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress, unwatched
from lifeapp.search.answer import USUAL_SECONDS, PatternSearch, SearchAnswer, best_answer
from lifeapp.search.sat.bounds import USUAL_MARGIN
from lifeapp.search.sat.parents import parent_search
from lifeapp.search.sat.periodic import completion_search, periodic_search
from lifeapp.search.syntheses.lookup import synthesis_of


def find_parent(
    pattern: Pattern,
    generations: int = 1,
    *,
    margin: int = USUAL_MARGIN,
    seconds: float = USUAL_SECONDS,
    progress: Progress = unwatched,
) -> SearchAnswer:
    """A pattern of few cells that becomes exactly this one, from within `margin` of its box."""
    expect(pattern, (Pattern,), "find_parent() takes a Pattern")
    search = parent_search(pattern, whole(generations, "generations"), whole(margin, "margin"))
    return _answer(search, seconds, progress)


def find_oscillator(
    period: int,
    size: Sequence[int],
    *,
    rule: RuleSource = "B3/S23",
    symmetry: str = "none",
    unlike: Iterable[Pattern] = (),
    seconds: float = USUAL_SECONDS,
    progress: Progress = unwatched,
) -> SearchAnswer:
    """One of that true period in a box of (width, height), which holds none of `unlike`."""
    wanted = chosen_rule(rule), whole(period, "period"), _pair(size, "size")
    return _answer(periodic_search(*wanted, None, symmetry, _patterns(unlike)), seconds, progress)


def find_spaceship(
    period: int,
    shift: Sequence[int],
    size: Sequence[int],
    *,
    rule: RuleSource = "B3/S23",
    symmetry: str = "none",
    unlike: Iterable[Pattern] = (),
    seconds: float = USUAL_SECONDS,
    progress: Progress = unwatched,
) -> SearchAnswer:
    """Like `find_oscillator`, for one that moves by (dx, dy) in each period."""
    wanted = chosen_rule(rule), whole(period, "period"), _pair(size, "size"), _pair(shift, "shift")
    return _answer(periodic_search(*wanted, symmetry, _patterns(unlike)), seconds, progress)


def find_completion(
    pattern: Pattern,
    period: int = 1,
    *,
    margin: int = USUAL_MARGIN,
    unlike: Iterable[Pattern] = (),
    seconds: float = USUAL_SECONDS,
    progress: Progress = unwatched,
) -> SearchAnswer:
    """A still life or oscillator that has this pattern's live cells, within `margin` of its box."""
    expect(pattern, (Pattern,), "find_completion() takes a Pattern")
    wanted = pattern, whole(period, "period"), whole(margin, "margin"), _patterns(unlike)
    return _answer(completion_search(*wanted), seconds, progress)


def find_synthesis(pattern: Pattern) -> SearchAnswer:
    """Gliders that collide to make this object, from lifeapp's table. It takes no process."""
    expect(pattern, (Pattern,), "find_synthesis() takes a Pattern")
    return _public(synthesis_of(pattern))


def _answer(search: PatternSearch, seconds: float, progress: Progress) -> SearchAnswer:
    return _public(best_answer(search, time_limit(seconds), progress))


def _public(answer: SearchAnswer) -> SearchAnswer:
    if answer.pattern is None:
        return answer
    return replace(answer, pattern=PublicPattern.of(answer.pattern))


def _pair(numbers: Sequence[int], what: str) -> tuple[int, int]:
    try:
        across, down = numbers
    except (TypeError, ValueError):
        raise TypeError(f"{what} is two whole numbers, such as (2, 5).") from None
    return whole(across, f"Each part of {what}"), whole(down, f"Each part of {what}")


def _patterns(unlike: Iterable[Pattern]) -> list[Pattern]:
    patterns = [unlike] if isinstance(unlike, Pattern) else list(unlike)
    for each in patterns:
        expect(each, (Pattern,), "unlike is a list of Patterns")
    return patterns
