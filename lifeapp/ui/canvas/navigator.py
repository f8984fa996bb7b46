"""Moves the camera: at once when dragged, gliding when stepped, and by itself to keep fitting."""

import time
from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QObject, QTimer, QVariantAnimation, Signal

from lifeapp.render.camera import DEFAULT_ZOOM, FURTHEST, Box, Camera, Place

_GLIDE_MS = 130
_FOLLOW_MS = 450
#: Over more doublings or screens than these, a glide would be a blur.
_LONGEST_ZOOM, _LONGEST_PAN = 10, 4
#: How much of the view a followed pattern fills after a move; the rest is room to grow.
_FOLLOW_SHARE = 0.7
#: A followed pattern must stay small for this long before the camera closes in.
_SMALL_SECONDS = 1.5
_EDGE_PIXELS = 8
#: Pixels of canvas that must be left beside a pop-up for the view to move there.
_LEAST_ROOM = 160


class Navigator(QObject):
    """`camera` is where the view is going; `shown` is where it has got to."""

    moved = Signal()
    keep_fitting_changed = Signal(bool)
    tracking_ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.camera = self.shown = self._departure = Camera()
        self.keep_fitting = False
        #: What the view was fitted to, until the user moves it or draws in it.
        self._fitted: Box | None = None
        self._closest = DEFAULT_ZOOM
        #: Whether the user has chosen the view since the last fit.
        self._steered = False
        self._followed: Box | None = None
        self._is_keeping_in_sight, self._follow_closest = False, DEFAULT_ZOOM
        self._follow_furthest = FURTHEST
        self._tracking = False
        #: Pixels at the left that a pop-up hides.
        self.covered = 0
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._advance)
        self._departed = 0.0
        self._close_in_later = QTimer(self, singleShot=True, interval=int(1000 * _SMALL_SECONDS))
        self._close_in_later.timeout.connect(self._close_in)

    @property
    def is_fitted(self) -> bool:
        """Whether the view is still the one that a fit chose."""
        return self._fitted is not None

    def resize(self, width: int, height: int, ratio: float, pattern: Box | None) -> None:
        """What was in sight stays in sight, unless the user had closed in on a part of it."""
        camera = replace(self.camera, width=max(width, 1), height=max(height, 1), ratio=ratio)
        if camera == self.camera:
            return
        seen = pattern and _overlap(pattern, self.camera.box)
        is_placed = self._fitted or self._tracking or (self._steered and seen != pattern)
        if seen and not is_placed and _overlap(seen, camera.box) != seen:
            self._fitted, self._closest = seen, camera.zoom
        self._go(self._refitted(camera), 0)

    def cover(self, pixels: int) -> None:
        """Pan out from under a pop-up that hides so many pixels at the left of the view."""
        pixels = pixels if 0 < pixels <= self.camera.width - _LEAST_ROOM else 0
        aside, self.covered = self.camera.panned((self.covered - pixels) / 2, 0), pixels
        self._go(self._refitted(aside), _GLIDE_MS)

    def uncover(self) -> None:
        self.cover(0)

    def steer(self, camera: Camera, *, glide: bool = False) -> None:
        """Go where the user says, and stop fitting. A zoom keeps to what is tracked."""
        if self._tracking and camera.zoom != self.camera.zoom:
            camera = camera.centred((self.camera.x, self.camera.y))
        elif camera != self.camera:
            self.end_tracking()
        self._fitted, self._steered = None, True
        self.set_keep_fitting(False)
        self._go(camera, _GLIDE_MS if glide else 0)

    def look_at(self, place: Place) -> None:
        self.steer(self.camera.centred(place), glide=True)

    def track(self, place: Place) -> None:
        """Keep a moving place in the middle, until a pan or a fit. A glide goes along with it."""
        self._tracking = True
        dx, dy = place[0] - self.camera.x, place[1] - self.camera.y
        if dx or dy:
            self.camera, self.shown, self._departure = (
                each.centred((each.x + dx, each.y + dy))
                for each in (self.camera, self.shown, self._departure)
            )
            self.moved.emit()

    def end_tracking(self) -> None:
        if self._tracking:
            self._tracking = False
            self.tracking_ended.emit()

    def fit(self, box: Box, *, glide: bool) -> None:
        self.end_tracking()
        self._fitted, self._closest, self._steered = box, DEFAULT_ZOOM, False
        self._go(self._refitted(self.camera), 2 * _GLIDE_MS if glide else 0)

    def halt(self) -> None:
        """Stay at what is on the screen now, so that a click lands where it was aimed."""
        self._fitted = None
        self._close_in_later.stop()
        self._go(self.shown if self.keep_fitting else self.camera, 0)

    def set_keep_fitting(self, keep: bool) -> None:
        if keep != self.keep_fitting:
            self.keep_fitting, self._is_keeping_in_sight = keep, False
            self._follow_closest = DEFAULT_ZOOM
            self._close_in_later.stop()
            self.keep_fitting_changed.emit(keep)

    def keep_in_sight(self, keep: bool, furthest: float = FURTHEST) -> None:
        """Keep fitting, from the present zoom out to the furthest. False ends only that."""
        if keep or self._is_keeping_in_sight:
            self.set_keep_fitting(keep)
        self._is_keeping_in_sight = keep
        self._follow_closest = self.camera.zoom if keep else DEFAULT_ZOOM
        self._follow_furthest = min(furthest, self.camera.zoom)

    def follow(self, box: Box | None) -> None:
        """While keeping fit, move only when the pattern meets the edge or has long been small."""
        self._followed = box
        if not self.keep_fitting or box is None:
            self._close_in_later.stop()
            return
        camera = self.camera
        left, top = camera.point_of((box.left, box.top))
        right, bottom = camera.point_of((box.right, box.bottom))
        if min(left, top, camera.width - right, camera.height - bottom) < _EDGE_PIXELS:
            self._close_in()
        elif camera.fitted(box, _FOLLOW_SHARE, self._follow_closest).zoom < camera.zoom + 1:
            self._close_in_later.stop()
        elif not self._close_in_later.isActive():
            self._close_in_later.start()

    def _refitted(self, camera: Camera) -> Camera:
        if not self._fitted:
            return camera
        room = replace(camera, width=max(camera.width - self.covered, 1))
        fitted = room.fitted(self._fitted, closest=self._closest)
        return replace(fitted, width=camera.width).panned(-self.covered / 2, 0)

    def _close_in(self) -> None:
        self._close_in_later.stop()
        if self._followed:
            self._fitted, self._closest = self._followed, self._follow_closest
            # A pattern that outruns one glide would outrun the next too.
            outrun = time.perf_counter() - self._departed < _FOLLOW_MS / 2000
            goal = self.camera.fitted(self._followed, _FOLLOW_SHARE, self._follow_closest)
            if self._is_keeping_in_sight and goal.zoom < self._follow_furthest:
                goal, self._fitted = self.camera.zoomed(self._follow_furthest), None
                self.set_keep_fitting(False)
            self._go(goal, 0 if outrun else _FOLLOW_MS)

    def _go(self, camera: Camera, milliseconds: int) -> None:
        self._glide.stop()
        self.camera, self._departure, self._departed = camera, self.shown, time.perf_counter()
        if milliseconds and _within_a_glide(self.shown, camera):
            self._glide.setDuration(milliseconds)
            self._glide.start()
        else:
            self.shown = camera
        self.moved.emit()

    def _advance(self, share: float) -> None:
        if self._glide.state() == QVariantAnimation.State.Running:
            self.shown = self._departure.towards(self.camera, share) if share < 1 else self.camera
            self.moved.emit()


def _overlap(one: Box, other: Box) -> Box | None:
    left, top = max(one.left, other.left), max(one.top, other.top)
    right, bottom = min(one.right, other.right), min(one.bottom, other.bottom)
    return Box(left, top, right, bottom) if left < right and top < bottom else None


def _within_a_glide(start: Camera, goal: Camera) -> bool:
    reach = _LONGEST_PAN * max(start.span, goal.span) * max(goal.width, goal.height)
    distance = max(abs(start.x - goal.x), abs(start.y - goal.y))
    return abs(start.zoom - goal.zoom) <= _LONGEST_ZOOM and distance <= reach
