"""`lifeapp find`: the searches that give one pattern."""

import re
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from lifeapp import formats
from lifeapp.api import searches
from lifeapp.cli.options import json_option, output_option, rule_option, seconds_option
from lifeapp.cli.output import print_json, progress_bar
from lifeapp.cli.reading import read_pattern
from lifeapp.cli.saving import check_savable, save
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.rules import LIFE
from lifeapp.search.answer import USUAL_SECONDS, SearchAnswer
from lifeapp.search.sat.bounds import USUAL_MARGIN
from lifeapp.search.sat.symmetries import SYMMETRIES


@click.group("find", short_help="Search for a parent, an oscillator, a spaceship and more.")
def command() -> None:
    """Search for a pattern. It is printed as RLE, and what was found goes to standard error."""


def _search_command(prepare: Callable[..., Callable[..., SearchAnswer]]) -> Callable[..., None]:
    """Adds what all the searches share: their options and their output.

    `prepare` gets `rule` and its own options. What it returns gets `seconds` and `progress`.
    """

    @rule_option
    @seconds_option(default=USUAL_SECONDS)
    @output_option(help="Save what is found; the extension picks the format.")
    @json_option
    @wraps(prepare)
    def run(seconds: float, output: Path | None, as_json: bool, **options: Any) -> None:
        find = prepare(**options)
        if output:
            check_savable(Pattern(Cells(), LIFE), output)
        with progress_bar("Searching") as progress:
            answer = find(seconds=seconds, progress=progress)
        if output and answer.pattern:
            save(answer.pattern, output)
        if as_json:
            print_json(answer.as_dict())
            return
        click.echo(answer.summary, err=True)
        if answer.pattern and not output:
            click.echo(formats.to_text(answer.pattern).rstrip())

    return run


def _pair(example: str, ctx: click.Context, parameter: click.Parameter, text: str) -> list[int]:
    if not (numbers := re.fullmatch(r" *([-+]?[0-9]{1,99}) *[,xX×] *([-+]?[0-9]{1,99}) *", text)):
        raise click.BadParameter(f"Write it like {example}.")
    return [int(number) for number in numbers.groups()]


_period_option = partial(click.option, "--period", metavar="P", type=click.IntRange(min=1))
_size_option = click.option(
    "--size", metavar="WxH", required=True, callback=partial(_pair, "7x6"), help="The box."
)
_symmetry_option = click.option(
    "--symmetry", type=click.Choice(SYMMETRIES), default="none", help="About the box’s middle."
)
_margin_option = click.option(
    "--margin",
    metavar="N",
    type=click.IntRange(min=0),
    default=USUAL_MARGIN,
    show_default=True,
    help="How far to search beyond the pattern’s box.",
)
_unlike_option = click.option(
    "--unlike",
    metavar="PATTERN",
    multiple=True,
    callback=lambda ctx, parameter, sources: [read_pattern(each, None) for each in sources],
    help="Find another than this one. It can be given many times.",
)


@command.command(short_help="A pattern that becomes the given one.")
@click.argument("pattern")
@click.option(
    "-g",
    "--generations",
    metavar="N",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    help="How far back to go.",
)
@_margin_option
@_search_command
def parent(pattern: str, rule: str | None, **options: Any) -> Callable[..., SearchAnswer]:
    """Find a pattern of few cells that becomes PATTERN and nothing else."""
    return partial(searches.find_parent, read_pattern(pattern, rule), **options)


@command.command(short_help="An oscillator of a given period.")
@_period_option(required=True, help="The true period; 1 is a still life.")
@_size_option
@_symmetry_option
@_unlike_option
@_search_command
def oscillator(rule: str | None, **options: Any) -> Callable[..., SearchAnswer]:
    """Find an oscillator that keeps within the box."""
    return partial(searches.find_oscillator, rule=rule or LIFE, **options)


@command.command(short_help="A spaceship of a given period and shift.")
@_period_option(required=True, help="The true period.")
@click.option(
    "--shift",
    metavar="DX,DY",
    required=True,
    callback=partial(_pair, "2,0"),
    help="How far it moves in a period, to the right and downwards.",
)
@_size_option
@_symmetry_option
@_unlike_option
@_search_command
def spaceship(rule: str | None, **options: Any) -> Callable[..., SearchAnswer]:
    """Find a spaceship that starts within the box."""
    return partial(searches.find_spaceship, rule=rule or LIFE, **options)


@command.command(short_help="A still life or oscillator that has the given cells.")
@click.argument("pattern")
@_period_option(default=1, show_default=True, help="The true period; 1 is a still life.")
@_margin_option
@_unlike_option
@_search_command
def completion(pattern: str, rule: str | None, **options: Any) -> Callable[..., SearchAnswer]:
    """Add cells to PATTERN to make it a still life or an oscillator."""
    return partial(searches.find_completion, read_pattern(pattern, rule), **options)


@command.command(short_help="Gliders that collide to make an object.")
@click.argument("pattern")
@_search_command
def synthesis(pattern: str, rule: str | None) -> Callable[..., SearchAnswer]:
    """Find gliders that collide to make PATTERN, a still life, oscillator or spaceship."""
    wanted = read_pattern(pattern, rule)
    return lambda **_: searches.find_synthesis(wanted)
