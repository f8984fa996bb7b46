"""The rules that are offered by name, and their descriptions."""

import re
from typing import NamedTuple

from lifeapp.core.rule import Rule
from lifeapp.rules import cubic, flat, wolfram
from lifeapp.rules.lifelike import LIFE, LifeLike


class NamedRule(NamedTuple):
    name: str
    rule: Rule
    description: str


_ENDLESS_GROWTH = "With birth on 1, every pattern grows without end."

# Name, spelling, and description. A rule without a name is listed under its spelling.
_TABLE = [
    ("Life", "B3/S23", "Chaotic: soups churn, then settle into still lifes, blinkers and gliders."),
    ("HighLife", "B36/S23", "Chaotic: much like Life, with a small pattern that copies itself."),
    ("Day & Night", "B3678/S34678", "Stable: blobs form and wear away; live and dead act alike."),
    ("Seeds", "B2/S", "Exploding: no cell survives, yet most specks burst into a spreading fizz."),
    ("Maze", "B3/S12345", "Exploding: the edge creeps outwards and leaves fixed corridors."),
    ("Coral", "B3/S45678", "Exploding, slowly: a solid reef puts out branching growth."),
    ("Diamoeba", "B35678/S5678", "Chaotic: dense soups form solid diamonds with restless edges."),
    ("Amoeba", "B357/S1358", "Chaotic: seething blobs shrink away if small and swell if large."),
    (
        "Replicator",
        "B1357/S1357",
        f"Exploding: any shape is copied over and over. {_ENDLESS_GROWTH}",
    ),
    ("Serviettes", "B234/S", "Exploding: no cell survives, and symmetric seeds spread as lace."),
    (
        "2x2",
        "B36/S125",
        "Chaotic: soups thin out slowly; shapes made of 2×2 blocks stay made of them.",
    ),
    (
        "34 Life",
        "B34/S34",
        "Exploding: small soups may leave oscillators; large ones boil outwards.",
    ),
    ("Stains", "B3678/S235678", "Stable: soups spread a little, then dry into fixed blots."),
    ("Coagulations", "B378/S235678", "Exploding: a slow front advances and clots behind itself."),
    ("Pseudo Life", "B357/S238", "Chaotic: it churns like Life, but few of Life's patterns work."),
    ("Move", "B368/S245", "Stable: soups die down quickly to a few oscillators and slow ships."),
    (
        "Long Life",
        "B346/S5",
        "Stable: soups mostly die, leaving a few oscillators. B345/S5 has longer-lived ones.",
    ),
    ("", "B3/S", "Stable: no cell survives, and almost every soup is soon gone."),
    ("", "B3/S245", "Stable: soups fade quickly, leaving a few small objects."),
    ("", "B36/S245", "Stable: soups thin out to scattered oscillators and the odd spaceship."),
    ("", "B35678/S4567", "Exploding: soups swell steadily into a dense, shimmering mass."),
    (
        "",
        "B35678/S456",
        "Stable in the end: soups, and masses grown in B35678/S4567, slowly decay.",
    ),
    ("Just Friends", "B2-a/S12", "Stable: two neighbours give birth only if they do not touch."),
    ("tlife", "B3/S2-i34q", "Stable: close to Life, but the T-tetromino is a spaceship."),
    ("AntiLife", "B0123478/S01234678", "Chaotic: Life in negative; the cells shown are its holes."),
    ("Brian's Brain", "/2/3", "Exploding: every cell fires once and rests; spaceships swarm."),
    ("Star Wars", "345/2/4", "Exploding: spaceships stream between fixed, sparking walls."),
    ("Frogs", "12/34/3", "Stable: soups seethe and thin out, leaving small hopping spaceships."),
    ("Fireworks", "2/13/21", "Exploding: bursts spread out, trailing twenty states of embers."),
    ("Fredkin", "B13/S024V", "Exploding: over four neighbours, any shape is copied over and over."),
    ("Hex Life", "B2/S34H", "Stable: on hexagons, soups soon leave a few small oscillators."),
    ("Snowflake", "B1/S0123456H", "Exploding: one hexagon grows into a six-armed crystal."),
    ("Life 3446", "B456/S34L", "Stable: on triangles, soups churn for a while, then fade away."),
    ("Life 3445", "B45/S34L", "Stable: on triangles, soups fade fast; it has a slow glider."),
    ("Life 4644", "B4/S456L", "Stable: on triangles, soups fade; it has an eight-cell glider."),
    ("Rule 30", "W30", "One-dimensional: a single cell makes a triangle of lasting disorder."),
    ("Rule 90", "W90", "One-dimensional: a single cell draws Sierpiński's triangle."),
    ("Rule 110", "W110", "One-dimensional: gliders cross a regular weave, and can compute."),
    ("Rule 184", "W184", "One-dimensional: cells drive to the right like cars, and form jams."),
    ("Rule 45", "W45", "One-dimensional: disorder, on a background that flips with every row."),
    ("Life 4555", "3D4,5/5", "Stable: in 3D, soups die down quickly; it has a ten-cell glider."),
    ("Life 5766", "3D5..7/6", "Stable: in 3D, many of Life's patterns work when two cells thick."),
]


def _named(name: str, spelling: str, description: str) -> NamedRule:
    rule = flat.parse(spelling) or wolfram.parse(spelling) or cubic.parse(spelling)
    assert rule
    return NamedRule(name or spelling, rule, description)


NAMED_RULES = tuple(_named(*row) for row in _TABLE)


def _key(name: str) -> str:
    return re.sub(r"[\s_'’-]", "", name.casefold().replace("&", "and").replace("×", "x"))


_BY_RULE = {named.rule: named for named in NAMED_RULES}
_BY_NAME = {_key(named.name): named.rule for named in NAMED_RULES} | {
    _key(name): LIFE
    for name in ("Conway", "Conway's Life", "Game of Life", "Conway's Game of Life")
}


def rule_called(name: str) -> Rule | None:
    return _BY_NAME.get(_key(name))


def name_of(rule: Rule) -> str | None:
    """The rule's name in NAMED_RULES, which for a few is just the B/S spelling."""
    return _BY_RULE[rule].name if rule in _BY_RULE else None


def describe(rule: Rule) -> str:
    """One line on how the rule behaves, or "" when there is nothing to say."""
    if rule.unbounded in _BY_RULE:
        return _BY_RULE[rule.unbounded].description
    return _ENDLESS_GROWTH if isinstance(rule, LifeLike) and 1 in rule.birth else ""
