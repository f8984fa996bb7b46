"""A verdict, put as a headline and a few facts."""

from typing import NamedTuple

from lifeapp.analysis import Budget, Verdict, census_of, identify, objects_in
from lifeapp.analysis.census import counted
from lifeapp.analysis.census_rows import MOST_COUNTED, Census, rows_of
from lifeapp.analysis.fast_verdicts import speed_up_verdicts
from lifeapp.analysis.recognition import library_name
from lifeapp.core.motion import Kind, Motion
from lifeapp.core.numbers import readable
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress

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
    if kind in (Kind.GROWING, Kind.UNKNOWN):
        span = counted(verdict.generations or 0, "generation")
        headline = f"Unknown after {span}" if kind is Kind.UNKNOWN else f"Growing over {span}"
        remark = f"{_capital(verdict.observation or '')}."
        return plain._replace(headline=headline, remark=remark, is_open=True)
    if end is None:
        name = verdict.motion and library_name(pattern, verdict.motion, progress)
        nature = f"Becomes a {kind}" if verdict.is_predecessor else plain.headline
        return plain._replace(
            headline=name or nature,
            remark=nature if name else "",
            facts=(*_motion_facts(verdict.motion), _output(verdict)),
            ending=Census(note=f"A {kind} never ends."),
        )
    if kind is Kind.DIES:
        headline = f"Dies at generation {readable(end)}"
        return plain._replace(headline=headline, end=end, ending=Census(note="Nothing is left."))
    objects = verdict.objects
    note = f"{counted(len(objects), 'object')} at generation {readable(end)}"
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
        facts = (("Ends as", verdict.outcome), ("Ends with", _cells(verdict)))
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


def _cells(verdict: Verdict) -> str:
    return counted(verdict.final_population or 0, "cell")


def _parts(verdict: Verdict, pattern: Pattern, progress: Progress) -> str:
    """Nothing, if the list below would count otherwise: it takes a machine apart further."""
    if pattern.population > MOST_COUNTED:
        return verdict.outcome
    listed = census_of(objects_in(pattern.cells, pattern.rule, pattern.generation, progress))
    return verdict.outcome if {*map(str, listed)} == {*map(str, verdict.census)} else ""


def _motion_facts(motion: Motion | None) -> tuple[tuple[str, str], ...]:
    if not motion or not (motion.speed or motion.period > 1):
        return ()
    return ("Period", f"{motion.period:,}"), ("Moves", motion.travel if motion.speed else "")


def _output(verdict: Verdict) -> tuple[str, str]:
    made = [str(tally) for tally in verdict.output[:_MOST_LISTED]]
    if others := sum(len(tally.objects) for tally in verdict.output[_MOST_LISTED:]):
        made.append(f"{others:,} more")
    verb = "Leaves" if verdict.kind == "puffer" else "Emits"
    return verb, f"{', '.join(made)} each period" if made else "a trail"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
