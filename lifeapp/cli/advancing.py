"""Advancing a universe with a progress bar, for `run` and `render`."""

import click

from lifeapp.api import Universe
from lifeapp.cli.output import progress_bar
from lifeapp.core.errors import LifeError
from lifeapp.core.numbers import readable


def advance(universe: Universe, generations: int) -> None:
    try:
        with progress_bar("Running") as progress:
            universe.step(generations, progress=progress)
    except (KeyboardInterrupt, LifeError):
        generation, population = readable(universe.generation), readable(universe.population)
        click.echo(f"Stopped at generation {generation}, with {population} cells.", err=True)
        raise
