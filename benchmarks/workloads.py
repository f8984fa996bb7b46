"""What the engines are timed on: random soups, and files from Debian's golly package."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote

import numpy as np

from lifeapp import formats
from lifeapp.core.arrays import from_array
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.rules import parse_rule
from lifeapp.rules.marked import with_envelope

GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")
SCRATCH = TemporaryDirectory(prefix="lifeapp-benchmark-")


class Soup(NamedTuple):
    side: int
    rule: str = "Life"


class Workload(NamedTuple):
    source: Soup | str
    generations: int
    has_envelope: bool = False

    @property
    def path(self) -> Path:
        source = self.source
        path = _soup_file(source) if isinstance(source, Soup) else GOLLY_PATTERNS / source
        return _in_history(path) if self.has_envelope else path

    def __str__(self) -> str:
        source, count, _ = self
        is_soup = isinstance(source, Soup)
        name = (
            f"{source.side}² {source.rule:.24} soup" if is_soup else Path(source).name.split(".")[0]
        )
        return f"{name}, " + (
            f"2^{count.bit_length() - 1}" if count.bit_count() == 1 else f"{count:,}"
        )


@cache
def _soup_file(soup: Soup) -> Path:
    live = np.random.RandomState(1).rand(soup.side, soup.side) < 0.5
    path = Path(SCRATCH.name, f"{soup.side} {quote(soup.rule, safe='')}.rle")
    rule = parse_rule(soup.rule)
    corner = rule.area[:2] if rule.area else (0, 0)
    formats.write(Pattern(Cells.flat(from_array(live, *corner)), rule), path)
    return path


@cache
def _in_history(source: Path) -> Path:
    pattern, path = formats.read(source).pattern, Path(SCRATCH.name, f"{source.name} History.mc")
    rule, cells = with_envelope(pattern.rule, pattern.cells)
    formats.write(Pattern(cells, rule), path)
    return path


SOUP = Workload(Soup(2048), 1000)
TENFOLD_SOUP = Workload(Soup(6476), 1000)
LIDKA = Workload("Life/Methuselahs/lidka-predecessor.rle", 30_000)

TILES = [
    SOUP,
    Workload(Soup(2048), 10_000),
    LIDKA,
    Workload("Life/Breeders/breeder.lif", 10_000),
    Workload("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20_000),
]
MORE_TILES = [
    Workload("Life/Methuselahs/iwona.rle", 50_000),
    Workload("Life/Breeders/spacefiller.rle", 6000),
    Workload("Life/Puffers/puffer-train.rle", 30_000),
    Workload("Life/Guns/Cordership-gun-p784.rle", 10_000),
    Workload("Life/Oscillators/DRH-oscillators.rle", 10_000),
    Workload("Life/Spaceships/c4-orthogonal.rle", 30_000),
]
EXPLODING = [Workload(Soup(256, "B12/S1"), 10**6)]
OTHER_RULES = [
    Workload(Soup(2048, "HighLife"), 1000),
    Workload(Soup(2048, "Day & Night"), 1000),
    Workload(Soup(1024, "Seeds"), 1000),
]
WORLDS = {
    "non-totalistic": [
        Workload(Soup(1024, "B2-a/S12"), 1000),
        Workload(Soup(1024, "B3/S2-i34q"), 1000),
        Workload(Soup(1024, "B2ce3aiy/S12aei3r"), 1000),
        Workload(Soup(1024, "B2ac3i/S12e"), 1000),
        Workload(Soup(1024, "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8"), 1000),
    ],
    "hexagonal": [Workload(Soup(1024, "B2/S34H"), 1000), Workload(Soup(1024, "B245/S3H"), 1000)],
    "Generations": [Workload(Soup(256, "/2/3"), 500), Workload(Soup(256, "345/2/4"), 500)],
    "torus": [
        Workload(Soup(64, "B3/S23:T64,64"), 500),
        Workload(Soup(256, "B3/S23:T256,256"), 1000),
        Workload(Soup(2048, "B3/S23:T2048,2048"), 500),
    ],
}
#: Timed on one core and on two.
LARGE = [Workload(Soup(4096), 1000), SOUP]
SMALL = [Workload(Soup(256), 10_000), LIDKA]

HASHLIFE = [
    Workload(LIDKA.source, 2**15),
    Workload("HashLife/metapixel-galaxy.mc.gz", 2**20),
    Workload("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 2**20),
    Workload("Life/Miscellaneous/twinprimes.rle", 2**18),
    Workload("HashLife/metacatacryst.mc", 2**30),
]
MORE_HASHLIFE = [
    Workload("HashLife/metapixel-p216-gun.mc.gz", 2**20),
    Workload("HashLife/mosquito5.mc", 2**24),
    Workload("HashLife/broken-lines.mc", 2**20),
    Workload("HashLife/jagged2.mc", 2**18),
    Workload("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 2**18),
    Workload("HashLife/linear-propagator-p237228340.mc.gz", 2**21),
    Workload(Soup(256), 2**14),
]

#: Runs of a second or more, some best on each engine.
AUTO = [
    Workload(Soup(4096), 30_000),
    Workload(Soup(1024, "Seeds"), 4000),
    Workload(Soup(2048), 10**6),
    Workload("HashLife/jagged2.mc", 2**18),
    Workload("Life/Miscellaneous/twinprimes.rle", 2**19),
    Workload("HashLife/metacatacryst.mc", 2**31),
]

_TABLES, _RANGES = "RuleLoader", "Larger than Life"
#: Each with the algorithm that Golly runs it in.
STATES = {
    Workload("WireWorld/primes.mc", 2**17): _TABLES,
    Workload("Loops/Evoloop.rle", 2**13): _TABLES,
    Workload("Loops/Langtons-Loops.rle", 2**16): _TABLES,
    Workload("Margolus/HPP_large.rle", 2**8): _TABLES,
    Workload("Self-Rep/Devore/Devore-rep.rle", 2**20): _TABLES,
    Workload("Turmites/LangtonsAnt_LLRR.rle", 2**20): _TABLES,
    Workload("Larger-than-Life/R100-NN-bug.rle", 500): _RANGES,
    Workload("Larger-than-Life/GunCollection.rle", 500): _RANGES,
}
MORE_STATES = {
    Workload("Loops/SDSR-Loop.rle", 2**13): _TABLES,
    Workload("Loops/Tempesti-Loop.rle", 2**15): _TABLES,
    Workload("Margolus/DLA.rle", 2**10): _TABLES,
    Workload("Other-Rules/Ed-rep.rle", 2**8): _TABLES,
    Workload("Other-Rules/HPP-demo.rle", 2**6): _TABLES,
    Workload("Patersons-Worms/worm-1042020.rle", 2**20): _TABLES,
    Workload("Self-Rep/Codd/golly-constructor.rle.gz", 2**23): _TABLES,
    Workload("Turmites/ComputerArt.rle", 2**19): _TABLES,
    Workload("Self-Rep/JvN/Hutton-replicator.rle", 2**14): "JvN",
    Workload("Self-Rep/JvN/sphinx.mc.gz", 2**18): "JvN",
    Workload("Generations/Sawfish.rle", 2**11): "Generations",
    Workload("Larger-than-Life/BugCollection.rle", 500): _RANGES,
    Workload("Larger-than-Life/R500-alien-bug.rle", 20): _RANGES,
    Workload(Soup(512, "R5,C0,M1,S34..58,B34..45,NM:T512,512"), 500): _RANGES,
}
HISTORY = [*TILES, *WORLDS["torus"][1:], *HASHLIFE[:4], Workload(HASHLIFE[4].source, 2**26)]
