"""Soups, and the search for what they leave."""

import os
from contextlib import closing

from lifeapp.api.arguments import RuleSource, chosen_rule, expect, whole, whole_count
from lifeapp.api.pattern import PublicPattern
from lifeapp.core.folders import user_path
from lifeapp.core.progress import Progress, reporting, unwatched
from lifeapp.search.soups.running import search_soups
from lifeapp.search.soups.search import MAX_SEED_LENGTH, SoupSearch
from lifeapp.search.soups.tally import SoupTally
from lifeapp.search.soups.tally_file import starting_tally


def soup(seed: str, rule: RuleSource = "B3/S23", symmetry: str = "C1") -> PublicPattern:
    """The soup that apgsearch makes from a seed such as "k_test613"."""
    expect(seed, (str,), "A seed is a string")
    expect(symmetry, (str,), "A symmetry is a name such as C1")
    return PublicPattern.of(
        SoupSearch.of(seed[:MAX_SEED_LENGTH], chosen_rule(rule), symmetry).soup(seed)
    )


def soups(
    count: float | str,
    seed: str | None = None,
    rule: RuleSource | None = None,
    symmetry: str | None = None,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    path: str | os.PathLike[str] | None = None,
    progress: Progress = unwatched,
) -> SoupTally:
    """Run the soups whose seeds are `seed` followed by 0 to count - 1, and tally what they leave.

    The defaults are a random seed, Life, C1 and a worker for each core. `scheduler` is the address
    of a Dask scheduler. Progress is saved at `path`, and a search that is there is carried on.
    """
    total = whole_count(count, "soups")
    for name, text in ("seed", seed), ("symmetry", symmetry), ("scheduler", scheduler):
        expect(text, (str, type(None)), f"The {name} is a string")
    expect(path, (str, os.PathLike, type(None)), "path is the path of a file")
    workers = None if workers is None else whole(workers, "The count of workers")
    file = None if path is None else user_path(path)
    tally = starting_tally(file, seed, None if rule is None else chosen_rule(rule), symmetry)
    tallies = search_soups(tally, total, workers, scheduler, file)
    with reporting(progress) as report, closing(tallies):
        for tally in tallies:
            report(tally.soups / total if tally.soups < total else 1)
    return tally
