"""Puts lifeapp among the desktop's applications, for this user. One module for each system."""

import sys

if sys.platform == "win32":
    from lifeapp.launcher.windows import install, remove
elif sys.platform == "darwin":
    from lifeapp.launcher.macos import install, remove
else:
    from lifeapp.launcher.freedesktop import install, remove

__all__ = ["install", "remove"]
