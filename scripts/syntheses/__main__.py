"""Run every stage, and write the table."""

import time
from collections import Counter

import numpy as np

from lifeapp.search.syntheses import table

from .stages import STAGES
from .survey import Survey


def run_stage(name: str, survey: Survey) -> None:
    for batch in STAGES[name](survey):
        survey.run(batch)
    found = {code: best for code in list(survey.attempts) if (best := survey.best(code))}
    table.write({code: np.array(best.gliders) for code, best in found.items()})
    costs = sorted(Counter(len(best.gliders) for best in found.values()).items())
    print(f"{name}: {survey.count:,} collisions in {time.process_time():.0f} s;", end=" ")
    print(f"{len(survey.attempts)} objects seen; (gliders, objects): {costs}", flush=True)


if __name__ == "__main__":
    survey = Survey()
    for name in STAGES:
        run_stage(name, survey)
