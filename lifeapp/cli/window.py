"""`lifeapp [PATTERN]`. Imports are put off until needed, so that the window opens quickly."""

import os
import sys

import click


@click.command()
@click.argument("pattern", required=False)
def command(pattern: str | None) -> None:
    reading = path = library_id = digest = unsettled = None
    if pattern is not None:
        from lifeapp import library
        from lifeapp.core.errors import MissingTable
        from lifeapp.core.folders import user_path
        from lifeapp.document.details import file_digest
        from lifeapp.formats import SeveralPatterns

        # Taken first, so that the window notices a change made during the reading.
        digest = file_digest(file := user_path(pattern))
        try:
            reading, path, library_id = library.resolve(pattern)
        except (SeveralPatterns, MissingTable):
            # The window can ask, but then reads again, which a pipe does not allow.
            if pattern == "-" or (os.path.exists(file) and not os.path.isfile(file)):
                raise
            unsettled = file

    from lifeapp.ui import app

    sys.exit(app.main(reading, path, library_id, digest if path else None, unsettled=unsettled))
