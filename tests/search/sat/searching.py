"""Searches in the test's own process, and running their answers with the plain engine."""

import lifeapp


def last(search):
    *_, answer = search()
    return answer


def after(pattern, generations):
    universe = lifeapp.Universe(pattern, engine="cells")
    universe.step(generations)
    return universe.pattern
