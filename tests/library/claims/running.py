"""Ways to run an entry."""

import lifeapp


def universes(entry, generations, engine="auto"):
    """One universe, brought to each of these rising generations in turn."""
    universe = lifeapp.Universe(entry.pattern(), engine=engine)
    for generation in generations:
        universe.step(generation - universe.generation)
        yield universe


def after(entry, generation):
    return next(universes(entry, [generation])).pattern
