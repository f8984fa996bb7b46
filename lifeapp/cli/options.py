"""The options that several commands share."""

from functools import partial
from pathlib import Path

import click

from lifeapp.core.errors import LifeError
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MEGABYTE
from lifeapp.core.numbers import parse_count


def as_count(ctx: click.Context, parameter: click.Parameter, text: str) -> int:
    try:
        return parse_count(text)
    except LifeError as error:
        raise click.BadParameter(str(error)) from None


def _as_seconds(ctx: click.Context, parameter: click.Parameter, seconds: float) -> float:
    if not seconds > 0:
        raise click.BadParameter("It must be more than 0.")
    return seconds


generations_option = partial(click.option, "-g", "--generations", metavar="N", callback=as_count)
seconds_option = partial(
    click.option,
    "--seconds",
    metavar="S",
    type=float,
    callback=_as_seconds,
    show_default=True,
    help="Give up after this long.",
)
rule_option = click.option(
    "-r",
    "--rule",
    metavar="RULE",
    help="Replace the rule: B36/S23, 23/36, HighLife or the path of a .rule file.",
)
memory_option = click.option(
    "--memory",
    metavar="MB",
    type=click.IntRange(min=1),
    default=DEFAULT_MEMORY_BUDGET // MEGABYTE,
    show_default=True,
    help="The engine's memory budget.",
)
output_option = partial(
    click.option, "-o", "--output", metavar="FILE", type=click.Path(readable=False, path_type=Path)
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
