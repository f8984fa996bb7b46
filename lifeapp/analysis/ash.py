"""Finding what many small patterns end as, in any world that has objects."""

from lifeapp.analysis.ashes import Ashes, Numbers
from lifeapp.analysis.budget import Budget
from lifeapp.analysis.endless import AT_THE_EDGE, EXPLOSIVE, LINEAR, UNSETTLED
from lifeapp.analysis.fast_census import FastCensus, has_fast_census
from lifeapp.analysis.identification import identify
from lifeapp.analysis.marks import base_rule
from lifeapp.core.cells import Cells
from lifeapp.core.motion import SOURCES, Kind
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import check_cancelled
from lifeapp.core.rule import Rule
from lifeapp.engines.ash_limits import AshLimits
from lifeapp.engines.light.board import Points, bitmap_of

#: For each pattern in a rule without the fast census.
_BUDGET = Budget(generations=2**13, seconds=5, memory_budget=2**28)


class AshFinder:
    """For one thread at a time."""

    def __init__(self, rule: Rule) -> None:
        self._rule = base_rule(rule)
        self._fast = FastCensus(self._rule) if has_fast_census(self._rule) else None

    def settle(self, points: Points, starts: Numbers) -> Ashes:
        """Pattern i is points[starts[i]:starts[i + 1]]: distinct cells near the origin."""
        if self._fast:
            return self._fast.settle(points, starts, AshLimits())
        ashes = Ashes(points, starts)
        for pattern in range(len(ashes.ages)):
            self._identify(ashes, pattern)
        return ashes

    def _identify(self, ashes: Ashes, pattern: int) -> None:
        cells, _ = self._rule.admit(Cells.flat(bitmap_of(ashes.points(pattern), 0, 0)))
        verdict = identify(Pattern(cells, self._rule), lambda _: check_cancelled(), _BUDGET)
        if verdict.lifespan is not None:
            ashes.add_settled(pattern, verdict.lifespan, verdict.objects)
            if verdict.final_population and not verdict.census:
                ashes.add_endless(pattern, [AT_THE_EDGE])
        elif verdict.kind in SOURCES:
            ashes.add_endless(pattern, [LINEAR])
        else:
            ashes.add_endless(pattern, [EXPLOSIVE if verdict.kind is Kind.GROWING else UNSETTLED])
