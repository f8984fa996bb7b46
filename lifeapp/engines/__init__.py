"""The engines, by name. Importing this module loads no kernels."""

from lifeapp.core.errors import LifeError
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET
from lifeapp.engines import choice
from lifeapp.engines.auto import AutoEngine
from lifeapp.engines.engine import Engine

NAMES = ("auto", "cells", *choice.COMPILED)


def create(
    name: str = "auto", memory_budget: int = DEFAULT_MEMORY_BUDGET, *, interactive: bool = False
) -> Engine:
    """An `interactive` engine never keeps its caller waiting for kernels to compile or load."""
    if name not in NAMES:
        raise LifeError(f"There is no engine called “{name}”; choose from {', '.join(NAMES)}.")
    if name == "auto" or (interactive and name in choice.COMPILED):
        names = tuple(choice.COMPILED) if name == "auto" else (name,)
        return AutoEngine(memory_budget, names, interactive=interactive)
    return choice.new_engine(name, memory_budget)
