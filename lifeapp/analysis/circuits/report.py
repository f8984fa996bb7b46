"""The forecast for an object that is held in a circuit, in words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lifeapp.analysis.budget import Clock
from lifeapp.analysis.circuits.circuit import Assembly, Future, future_of
from lifeapp.analysis.circuits.guns import Gun
from lifeapp.analysis.circuits.known_parts import name_of, ports_of
from lifeapp.analysis.circuits.parts import Part, distance
from lifeapp.analysis.circuits.paths import Path, generations_to
from lifeapp.analysis.circuits.shapes import is_same, middle
from lifeapp.analysis.contact import Contact
from lifeapp.analysis.objects import LifeObject, is_moving
from lifeapp.core.numbers import readable
from lifeapp.core.rect import Rect
from lifeapp.core.words import counted, listed, plural_of

#: A path begins or ends at the nearest part, if one is within this many cells.
_NEAR = 14
#: The generations by which a path is continued at each end, to find that part.
_BEYOND = 12
_ORDINALS = {2: "second", 3: "third", 4: "fourth"}


class Report(NamedTuple):
    #: What the held object does, such as "reflects the stream north-east".
    headline: str
    #: What becomes of the other parts, and what leaves.
    detail: str
    #: The headline in a word.
    word: str
    contact: Contact | None
    paths: tuple[Path, ...]
    #: The bounds of all the parts, and of those that are lost.
    parts: tuple[Rect, ...]
    destroyed: tuple[Rect, ...]
    #: Whether the held object is touched, and every part is proved to last.
    works: bool


class _Link(NamedTuple):
    path: Path
    source: Part | None
    target: Part | None


def report_on(held: LifeObject, circuit: Assembly, clock: Clock) -> Report:
    """Raises LimitError if the objects are spread too widely."""
    own = None
    if not is_moving(held):
        own = Part(held, "gun" if isinstance(held, Gun) else name_of(held))
        circuit = circuit._replace(parts=[own, *circuit.parts])
    future = future_of(circuit, held, clock)
    # A held spaceship's own path is added below, as a cycle would not show it.
    paths = [path for path in future.paths if not is_same(path.ship, held)]
    links = [_link(path, circuit.parts) for path in paths]
    links = [each for each in links if not each.source or each.source is not each.target]
    headline, word, told = _headline(own, links, future)
    if not own and future.contact:
        flight = future.contact.generation - circuit.generation
        links.append(_Link(Path(held, flight, (0,), None), None, None))
    return Report(
        headline,
        _open_end(own, circuit.parts, future) or _detail(own, circuit.parts, told, future),
        word,
        future.contact,
        tuple(each.path for each in links),
        tuple(part.body.bounds for part in circuit.parts),
        tuple(part.body.bounds for part in future.destroyed),
        bool(future.contact and future.repeats and not future.destroyed),
    )


def _link(path: Path, parts: Sequence[Part]) -> _Link:
    def nearest(ship: LifeObject) -> Part | None:
        near = [(distance(part, ship), place) for place, part in enumerate(parts)]
        gap, place = min(near, default=(_NEAR + 1, 0))
        return parts[place] if gap <= _NEAR else None

    end = None if path.length is None else nearest(path.ship.after(path.length + _BEYOND))
    is_under_way = not path.is_stream and path.times[0] == 0
    return _Link(path, None if is_under_way else nearest(path.ship.after(-_BEYOND)), end)


def _headline(own: Part | None, links: list[_Link], future: Future) -> tuple[str, str, Part | None]:
    """The sentence, the word, and the part whose loss the sentence tells of."""
    last = readable(future.last)
    if not future.contact:
        missed = "misses" if not own or own.is_gun else "is not in the way"
        return missed if future.repeats else f"no contact by generation {last}", "miss", None
    if lost := future.destroyed:
        first = own if own in lost else min(lost, key=lambda part: lost[part])
        assert first
        if first is own or not own or own.is_gun or not _job(own, links, future):
            subject = "" if first is own else f"{_named(first, own)} "
            return f"{subject}is destroyed at generation {readable(lost[first])}", "lost", first
    if own and not own.is_gun:
        job = _job(own, links, future)
        if job and (future.repeats or lost):
            return job, job.split()[0], None
    if not future.repeats:
        return f"not settled by generation {last}", "?", None
    if own and own.is_gun:
        return *_fate_of_stream(own, links, future), None
    return ("survives" if own else "does no harm"), "safe", None


def _fate_of_stream(gun: Part, links: list[_Link], future: Future) -> tuple[str, str]:
    stopped = [each for each in links if each.source is gun and each.path.length is not None]
    for link in stopped:
        if link.target and (job := _job(link.target, links, future)):
            return f"{_named(link.target, gun)} {job}", job.split()[0]
    if not stopped:
        return "the stream gets through", "pass"
    if not any(each.target is None and each.path.length is not None for each in stopped):
        return "the stream is stopped", "stop"
    if any(each.source is None for each in links):
        return "the streams meet, and some spaceships get away", "part"
    ended = [each for each in links if each.path.length is not None and not each.target]
    return ("both streams vanish", "gone") if ended[1:] else ("the stream is stopped", "stop")


def _job(part: Part, links: list[_Link], future: Future) -> str | None:
    inputs = [each.path for each in links if each.target is part]
    outputs = [each.path for each in links if each.source is part]
    ports = ports_of(part.body)
    if ports and ports.takes_herschel and not inputs and not future.destroyed:
        return "passes the Herschels on" if ports.output else "takes the Herschels"
    if not inputs or (future.destroyed and not outputs):
        return None
    ship = inputs[0].ship.label
    what = "the streams" if inputs[1:] else "the stream" if inputs[0].is_stream else f"the {ship}"
    if ports and ports.output and not ports.takes_herschel and _goes_in(inputs[0], ports.input):
        return f"turns {what} into {'Herschels' if inputs[0].is_stream else 'a Herschel'}"
    if not outputs:
        return f"eats {what}"
    directions = listed(dict.fromkeys(each.direction for each in outputs))
    if outputs[1:]:
        return f"splits {what} {directions}"
    (output,) = outputs
    if output.period and not inputs[1:]:
        share, remainder = divmod(len(inputs[0].times), len(output.times))
        what = f"every {_ORDINALS[share]} {ship}" if share in _ORDINALS and not remainder else what
    if output.ship.label != ship:
        return f"turns {what} into {plural_of(output.ship.label)} heading {directions}"
    verb = "passes" if output.direction == inputs[0].direction else "reflects"
    return f"{verb} {what} {directions}"


def _open_end(own: Part | None, parts: Sequence[Part], future: Future) -> str | None:
    ports = ports_of(own.body) if own and future.contact and future.destroyed else None
    if not ports or not ports.output:
        return None
    inputs = (other.input for each in parts if (other := ports_of(each.body)))
    is_taken = any(is_same(each, ports.output) for each in inputs)
    return None if is_taken else "its Herschel needs a conduit to go into"


def _goes_in(path: Path, port: LifeObject) -> bool:
    return is_same(path.ship.after(generations_to(path.ship, *middle(port), like=port)), port)


def _detail(own: Part | None, parts: Sequence[Part], told: Part | None, future: Future) -> str:
    lost = sorted(
        (when, place) for place, p in enumerate(parts) if (when := future.destroyed.get(p))
    )
    others = [(when, parts[place]) for when, place in lost if parts[place] is not told]
    if others:
        when, part = others[0]
        more = f", and {len(others) - 1} more" if others[1:] else ""
        return f"{_named(part, own)} is destroyed at generation {readable(when)}{more}"
    if told:
        spared = "the other parts survive" if future.repeats else "no other part is lost"
        if not parts[1:]:
            return ""
        return spared if future.repeats else f"{spared} by generation {readable(future.last)}"
    if not future.repeats:
        return ""
    return "; ".join(filter(None, ["every part survives" * bool(parts[1:]), _leaving(future)]))


def _leaving(future: Future) -> str:
    leaving = [path for path in future.paths if path.length is None]
    if not leaving and (early := future.leaving):
        kind = early[0].label if len({ship.label for ship in early}) == 1 else "spaceship"
        return f"after {counted(len(early), kind)}, nothing leaves"
    if not leaving:
        return "nothing leaves"
    directions = listed(dict.fromkeys(path.direction for path in leaving))
    kinds = Counter(path.ship.label for path in leaving for _ in path.times)
    kind = next(iter(kinds)) if len(kinds) == 1 else "spaceship"
    if not leaving[0].period:
        return f"{counted(kinds.total(), kind)} leave{'s' * (kinds.total() == 1)} {directions}"
    if not leaving[1:] and len(gaps := set(leaving[0].gaps)) == 1:
        return f"one {kind} leaves {directions} every {gaps.pop():,} generations"
    return f"{plural_of(kind)} leave {directions}"


def _named(part: Part, own: Part | None) -> str:
    is_ambiguous = part.name == "part" or (own and own is not part and own.name == part.name)
    return f"{'another' if is_ambiguous else 'the'} {part.name}"
