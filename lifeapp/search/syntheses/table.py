"""The table of syntheses in Life. A line is an apgcode and its gliders, each turns,lane,delay."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from lifeapp.core.folders import shipped
from lifeapp.search.syntheses.gliders import Gliders

_FILE = shipped("resources") / "syntheses.txt"


@cache
def read() -> dict[str, Gliders]:
    """The cheapest first."""
    rows = map(str.split, _FILE.read_text(encoding="ascii").splitlines())
    return {code: np.array([each.split(",") for each in rest], np.int64) for code, *rest in rows}


def write(syntheses: Mapping[str, Gliders]) -> None:
    codes = sorted(syntheses, key=lambda code: (len(syntheses[code]), len(code), code))
    rows = ([code, *(",".join(map(str, each)) for each in syntheses[code])] for code in codes)
    _FILE.write_text("".join(" ".join(row) + "\n" for row in rows), encoding="ascii")
