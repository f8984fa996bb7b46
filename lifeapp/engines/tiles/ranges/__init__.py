"""The tile stepper for Larger than Life.

Importing this loads more kernels, so the tiles engine does that only for such a rule.
"""

from lifeapp.engines.tiles.ranges.step import stepper

__all__ = ["stepper"]
