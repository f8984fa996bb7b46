"""The deepest trees, with little of Python's stack to spare."""

import subprocess
import sys

from lifeapp.core.limits import MAX_DEPTH

PROGRAM = f"""
import copy, pickle, sys, threading
from concurrent.futures import ThreadPoolExecutor

sys.setrecursionlimit(1000)
sys.setrecursionlimit = None

import lifeapp
from lifeapp import formats
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.raster import Viewport, rasterise
from lifeapp.core.rect import Rect
from lifeapp.rules import LIFE


def work(frames):
    if frames:
        return work(frames - 1)
    far = 2 ** ({MAX_DEPTH} - 4)
    both = Bitmap.of([(0, 0)]).moved(far, 5) | Bitmap.of([(1, 2)])
    assert set(both.transposed()) == {{(5, far), (2, 1)}}
    assert rasterise(Cells.flat(both), Viewport(far - 1, 5, 3, 1)).tolist() == [[0, 1, 0]]
    assert hash(pickle.loads(pickle.dumps(both))) == hash(both)

    square = Bitmap.filled(Rect(0, 0, 2**3000, 2**3000))
    assert square.cropped(Rect(1, 1, 2**2000, 3)).population == 3 * 2**2000
    pattern = lifeapp.Pattern(Cells.flat(square), LIFE)
    assert lifeapp.parse(formats.clipboard_text(pattern)) == copy.deepcopy(pattern)

    # The gun makes a glider of five cells every 30 generations.
    gun = lifeapp.Universe(lifeapp.load("gosper-glider-gun"), engine="hashlife")
    gun.step(30 * 2**1200)
    assert gun.population == gun.pattern.population == 36 + 5 * 2**1200


threading.stack_size(2**20)
ThreadPoolExecutor().submit(work, 600).result()
"""


def test_the_recursion_limit_is_neither_changed_nor_reached():
    subprocess.run([sys.executable, "-c", PROGRAM], check=True, timeout=300)
