"""Reading the PATTERN argument, under the rule of the -r option."""

from lifeapp import library
from lifeapp.api.arguments import under_rule
from lifeapp.cli.output import progress_bar, warn
from lifeapp.core.pattern import Pattern
from lifeapp.document.table_files import as_files
from lifeapp.rules import is_rule_file, rule_from


def read_pattern(source: str, rule: str | None) -> Pattern:
    """The pattern under the rule that was asked for, with warnings printed."""
    # A file is read first, as the pattern may name the very table in it.
    given = rule_from(rule) if rule and is_rule_file(rule) else None
    with progress_bar("Reading") as progress:
        reading = library.resolve(source, progress, as_files(given) if given else {}).reading
    start, losses = under_rule(reading.pattern, given or rule, reading.near)
    warn([*reading.notices, *losses])
    return start
