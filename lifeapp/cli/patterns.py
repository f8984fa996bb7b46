"""`lifeapp patterns`."""

import click

from lifeapp import library
from lifeapp.cli.options import json_option
from lifeapp.cli.output import print_json, print_table

_KEYS = ("id", "name", "category", "rule", "description")


@click.command("patterns")
@click.argument("query", nargs=-1)
@json_option
def command(query: tuple[str, ...], as_json: bool) -> None:
    """List the library, or search it for QUERY."""
    text = " ".join(query)
    found = library.search(text, library.entries())
    if as_json:
        print_json([{key: getattr(entry, key) for key in _KEYS} for entry in found])
    elif found:
        print_table(
            [(each.id, each.category, f"{each.name}: {each.description}") for each in found]
        )
    else:
        click.echo(f"No pattern in the library matches “{text}”.", err=True)
