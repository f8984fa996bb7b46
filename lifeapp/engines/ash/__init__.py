"""Running many small patterns until each has settled. Importing this loads kernels."""

from lifeapp.engines.ash.settler import Settler

__all__ = ["Settler"]
