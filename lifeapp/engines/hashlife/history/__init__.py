"""HashLife's base case for History rules. Importing this loads more kernels."""

from lifeapp.engines.hashlife.history.base_case import stepper

__all__ = ["stepper"]
