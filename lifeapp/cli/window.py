"""`lifeapp [PATTERN]`. Imports are put off until needed, so that the window opens quickly."""

import sys

import click


@click.command()
@click.argument("pattern", required=False)
def command(pattern: str | None) -> None:
    reading = path = library_id = digest = None
    if pattern is not None:
        from lifeapp import library
        from lifeapp.core.folders import user_path
        from lifeapp.document.details import file_digest

        # Taken first, so that the window notices a change made during the reading.
        digest = file_digest(user_path(pattern))
        reading, path, library_id = library.resolve(pattern)

    from lifeapp.ui import app

    sys.exit(app.main(reading, path, library_id, digest if path else None))
