"""The rules that are offered by name, and their descriptions."""

import re
from functools import cache
from typing import NamedTuple

from lifeapp.core.regex import regex
from lifeapp.core.rule import Rule
from lifeapp.rules import built_in, larger_than_life, spellings
from lifeapp.rules.lifelike import LIFE, LifeLike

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
    ("DryLife", "B37/S23", "Chaotic: most of Life's small patterns work, but large soups spread."),
    ("Long Life", "B345/S5", "Stable: soups shrink into oscillators, some of very long period."),
    ("Long Life 346", "B346/S5", "Stable: soups mostly die, leaving a few oscillators."),
    ("Fredkin", "B1357/S02468", "Exploding: any shape is copied in all eight directions."),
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
    ("LeapLife", "B2n3/S23-q", "Stable: close to Life, with its glider and other oscillators."),
    ("AntiLife", "B0123478/S01234678", "Chaotic: Life in negative; the cells shown are its holes."),
    ("LifeHistory", "LifeHistory", "Life with a trail where cells have been, and marks to draw."),
    ("Brian's Brain", "/2/3", "Exploding: every cell fires once and rests; spaceships swarm."),
    ("Star Wars", "345/2/4", "Exploding: spaceships stream between fixed, sparking walls."),
    ("Frogs", "12/34/3", "Stable: soups seethe and thin out, leaving small hopping spaceships."),
    ("Fireworks", "2/13/21", "Exploding: bursts spread out, trailing twenty states of embers."),
    ("Faders", "2/2/25", "Exploding: fronts race outwards, and the ground behind fades slowly."),
    ("Fredkin2", "B13/S024V", "Exploding: over four neighbours, any shape is copied repeatedly."),
    ("Hexagonal Life", "B2/S34H", "Stable: on hexagons, soups soon leave a few small oscillators."),
    (
        "Hexrule b2o",
        "B2o/S2m34H",
        "Stable: Callahan's rule, rich in oscillators; it has spaceships.",
    ),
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


class NamedRule(NamedTuple):
    name: str
    #: Just as `str(rule)` has it, so that names can be listed and found without making the rules.
    spelling: str
    description: str

    @property
    def rule(self) -> Rule:
        return _spelt(self.spelling)


@cache
def _spelt(spelling: str) -> Rule:
    rule = LIFE if spelling == str(LIFE) else built_in.parse(spelling) or spellings.parse(spelling)
    assert rule
    return rule


NAMED_RULES = tuple(
    NamedRule(name or spelling, spelling, description)
    for name, spelling, description in (*_TABLE, *larger_than_life.NAMED, *built_in.NAMED)
)


def _key(name: str) -> str:
    """A hyphen matters unless it joins two words: Conway-- is not Conway."""
    text = name.casefold().replace("&", "and").replace("×", "x")
    return re.sub(r"(?<=\w)-(?=\w)", "", re.sub(r"[\s_'’]", "", text))


_BY_SPELLING = {named.spelling: named for named in NAMED_RULES}
#: In LifeViewer this is another rule than HexLife, so here alone a space matters.
_HEX_LIFE = regex("^hex life(?=$|:| ?(?:history|super|investigator))", re.IGNORECASE)


def without_spaces(text: str) -> str:
    """A name or spelling with its spaces removed and its meaning kept."""
    return _HEX_LIFE.sub("B2o3m56/S2-p4oH", text).replace(" ", "")


def rule_called(name: str) -> Rule | None:
    spelling = _spellings_by_key().get(_key(name))
    return _spelt(spelling) if spelling else None


def known_names() -> list[str]:
    return [name for name in _spellings_by_name() if "/" not in name]


def _spellings_by_name() -> dict[str, str]:
    from lifeapp.rules import aliases  # Imported on demand, to keep start-up quick.

    return aliases.SPELLINGS | {named.name: named.spelling for named in NAMED_RULES}


@cache
def _spellings_by_key() -> dict[str, str]:
    return {_key(name): spelling for name, spelling in _spellings_by_name().items()}


def _listed(rule: Rule) -> NamedRule | None:
    """A table of the user's may be spelt like a built-in rule, and yet be another."""
    named = _BY_SPELLING.get(str(rule))
    return named if named and named.rule == rule else None


def name_of(rule: Rule) -> str | None:
    """The rule's name in NAMED_RULES, which for a few is just the B/S spelling."""
    return named.name if (named := _listed(rule)) else None


def describe(rule: Rule) -> str:
    """One line on how the rule behaves, or "" when there is nothing to say."""
    if named := _listed(rule.unbounded):
        return named.description
    return _ENDLESS_GROWTH if isinstance(rule, LifeLike) and 1 in rule.birth else ""
