"""An editor and player for Conway's Game of Life.

>>> import lifeapp
>>> universe = lifeapp.Universe(lifeapp.load("r-pentomino"))
>>> universe.step(1103)
>>> universe.population
116
"""

from importlib import import_module
from typing import TYPE_CHECKING

from lifeapp.core.version import __version__ as __version__

__all__ = [
    "CounterMachine",
    "LifeError",
    "Pattern",
    "Universe",
    "find_completion",
    "find_oscillator",
    "find_parent",
    "find_spaceship",
    "find_synthesis",
    "identify",
    "load",
    "parse",
    "soup",
    "soups",
]

_HOMES = {
    "CounterMachine": "api.counter_machine",
    "LifeError": "core.errors",
    "Pattern": "api.pattern",
    "Universe": "api",
    "find_completion": "api.searches",
    "find_oscillator": "api.searches",
    "find_parent": "api.searches",
    "find_spaceship": "api.searches",
    "find_synthesis": "api.searches",
    "identify": "api",
    "load": "api",
    "parse": "api",
    "soup": "api.soups",
    "soups": "api.soups",
}

if TYPE_CHECKING:
    from lifeapp.api import Universe, identify, load, parse
    from lifeapp.api.counter_machine import CounterMachine
    from lifeapp.api.pattern import PublicPattern as Pattern
    from lifeapp.api.searches import (
        find_completion,
        find_oscillator,
        find_parent,
        find_spaceship,
        find_synthesis,
    )
    from lifeapp.api.soups import soup, soups
    from lifeapp.core.errors import LifeError
else:
    # Each name is imported on first use, so that the window does not wait for any of them.
    def __getattr__(name):
        if name in _HOMES:
            home = import_module(f"{__name__}.{_HOMES[name]}")
            return getattr(home, "PublicPattern" if name == "Pattern" else name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]
