"""HashLife's base case for rules that are decision diagrams. Importing this loads more kernels."""

from lifeapp.engines.hashlife.diagrams.base_case import stepper

__all__ = ["stepper"]
