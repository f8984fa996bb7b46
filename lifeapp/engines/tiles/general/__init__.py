"""The tile stepper for Generations, bounded grids, triangles and odd Wolfram rules.

Importing this loads more kernels, so the tiles engine does that only for such a rule.
"""

from lifeapp.engines.tiles.general.step import stepper

__all__ = ["stepper"]
