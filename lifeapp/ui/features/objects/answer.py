"""A verdict, put as a headline and a few facts."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lifeapp.analysis import Budget, Verdict, census_of, identify, objects_in
from lifeapp.analysis.census_rows import MOST_COUNTED, Census, rows_of
from lifeapp.analysis.fast_verdicts import speed_up_verdicts
from lifeapp.analysis.recognition import library_name
from lifeapp.analysis.verdict import USED_UP, Emitter
from lifeapp.core.motion import Kind, Motion
from lifeapp.core.numbers import readable
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.core.words import counted, listed

_MOST_LISTED = 4


class Answer(NamedTuple):
    headline: str
    remark: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    apgcode: str | None = None
    #: The generation that was asked about, and the one at which it dies or settles.
    start: int = 0
    end: int | None = None
    #: Whether a longer search might say more.
    is_open: bool = False
    ending: Census = Census()
    #: The least and the greatest rule in which it works, each after its title.
    rules: tuple[tuple[str, str], ...] = ()


def answer(effort: int, memory_budget: int, pattern: Pattern, progress: Progress) -> Answer:
    """The usual effort is 0."""
    speed_up_verdicts()
    verdict = identify(pattern, progress, Budget.of_effort(effort, memory_budget))
    worded = _worded(verdict, pattern, progress)
    if verdict.basis:
        return worded._replace(remark=f"{worded.remark} Judged by {verdict.basis}.".lstrip())
    return worded


def _worded(verdict: Verdict, pattern: Pattern, progress: Progress) -> Answer:
    kind, end = verdict.kind, verdict.lifespan
    plain = Answer(
        _capital(kind), start=pattern.generation, ending=Census(note="No end was found.")
    )
    if kind is Kind.EMPTY:
        return plain._replace(
            headline="Nothing", remark="There are no live cells.", ending=Census()
        )
    if kind is Kind.UNKNOWN:
        headline = f"Unknown after {counted(verdict.generations or 0, 'generation')}"
        return plain._replace(headline=headline, remark=_seen(verdict), is_open=True)
    if kind is Kind.GROWING and verdict.proved:
        return plain._replace(
            headline="Grows for ever",
            remark=_seen(verdict),
            facts=(_growth(verdict),),
            is_open=True,  # With more time, its sources may be named.
            ending=Census(note="It never ends."),
        )
    if kind is Kind.GROWING:
        headline = f"Growing over {counted(verdict.generations or 0, 'generation')}"
        return plain._replace(
            headline=headline, remark=_seen(verdict), facts=(_growth(verdict),), is_open=True
        )
    if end is None:
        return _sources(verdict, plain, pattern, progress)
    if kind is Kind.DIES:
        headline = f"Dies at generation {readable(end)}"
        return plain._replace(headline=headline, end=end, ending=Census(note="Nothing is left."))
    objects = verdict.objects
    note = counted(len(objects), "object")
    ending = Census(
        rows_of(objects, pattern.rule, end, progress),
        note if objects else "Its objects cannot be told apart.",
    )
    if kind is Kind.SETTLES and objects and end == pattern.generation:
        facts = (("Made of", _parts(verdict, pattern, progress)), ("Size", _cells(verdict)))
        return plain._replace(
            headline="Already settled", remark="Its parts never meet.", facts=facts, ending=ending
        )
    if kind is Kind.SETTLES:
        # The list's note has the count already.
        outcome = "" if verdict.outcome == note else verdict.outcome
        facts = (("Ends as", outcome), ("Ends with", _cells(verdict)))
        return plain._replace(
            headline=f"Settles at generation {readable(end)}",
            facts=(*facts, *(() if objects else _motion_facts(verdict.ending))),
            end=end,
            ending=ending,
        )
    parts = _parts(verdict, pattern, progress) if len(objects) > 1 and not verdict.name else ""
    return plain._replace(
        headline=_capital(verdict.name or kind),
        remark=_capital(kind) if verdict.name else "",
        facts=(*_motion_facts(verdict.motion), ("Size", _cells(verdict)), ("Made of", parts)),
        apgcode=verdict.apgcode,
        rules=verdict.rule_range.titled if verdict.rule_range else (),
        ending=ending,
    )


def _sources(verdict: Verdict, plain: Answer, pattern: Pattern, progress: Progress) -> Answer:
    used = f"{_capital(USED_UP)}." if verdict.is_output_used else ""
    if verdict.several:
        kinds = Counter(str(each.kind) for each in verdict.several).items()
        what = listed(f"a {kind}" if count == 1 else counted(count, kind) for kind, count in kinds)
        return plain._replace(
            headline=_capital(f"becomes {what}" if verdict.is_predecessor else what),
            remark=used or "They move apart for ever.",
            facts=(*_source_facts(verdict.several), _growth(verdict)),
            ending=Census(note="They never end."),
        )
    (source,) = verdict.sources
    name = library_name(pattern, source.motion, progress)
    nature = f"Becomes a {source.kind}" if verdict.is_predecessor else plain.headline
    return plain._replace(
        headline=name or nature,
        remark=used or (nature if name else ""),
        facts=(*_motion_facts(source.motion), (_capital(source.verb), _made(source))),
        ending=Census(note=f"A {source.kind} never ends."),
    )


def _source_facts(sources: tuple[Emitter, ...]) -> Iterator[tuple[str, str]]:
    kinds = [source.kind for source in sources]
    for place, source in enumerate(sources):
        kind, motion, _ = source
        number = f" {kinds[: place + 1].count(kind)}" if kinds.count(kind) > 1 else ""
        yield f"{_capital(kind)}{number}", motion.travel if motion.moves else "in place"
        yield "Period", f"{motion.period:,}"
        yield _capital(source.verb), _made(source)


def _seen(verdict: Verdict) -> str:
    return f"{_capital(verdict.observation or '')}."


def _growth(verdict: Verdict) -> tuple[str, str]:
    if verdict.proved:
        return "Growth", f"{verdict.growth}, proved"
    return "Growth", f"looks {verdict.growth}, not proved" if verdict.growth else "not proved"


def _cells(verdict: Verdict) -> str:
    return counted(verdict.final_population or 0, "cell")


def _parts(verdict: Verdict, pattern: Pattern, progress: Progress) -> str:
    """What it is made of, or "" if the census, which takes machines apart, would disagree."""
    if pattern.population > MOST_COUNTED:
        return verdict.outcome
    shown = census_of(objects_in(pattern.cells, pattern.rule, pattern.generation, progress))
    return verdict.outcome if {*map(str, shown)} == {*map(str, verdict.census)} else ""


def _motion_facts(motion: Motion | None) -> tuple[tuple[str, str], ...]:
    if not motion or not (motion.speed or motion.period > 1):
        return ()
    return ("Period", f"{motion.period:,}"), ("Moves", motion.travel if motion.speed else "")


def _made(source: Emitter) -> str:
    made = [str(tally) for tally in source.output[:_MOST_LISTED]]
    if others := sum(len(tally.objects) for tally in source.output[_MOST_LISTED:]):
        made.append(f"{others:,} more")
    return f"{', '.join(made)} each period" if made else source.made


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
