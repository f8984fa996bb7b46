"""How a rule wants its states to be shown."""

from typing import NamedTuple


class Icon(NamedTuple):
    """A square picture of one state. Black is see-through."""

    side: int
    #: Red, green and blue for each pixel, in reading order.
    pixels: bytes
    #: If so, white stands for the state's colour, and greys for parts of it.
    is_grey: bool


class Appearance(NamedTuple):
    """Each tuple is indexed by state, and is empty if the rule leaves that matter to the theme."""

    #: "#rrggbb". State 0 may have "", for the theme's background, and state 1 for its live colour.
    colours: tuple[str, ...] = ()
    #: "" for a state without a name.
    names: tuple[str, ...] = ()
    #: Each state's icon in all the sizes that there are, smallest first. There may be none.
    icons: tuple[tuple[Icon, ...], ...] = ()
