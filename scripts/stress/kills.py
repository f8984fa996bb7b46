"""Kills a process while it saves and writes recovery files, and checks what is left.

python scripts/stress/kills.py [TIMES]
"""

import multiprocessing
import random
import sys
import tempfile
import time
from itertools import cycle
from multiprocessing.synchronize import Event
from pathlib import Path

import numpy as np

from lifeapp import formats
from lifeapp.core.arrays import from_array
from lifeapp.core.cells import Cells
from lifeapp.core.pattern import Pattern
from lifeapp.document.document import Document
from lifeapp.document.recovery import TabFile, abandoned
from lifeapp.formats.drafts import remove_abandoned_drafts
from lifeapp.rules import LIFE

NAMES = ("soup.rle", "soup.mc", "soup.rle.gz", "soup.cells")
#: The old and the new. Each fills its bounds, so a format without a position holds it too.
SOUPS = [Cells.flat(from_array(np.random.RandomState(n).rand(400, 400) < 0.5)) for n in (1, 2)]


def write_for_ever(folder: Path, name: str | None, written: Event) -> None:
    """To a file of that name or, with none, for recovery."""
    recovery, document = TabFile(folder), Document("cells")
    for cells in cycle(SOUPS):
        document.load(Pattern(cells.moved(1, 0).moved(-1, 0), LIFE))  # New nodes, to be written.
        if name:
            formats.write(document.pattern, folder / name)
        else:
            recovery.keep(document.state, {})
        written.set()


def what_is_left(folder: Path, name: str | None) -> Cells:
    if name:
        return formats.read(folder / name).pattern.cells
    [path] = abandoned(folder)
    return TabFile(folder, path.stem).adopt(path)[0].moment.present.cells


def main(times: int = 100) -> int:
    chance, broken, midway = random.Random(1), 0, 0
    for turn in range(times):
        name = chance.choice(NAMES) if turn % 2 else None
        with tempfile.TemporaryDirectory(prefix="lifeapp-kills-") as scratch:
            folder, written = Path(scratch), multiprocessing.Event()
            writer = multiprocessing.Process(target=write_for_ever, args=(folder, name, written))
            writer.start()
            written.wait(30)
            time.sleep(chance.uniform(0, 0.2))
            writer.kill()
            writer.join()
            midway += any(folder.glob(".lifeapp-*"))
            remove_abandoned_drafts(folder)
            broken += what_is_left(folder, name) not in SOUPS or any(folder.glob(".lifeapp-*"))
    print(f"{times} kills, {midway} of them with a file half written: {broken} broken")
    return bool(broken)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
