"""Processor time of the forecast and of Snap, for each part that takes the period-60 gun's gliders.

Run as: python benchmarks/circuits.py
"""

import time
from contextlib import suppress

import lifeapp
from lifeapp.analysis.circuits.placement import NoPlacement
from lifeapp.analysis.circuits.snap import snap
from lifeapp.analysis.outcome import prospects
from lifeapp.analysis.picking import held_object

PARTS = ["eater", "snark", "cc-semi-snark", "p6-bumper", "p15-bouncer", "splitter", "rectifier"]


def main() -> None:
    gun = lifeapp.load("p60-gun")
    things = {name: lifeapp.load(name).cells.moved(75, 50) for name in PARTS}
    things["a second gun"] = gun.rule.grid.flip_x(gun.cells).moved(150, 3)
    print(f"{'seconds':16}{'forecast':>10}{'snap':>10}{'again':>10}")
    for name, cells in things.items():
        held = held_object(cells, gun.rule, 0)
        assert held
        times = [time.process_time()]
        list(prospects(held, gun))
        times.append(time.process_time())
        for _ in range(2):
            with suppress(NoPlacement):
                held = snap(held, gun).held
            times.append(time.process_time())
        print(f"{name:16}" + "".join(f"{times[n + 1] - times[n]:10.2f}" for n in range(3)))


if __name__ == "__main__":
    main()
