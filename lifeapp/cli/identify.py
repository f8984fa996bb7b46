"""`lifeapp identify`."""

from collections import Counter

import click

from lifeapp import analysis
from lifeapp.analysis.census import Tally, counted
from lifeapp.cli.output import json_option, print_json, print_table, progress_bar
from lifeapp.cli.reading import read_pattern, rule_option
from lifeapp.cli.run import count_option

_USUAL = analysis.Budget()


def positive_option(ctx: click.Context, parameter: click.Parameter, seconds: float) -> float:
    if not seconds > 0:
        raise click.BadParameter("It must be more than 0.")
    return seconds


@click.command("identify", short_help="Say what a pattern is or becomes.")
@click.argument("pattern")
@rule_option
@click.option(
    "-g",
    "--generations",
    metavar="N",
    default=str(_USUAL.generations),
    show_default=True,
    callback=count_option,
    help="Give up after this many generations.",
)
@click.option(
    "--seconds",
    metavar="S",
    type=float,
    callback=positive_option,
    default=_USUAL.seconds,
    show_default=True,
    help="Give up after this long.",
)
@json_option
def command(
    pattern: str, rule: str | None, generations: int, seconds: float, as_json: bool
) -> None:
    """Say what PATTERN is or becomes, and count the objects that it ends as.

    PATTERN is a file, - for standard input, a library id or an apgcode.
    """
    start = read_pattern(pattern, rule)
    with progress_bar("Identifying") as progress:
        verdict = analysis.identify(start, progress, analysis.Budget(generations, seconds))
    if as_json:
        print_json(verdict.as_dict())
    else:
        _report(verdict)


def _report(verdict: analysis.Verdict) -> None:
    click.echo(verdict.summary)
    if verdict.apgcode:
        click.echo(f"apgcode: {verdict.apgcode}")
    for title, rule in verdict.rule_range.titled if verdict.rule_range else ():
        click.echo(f"{title}: {rule}")
    tallies = verdict.output or verdict.census
    if tallies and not (verdict.apgcode and len(verdict.objects) == 1):
        click.echo()
        _print_tallies(tallies)
    for source in verdict.several:
        click.echo(f"\nOne is {source}.")
        if source.output:
            _print_tallies(source.output)
    groups = Counter(group.name for group in verdict.groups).most_common()
    if groups and not verdict.name:
        click.echo(f"\nAmong them: {', '.join(counted(count, name) for name, count in groups)}.")


def _print_tallies(tallies: tuple[Tally, ...]) -> None:
    width = len(f"{len(tallies[0].objects):,}")
    print_table([(f"{len(t.objects):{width},}", t.label, t.apgcode) for t in tallies])
