"""The tile stepper for rules that are decision diagrams. Importing this loads more kernels."""

from lifeapp.engines.tiles.diagrams.step import stepper

__all__ = ["stepper"]
