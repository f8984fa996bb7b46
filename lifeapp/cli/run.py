"""`lifeapp run`."""

from pathlib import Path

import click

from lifeapp import engines
from lifeapp.api import Universe
from lifeapp.cli.advancing import advance
from lifeapp.cli.options import (
    generations_option,
    json_option,
    memory_option,
    output_option,
    rule_option,
)
from lifeapp.cli.output import print_json, print_table
from lifeapp.cli.reading import read_pattern
from lifeapp.cli.saving import check_savable, save
from lifeapp.core.numbers import exact


@click.command("run", short_help="Advance a pattern, or convert it to another format.")
@click.argument("pattern")
@generations_option(required=True, help='How many generations to advance: 1000, 1e9 or "2**40".')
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
        check_savable(universe.pattern, output)
    advance(universe, generations)
    if output:
        save(universe.pattern, output)
    _report(universe, as_json)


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
