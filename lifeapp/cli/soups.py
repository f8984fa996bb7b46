"""`lifeapp soups`."""

from contextlib import closing

import click

from lifeapp.cli.options import as_count, json_option
from lifeapp.cli.output import print_json, print_table, progress_bar, warn
from lifeapp.core.folders import user_path
from lifeapp.core.words import counted
from lifeapp.rules import rule_from
from lifeapp.search.soups.running import search_soups
from lifeapp.search.soups.seeds import SOUP_SYMMETRIES
from lifeapp.search.soups.tally import SoupTally
from lifeapp.search.soups.tally_file import starting_tally


@click.command("soups", short_help="Run random soups, and count what they leave.")
@click.option(
    "-n", "--soups", metavar="N", required=True, callback=as_count, help="How many, in all."
)
@click.option("--seed", metavar="PREFIX", help="Seeds are PREFIX0, PREFIX1 and so on, or random.")
@click.option("-r", "--rule", metavar="RULE", help="Any two-state rule on squares, or else Life.")
@click.option("--symmetry", metavar="NAME", help=f"C1, or {', '.join(SOUP_SYMMETRIES[1:])}.")
@click.option("--workers", metavar="N", type=int, help="Processes to use, or else one to a core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
@click.option("-o", "--output", metavar="FILE", help="Save progress here, and carry on from it.")
@json_option
def command(
    soups: int,
    seed: str | None,
    rule: str | None,
    symmetry: str | None,
    workers: int | None,
    scheduler: str | None,
    output: str | None,
    as_json: bool,
) -> None:
    """Run random 16×16 soups until they settle, and count the objects that they leave.

    The soups are apgsearch's. Nothing is uploaded. Ctrl+C stops, and prints the tally so far.
    """
    path = None if output is None else user_path(output)
    tally = starting_tally(path, seed, None if rule is None else rule_from(rule), symmetry)
    before, tallies = tally.soups, search_soups(tally, soups, workers, scheduler, path)
    if before > soups:
        warn([f"{output} already holds {counted(before, 'soup')}."])
    try:
        with progress_bar("Searching") as progress, closing(tallies):
            for tally in tallies:
                progress((tally.soups - before) / max(1, soups - before))
    except BaseException:
        if tally.soups > before:  # Without a file, it would be lost.
            _report(tally, as_json)
        raise
    _report(tally, as_json)


def _report(tally: SoupTally, as_json: bool) -> None:
    if as_json:
        print_json(tally.as_dict())
        return
    objects = counted(sum(row.count for row in tally.census), "object")
    click.echo(f"{counted(tally.soups, 'soup')} ({tally.search}) left {objects}.")
    if tally.census:
        width = len(f"{tally.census[0].count:,}")
        click.echo()
        print_table(
            [
                (f"{row.count:{width},}", row.name or "", row.samples[0], row.apgcode)
                for row in tally.census
            ]
        )
    if tally.longest:
        longest = tally.longest[0]
        click.echo(f"\nLongest-lived: {longest.seed}, {counted(longest.lifespan, 'generation')}.")
