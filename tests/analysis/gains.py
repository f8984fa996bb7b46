"""The cells that sources add, as a verdict claims and as HashLife finds."""

from math import lcm

import lifeapp


def claimed_gains(verdict):
    """A joint period, and the least and most cells that it adds, by the phases of the output."""
    span = lcm(4, *(source.motion.period for source in verdict.sources))
    sizes = [
        [
            span // source.motion.period * len(each.orbit.points(phase))
            for phase in range(each.period)
        ]
        for source in verdict.sources
        for tally in source.output
        for each in tally.objects
    ]
    return span, sum(map(min, sizes)), sum(map(max, sizes))


def gain_at(pattern, generation, span):
    universe = lifeapp.Universe(pattern, engine="hashlife")
    universe.step(generation)
    before = universe.population
    universe.step(span)
    return universe.population - before
