"""Labels moved, turned and renumbered, so that they stay with their cells."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from lifeapp.core.cells import Cells
from lifeapp.core.labels import SIDES, Label, Labels
from lifeapp.core.rect import Rect

_XY = tuple[int, int]


def is_in(label: Label, area: Rect, generation: int) -> bool:
    """Whether its middle is, or the head of an arrow."""
    own = label.area_at(generation)
    return own is not None and area.holds(own.x + own.width // 2, own.y + own.height // 2)


def inside(labels: Labels, area: Rect, generation: int) -> Labels:
    return tuple(each for each in labels if is_in(each, area, generation))


def moved(labels: Labels, dx: int, dy: int) -> Labels:
    def move(label: Label) -> Label:
        switch = label.switch and replace(label.switch, stopper=label.switch.stopper.moved(dx, dy))
        return replace(label, area=label.area.moved(dx, dy), switch=switch)

    return tuple(map(move, labels))


def mapped(labels: Labels, change: Callable[[Cells], Cells]) -> Labels:
    """After a flip or a turn, which is given as what it does to cells."""

    def place(x: int, y: int) -> _XY:
        [(cell, _)] = change(Cells.of({(x, y, 0): 1})).states()
        return cell[0], cell[1]

    def turn(label: Label) -> Label:
        x, y, width, height = label.area
        corners = {(x + dx, y + dy) for dx in (0, width - 1) for dy in (0, height - 1)}
        xs, ys = zip(*(place(*corner) for corner in corners), strict=True)

        def step(dx: int, dy: int) -> _XY:
            (x0, y0), (x1, y1) = place(x, y), place(x + dx, y + dy)
            return x1 - x0, y1 - y0

        switch, flight = label.switch, label.flight
        if switch:
            switch = replace(switch, stopper=change(Cells.flat(switch.stopper)).occupied())
        if flight:
            motion = flight.motion._replace(displacement=step(*flight.motion.displacement))
            flight = replace(flight, motion=motion)
        return replace(
            label,
            area=Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1),
            switch=switch,
            flight=flight,
            side=label.side and _side_towards(*step(*SIDES[label.side])),
            tail=label.tail and step(*label.tail),
        )

    return tuple(map(turn, labels))


def renumbered(labels: Labels, start: int) -> Labels:
    """For a pattern in which that generation is now called 0."""

    def renumber(label: Label) -> Label:
        if not (flight := label.flight):
            return label
        until = flight.until if flight.until == math.inf else flight.until - start
        area = label.area.moved(*flight.offset_at(start))
        flight = replace(flight, since=flight.since - start, until=until)
        return replace(label, area=area, flight=flight)

    return tuple(map(renumber, labels))


def joined(labels: Labels, added: Labels) -> Labels:
    """Without repeats. Inputs and outputs are known by their texts, so a second “A” is “A 2”."""
    found = dict.fromkeys(labels)
    texts = {label.text for label in labels if label.has_value}
    for label in added:
        if label not in found and label.has_value:
            choices = (f"{label.text} {n}" if n > 1 else label.text for n in count(1))
            label = replace(label, text=next(text for text in choices if text not in texts))
            texts.add(label.text)
        found.setdefault(label)
    return tuple(found)


def _side_towards(dx: int, dy: int) -> str:
    return min(SIDES, key=lambda side: math.dist(SIDES[side], (dx, dy)))
