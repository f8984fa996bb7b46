"""`lifeapp collisions`."""

import click

from lifeapp.analysis.collisions import catalogue
from lifeapp.cli.options import json_option
from lifeapp.cli.output import print_json, print_table, progress_bar


@click.command("collisions")
@json_option
def command(as_json: bool) -> None:
    """List every way in which two gliders can collide, by result."""
    with progress_bar("Colliding") as progress:
        found = [each.as_dict() for each in catalogue(progress)]
    if as_json:
        print_json(found)
        return
    rows = [
        (each["result"], each["angle"], f"{each['lifespan']:>7}", each["rle"].splitlines()[-1])
        for each in found
    ]
    print_table([("Result", "Angle", "Settles", "RLE"), *rows])
