"""`lifeapp identify`."""

from collections import Counter

import click

from lifeapp import analysis
from lifeapp.analysis.census import Tally
from lifeapp.cli.options import generations_option, json_option, rule_option, seconds_option
from lifeapp.cli.output import print_json, print_table, progress_bar
from lifeapp.cli.reading import read_pattern
from lifeapp.core.words import counted

_USUAL = analysis.Budget()


@click.command("identify", short_help="Say what a pattern is or becomes.")
@click.argument("pattern")
@rule_option
@generations_option(
    default=str(_USUAL.generations), show_default=True, help="Give up after this many generations."
)
@seconds_option(default=_USUAL.seconds)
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
