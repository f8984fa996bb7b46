"""The engines, by name. Importing this module loads no kernels."""

from lifeapp.engines.evolution import Evolution, advance_to
from lifeapp.engines.factory import NAMES, create

__all__ = ["NAMES", "Evolution", "advance_to", "create"]
