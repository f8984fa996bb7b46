"""The PATTERN argument and the -r option, which several commands share."""

import os
from pathlib import Path

import click

from lifeapp import library
from lifeapp.api import under_rule
from lifeapp.cli.output import progress_bar, warn
from lifeapp.core.pattern import Pattern
from lifeapp.document.table_files import as_files
from lifeapp.rules import Surroundings, rule_from

rule_option = click.option(
    "-r",
    "--rule",
    metavar="RULE",
    help="Replace the rule: B36/S23, 23/36, HighLife or the path of a .rule file.",
)


def read_pattern(source: str, rule: str | None) -> Pattern:
    """The pattern under the rule that was asked for, with warnings printed."""
    folder = Path(source).absolute().parent if os.path.isfile(source) else None
    chosen = None if rule is None else rule_from(rule, Surroundings(folder=folder))
    # The pattern may name the very table that -r gives, which is then not missing.
    tables = as_files(chosen) if chosen else {}
    with progress_bar("Reading") as progress:
        reading = library.resolve(source, progress, tables).reading
    start, losses = under_rule(reading.pattern, chosen)
    warn([*reading.notices, *losses])
    return start
