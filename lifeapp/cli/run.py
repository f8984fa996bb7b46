"""`lifeapp run`."""

import os
from pathlib import Path

import click

from lifeapp import engines, formats
from lifeapp.api import Universe, loss_notices
from lifeapp.cli.output import (
    json_option,
    output_option,
    print_json,
    print_table,
    progress_bar,
    warn,
)
from lifeapp.cli.reading import read_pattern, rule_option
from lifeapp.core.errors import LifeError
from lifeapp.core.files import try_writing_in
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MEGABYTE
from lifeapp.core.numbers import exact, parse_count, readable


def count_option(ctx: click.Context, parameter: click.Parameter, text: str) -> int:
    try:
        return parse_count(text)
    except LifeError as error:
        raise click.BadParameter(str(error)) from None


memory_option = click.option(
    "--memory",
    metavar="MB",
    type=click.IntRange(min=1),
    default=DEFAULT_MEMORY_BUDGET // MEGABYTE,
    show_default=True,
    help="The engine's memory budget.",
)


@click.command("run", short_help="Advance a pattern, or convert it to another format.")
@click.argument("pattern")
@click.option(
    "-g",
    "--generations",
    metavar="N",
    required=True,
    callback=count_option,
    help='How many generations to advance: 1000, 1e9 or "2**40".',
)
@rule_option
@click.option("--engine", type=click.Choice(engines.NAMES), default="auto", show_default=True)
@memory_option
@output_option(help="Save the result; the extension picks the format.")
@json_option
def command(
    pattern: str,
    generations: int,
    rule: str | None,
    engine: str,
    memory: int,
    output: Path | None,
    as_json: bool,
) -> None:
    """Advance PATTERN and report what it has become. With -g 0 -o FILE, convert it.

    PATTERN is a file, - for standard input, a library id or an apgcode.
    """
    start = read_pattern(pattern, rule)
    universe = Universe(start, engine=engine, memory_mb=memory)
    if output:
        formats.losses(universe.pattern, output)  # Refuses an extension that will not do.
        check_writable(output)
    advance(universe, generations)
    if output:
        result = universe.pattern
        warn(loss_notices(result, output))
        with progress_bar("Writing") as progress:
            formats.write(result, output, progress)
    _report(universe, as_json)


def check_writable(path: Path) -> None:
    """Refuses an unwritable path now, rather than after a long run."""
    try:
        if path.exists():
            path.open("ab").close()
        try_writing_in(Path(os.path.realpath(path)).parent)
    except OSError as error:
        raise LifeError(f"“{path}” cannot be written: {error.strerror}.") from None


def advance(universe: Universe, generations: int) -> None:
    try:
        with progress_bar("Running") as progress:
            universe.step(generations, progress=progress)
    except (KeyboardInterrupt, LifeError):
        generation, population = readable(universe.generation), readable(universe.population)
        click.echo(f"Stopped at generation {generation}, with {population} cells.", err=True)
        raise


def _report(universe: Universe, as_json: bool) -> None:
    counts = {"generation": universe.generation, "population": universe.population}
    rule, bounds = str(universe.rule), universe.bounds
    extras = _extra_rows(universe)
    if as_json:
        numbers = {key: values for key, (values, _) in extras.items()}
        print_json({**counts, "rule": rule, "bounds": bounds, **numbers})
        return
    box = "{2} × {3} at ({0}, {1})".format(*map(exact, bounds)) if bounds else "none"
    rows = [(label, exact(count)) for label, count in counts.items()]
    rows += [("rule", rule), ("bounds", box)]
    rows += [(key, words.format(*map(exact, values))) for key, (values, words) in extras.items()]
    print_table(rows)


def _extra_rows(universe: Universe) -> dict[str, tuple[list[int], str]]:
    """The report's extra rows for 3D rules and live backgrounds: numbers and a format string."""
    found = {}
    if universe.rule.grid.dimensions == 3 and universe.population:
        slices = universe.pattern.cells.slices
        found["slices"] = [slices[0], slices[-1]], "z = {} to {}"
    if rows := universe.rule.live_background(universe.generation, universe.bounds):
        words = "live in rows {} to {}, in steps of {}; there the dead cells are the ones counted"
        found["background"] = [rows[0], rows[-1], rows.step], words
    return found
