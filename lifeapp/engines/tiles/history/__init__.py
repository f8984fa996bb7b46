"""The tile stepper for History rules on the endless plane. Importing this loads more kernels."""

from lifeapp.engines.tiles.history.step import stepper

__all__ = ["stepper"]
