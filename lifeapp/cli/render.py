"""`lifeapp render`."""

from dataclasses import replace
from pathlib import Path

import click

from lifeapp import export
from lifeapp.api import Universe
from lifeapp.cli.advancing import advance
from lifeapp.cli.options import (
    as_count,
    generations_option,
    memory_option,
    output_option,
    rule_option,
)
from lifeapp.cli.output import progress_bar
from lifeapp.cli.reading import read_pattern
from lifeapp.cli.saving import check_writable
from lifeapp.core.limits import MEGABYTE
from lifeapp.render.palette import DARK, LIGHT

_THEMES = {"light": LIGHT, "dark": DARK}


def _positive_count(ctx: click.Context, parameter: click.Parameter, text: str | None) -> int | None:
    count = None if text is None else as_count(ctx, parameter, text)
    if count == 0:
        raise click.BadParameter("It must be at least 1.")
    return count


@click.command("render", short_help="Write a picture: PNG, SVG or animated GIF.")
@click.argument("pattern")
@output_option(required=True, help="The picture; .png, .svg or .gif picks the format.")
@generations_option(default="0", help='Advance this many generations first: 1000, 1e9 or "2**40".')
@click.option(
    "--frames",
    metavar="N",
    callback=_positive_count,
    help="The frames of a GIF. By default, one period of whatever repeats.",
)
@click.option(
    "--step", metavar="N", callback=_positive_count, help="Generations from frame to frame."
)
@rule_option
@click.option(
    "--cell-size",
    metavar="PIXELS",
    callback=_positive_count,
    help="By default, what suits the pattern.",
)
@click.option("--theme", type=click.Choice(list(_THEMES)), default="light", show_default=True)
@click.option("--no-labels", is_flag=True, help="Leave out the pattern’s labels and arrows.")
@memory_option
def command(
    pattern: str,
    output: Path,
    generations: int,
    frames: int | None,
    step: int | None,
    rule: str | None,
    cell_size: int | None,
    theme: str,
    no_labels: bool,
    memory: int,
) -> None:
    """Write a picture of PATTERN. In a GIF, an oscillator, a spaceship or a gun loops.

    PATTERN is a file, - for standard input, a library id or an apgcode.
    """
    animated = export.is_animated(output)
    if not animated and (step or (frames or 1) > 1):
        raise click.UsageError("Only a GIF has several frames; end the file's name in .gif.")
    check_writable(output)
    start = read_pattern(pattern, rule)
    request = export.Request(
        start,
        _THEMES[theme],
        cell_size=cell_size,
        animated=animated,
        frames=frames,
        step=step,
        memory_budget=memory * MEGABYTE,
        labelled=not no_labels,
    )
    if generations:
        export.check(request)
        universe = Universe(start, memory_mb=memory)
        advance(universe, generations)
        request = replace(request, pattern=universe.pattern)
        del universe  # Its engine would count against the budget while drawing.
    with progress_bar("Drawing") as progress:
        planned = export.plan(request, progress)
        export.save(planned, output, progress)
    click.echo(f"{click.format_filename(output)}: {planned.summary}")
