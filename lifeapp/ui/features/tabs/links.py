"""Keeps two tabs that are side by side at one generation, or on one view."""

from dataclasses import replace
from functools import partial

from lifeapp.ui.tab import Tab
from lifeapp.ui.tabs import Tabs


class Links:
    """The current tab leads. The other leads the view while the pointer is on it."""

    def __init__(self, tabs: Tabs) -> None:
        self._tabs = tabs
        self.time = self.view = self._is_steering = False
        self._sent: tuple[Tab, int] | None = None
        self._pair = set(tabs.shown)
        tabs.changed.connect(self._follow_tabs)
        tabs.follow(lambda tab: tab.session.frame_changed, self._share_time)
        tabs.each(lambda tab: tab.canvas.view_changed.connect(partial(self._share_view, tab)))
        tabs.each(lambda tab: tab.session.cancelled.connect(self._unlink_if_behind))

    def toggle_time(self) -> None:
        self.time, self._sent = not self.time, None
        self._share_time()

    def toggle_view(self) -> None:
        self.view = not self.view
        self._share_view(self._tabs.current)

    def _beside(self, tab: Tab) -> Tab | None:
        shown = self._tabs.shown
        return next((other for other in shown if other is not tab and tab in shown), None)

    def _follow_tabs(self) -> None:
        if self._pair != (pair := set(self._tabs.shown)):
            self._pair, self.time, self.view, self._sent = pair, False, False, None
        self._share_view(self._tabs.current)

    def _unlink_if_behind(self) -> None:
        """Otherwise the other tab would at once set off again."""
        other = self._beside(self._tabs.current)
        if self.time and other and other.session.frame.progress is not None:
            self.time = False
            other.session.stop()
            other.notices.show("This side could not keep up, so time is no longer linked.")

    def _share_time(self) -> None:
        leader = self._tabs.current
        if not (self.time and (other := self._beside(leader))):
            return
        if other.session.playing:  # It has just stopped being the current one.
            leader.session.set_speed(other.session.speed)
            other.session.stop()
            leader.session.play()
        # While the leader seeks, it passes through generations that are not wanted.
        frame = leader.session.frame
        if frame.progress is None and self._sent != (other, frame.generation):
            self._sent = other, frame.generation
            other.session.go_to(frame.generation)

    def _share_view(self, tab: Tab) -> None:
        leads = tab is self._tabs.current or tab.canvas.pointer is not None
        if self.view and leads and not self._is_steering and (other := self._beside(tab)):
            shown, own = tab.canvas.navigator.shown, other.canvas.camera
            wanted = replace(own, x=shown.x, y=shown.y, zoom=shown.zoom)
            if wanted != own:
                self._is_steering = True
                other.canvas.navigator.steer(wanted)
                self._is_steering = False
