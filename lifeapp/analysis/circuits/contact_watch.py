"""Finding the first contact of a held object by running it alone beside the whole pattern."""

from lifeapp.analysis.circuits.local_run import BoardArea, LocalRun
from lifeapp.analysis.contact import Contact
from lifeapp.analysis.objects import LifeObject
from lifeapp.core.edges import Surface


class ContactWatch:
    def __init__(self, held: LifeObject, rest: int, layout: BoardArea, generation: int) -> None:
        self._layout, own = layout, layout.bits_of(held)
        self._alone = LocalRun(layout, own, generation)
        self._is_still = held.period == 1 and held.displacement == (0, 0)
        self._within_reach = layout.spread(own, 2)
        self.contact: Contact | None = None
        if shared := own & rest:
            self.contact = Contact(generation + 1, layout.bounds(shared), layout.bitmap(own | rest))

    def look(self, bits: int) -> None:
        """Call this with each generation of the whole in turn, from the first."""
        if self.contact:
            return
        layout, alone = self._layout, self._alone
        own, generation = alone.bits, alone.start + alone.age
        if not self._is_still:
            self._within_reach = layout.spread(own, 2)
        # Across a seam, cells that are far apart on the board are neighbours.
        if layout.edges or bits & self._within_reach != own:
            joint, mine, theirs = (layout.step(b, generation) for b in (bits, own, bits & ~own))
            if layout.edges and layout.edges.surface is Surface.PLANE:
                mine = layout.logic.step(own, layout.stride, generation)  # So a wall counts too.
            if differing := joint ^ (mine | theirs) | mine & theirs:
                self.contact = Contact(
                    generation + 1, layout.bounds(differing), layout.bitmap(bits)
                )
        if self._is_still:
            alone.age += 1
        else:
            alone.step()
