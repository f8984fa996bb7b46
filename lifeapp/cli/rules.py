"""`lifeapp rules`."""

import click

from lifeapp.cli.options import json_option
from lifeapp.cli.output import print_json, print_table
from lifeapp.rules import NAMED_RULES


@click.command("rules")
@json_option
def command(as_json: bool) -> None:
    """List the named rules."""
    if as_json:
        print_json(
            [dict(zip(("name", "rule", "description"), row, strict=True)) for row in NAMED_RULES]
        )
    else:
        print_table(NAMED_RULES)
