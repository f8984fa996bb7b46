"""Which slice a tab's canvas shows."""

from lifeapp.core.numbers import readable
from lifeapp.ui.features.view3d.mesh_source import MeshSource
from lifeapp.ui.tab import Tab


class SliceChoice:
    def __init__(self, tab: Tab, source: MeshSource) -> None:
        self._tab, self._source = tab, source
        #: The identity of the pattern for which a slice was last chosen.
        self._opened: object = None
        source.changed.connect(self._centre_new_pattern)
        tab.session.frame_changed.connect(self._stay_in_world)

    @property
    def title(self) -> str:
        return f"Slice {readable(self._tab.canvas.z).replace('-', '−')}"

    def go_to(self, z: int) -> None:
        """Or to the nearest slice that the world has. What is being pasted comes along."""
        tab, slices = self._tab, self._tab.session.frame.rule.slices
        z = min(max(z, slices[0]), slices[-1]) if slices else z
        if dz := z - tab.canvas.z:
            tab.tools.stamp.transform(lambda clip, *_: clip._replace(cells=clip.cells.lifted(dz)))
            tab.canvas.set_slice(z)

    def _stay_in_world(self) -> None:
        self.go_to(self._tab.canvas.z)
        if not self._source.snapshot:
            self._opened = None

    def _centre_new_pattern(self) -> None:
        snapshot = self._source.snapshot
        if snapshot and snapshot.identity is not self._opened:
            self._opened, used = snapshot.identity, snapshot.cells.slices
            self.go_to(used[len(used) // 2] if used else 0)
