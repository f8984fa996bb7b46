"""The labels of a library pattern, as its index lists them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.labels import Flight, Label, Switch
from lifeapp.core.motion import Motion
from lifeapp.core.rect import Rect

_SHIP_PERIOD = 4


def read_labels(tables: Iterable[Mapping[str, Any]]) -> tuple[Label, ...]:
    """The labels from the `labels` tables of a pattern in an index.toml."""
    return tuple(_label(**table) for table in tables)


def _label(text: str, at: list[int], side: str = "ne", **rest: Any) -> Label:
    area = Rect(*at) if len(at) == 4 else Rect(at[0], at[1], 1, 1)
    rest |= {key: make(**rest[key]) for key, make in _PARTS.items() if key in rest}
    return Label(text, area, side=side, **rest)


_PARTS: dict[str, Callable[..., Switch | Flight]] = {
    "switch": lambda stopper, period=1: Switch(Bitmap.of(map(tuple, stopper)), period),
    "flight": lambda heading, **times: Flight(Motion(_SHIP_PERIOD, tuple(heading)), **times),
}
