"""Which engines can run a pattern, and in what order to try them."""

from lifeapp.core import quadtree
from lifeapp.core.cells import Cells
from lifeapp.core.grid import LINE
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MAX_LISTED_TILES
from lifeapp.core.rule import Rule
from lifeapp.engines import warmup
from lifeapp.engines.cells import CellsEngine
from lifeapp.engines.engine import Engine
from lifeapp.engines.kernels import CUBES, HASHLIFE, TILES, engines_for
from lifeapp.engines.light.engines import BoardEngine, RowEngine

#: The engines that have kernels: each is a package, and this is the class that it exports.
COMPILED = {TILES: "TilesEngine", HASHLIFE: "HashLifeEngine", CUBES: "CubesEngine"}
_UNCOMPILED = {engine.name: engine for engine in (CellsEngine, BoardEngine, RowEngine)}
#: Up to this many tiles, listing them is quick however often they repeat.
_FEW_TILES = 4096
#: A tenth of a tile. A Life soup thins to this in about a hundred generations.
_DENSE_TILE = 400
#: In analysis, listing more tiles than these delays Cancel. HashLife lists only distinct ones.
_MANY_TILES, _MAX_TILES = 10_000, 100_000


def new_engine(name: str, memory_budget: int = DEFAULT_MEMORY_BUDGET) -> Engine:
    """Any engine but `auto`. Waits until its kernels, if it has any, are loaded."""
    if name in _UNCOMPILED:
        return _UNCOMPILED[name](memory_budget)
    engine: Engine = getattr(warmup.imported(name), COMPILED[name])(memory_budget)
    return engine


def for_analysis(cells: Cells, rule: Rule) -> tuple[str, ...]:
    """The engines to try in turn when every generation is read. Small patterns need no kernels."""
    if rule.grid is LINE:
        return (RowEngine.name,)
    compiled = engines_for(rule)
    if HASHLIFE in compiled and (tiles := cells.occupied().tile_count) > _MANY_TILES:
        return (HASHLIFE,) if tiles > _MAX_TILES else (HASHLIFE, TILES)
    return BoardEngine.name, *compiled, CellsEngine.name


def is_dense(cells: Cells) -> bool:
    """Whether the pattern is more likely a fresh soup than a machine."""
    return cells.population > _DENSE_TILE * cells.tile_count


def is_repetitive(cells: Cells) -> bool:
    """Whether `auto` should try hashlife first: the tree is far smaller than a list of tiles."""
    live = cells.occupied()
    if live.tile_count <= _FEW_TILES:
        return False
    return live.tile_count > MAX_LISTED_TILES or (
        live.tile_count > 4 * len(quadtree.distinct_levels(live.root)[0])
    )
