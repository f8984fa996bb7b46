"""How commands print: results to standard output, all else to standard error."""

import io
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from lifeapp.core.progress import Progress, unwatched

_MIN_LAST_COLUMN = 30


def allow_any_character() -> None:
    """Windows gives a pipe an old code page, which lacks some characters that are printed."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding.lower() != "utf-8":
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="replace")


def print_json(result: object) -> None:
    """Integers are written in full, past Python's usual limit on digits."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        click.echo(json.dumps(result))
    finally:
        sys.set_int_max_str_digits(limit)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Aligned columns. On a terminal the last one wraps; in a pipe a row is one line."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for *columns, last in rows:
        start = "".join(map(str.ljust, columns, (width + 2 for width in widths)))
        if sys.stdout.isatty():
            width = max(shutil.get_terminal_size().columns, len(start) + _MIN_LAST_COLUMN)
            click.echo(click.wrap_text(last, width, start, " " * len(start)))
        else:
            click.echo(start + last)


def warn(notices: Iterable[str]) -> None:
    for notice in notices:
        click.echo(f"Warning: {notice}", err=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar that appears only on a terminal, once the work has taken a second."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    from tqdm import tqdm

    layout = "{l_bar}{bar}| {elapsed}, {remaining} left"
    with tqdm(desc=label, total=1, bar_format=layout, delay=1, miniters=0, leave=False) as bar:

        def show(fraction: float) -> None:
            bar.update(max(0, fraction - bar.n))

        yield show
