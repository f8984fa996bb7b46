"""`lifeapp [PATTERN]`. Imports are put off until needed, so that the window opens quickly."""

import sys

import click


@click.command()
@click.argument("pattern", required=False)
def command(pattern: str | None) -> None:
    reading = path = library_id = None
    if pattern is not None:
        from lifeapp import library

        reading, path, library_id = library.resolve(pattern)

    from lifeapp.ui import app

    sys.exit(app.main(reading, path, library_id))
