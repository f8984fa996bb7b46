"""Claims about circuits of glider streams or wires, and about sliding blocks."""

import random

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.rect import Rect
from lifeapp.document.document import Document
from lifeapp.document.gates import toggle
from tests.library.claims.running import universes

_PERIOD = 30
#: Gliders that are let through take up to this long to fill the lane to their eater.
_DRAINING = 10 * _PERIOD


class _Bench:
    """A circuit in a document, worked as the window works it."""

    def __init__(self, entry):
        self.inputs = [label for label in entry.labels if label.switch]
        self.outputs = [label for label in entry.labels if label.probe]
        self.document = Document("tiles")
        self.document.load(entry.pattern())

    def run(self, generations):
        self.document.go_to(self.document.generation + generations)

    def read(self, labels):
        live = self.document.cells.occupied()
        return "".join(str(int(label.value(live))) for label in labels)

    def set(self, bits):
        for label, bit in zip(self.inputs, bits, strict=True):
            if self.read([label]) != bit:
                toggle(label, self.document)

    def at_rest(self):
        self.run(_DRAINING + -self.document.generation % _PERIOD)
        return self.document.cells


def check_truth_table(entry, table):
    bench, rows, settles = _Bench(entry), table["rows"], table["settles"]
    assert len(rows) == 2 ** len(bench.inputs)
    intact = {bits: _steady_state(entry, bits, outputs, settles) for bits, outputs in rows.items()}
    rng = random.Random(entry.id)
    for bits, outputs in rows.items():
        for _ in range(12):
            toggle(rng.choice(bench.inputs), bench.document)
            bench.run(rng.randrange(200))
        bench.set(bits)
        bench.run(settles)
        assert bench.read(bench.outputs) == outputs
        assert bench.at_rest() == intact[bits], "Toggling in play has damaged it."


def _steady_state(entry, bits, outputs, settles):
    """Every reading holds through a whole period. The cells then repeat, so no glider escapes."""
    bench = _Bench(entry)
    bench.set(bits)
    bench.run(settles)
    cells = bench.at_rest()
    for _ in range(_PERIOD):
        bench.run(1)
        assert (bench.read(bench.inputs), bench.read(bench.outputs)) == (bits, outputs)
    assert bench.document.cells == cells
    return cells


def check_slides(entry, slides):
    """A block starts at the origin. After each salvo, only it and the later salvos are left."""
    salvos = [label for label in entry.labels if label.flight]
    assert len(entry.pattern()) == 4 + 5 * slides["gliders"]
    assert len(salvos) == len(slides["to"])
    generations = [n * slides["every"] for n in range(len(salvos) + 1)]
    for universe, place in zip(universes(entry, generations), [0, *slides["to"]], strict=True):
        live = universe.pattern.cells.occupied()
        for area in filter(None, (salvo.area_at(universe.generation) for salvo in salvos)):
            live -= Bitmap.filled(area)
        assert live == Bitmap.filled(Rect(place, place, 2, 2))


def check_pulses(entry, wires):
    for wire in wires:
        place, generations = tuple(wire["at"]), range(wire["until"])
        states = (each.pattern.states()[place] for each in universes(entry, generations))
        heads = [generation for generation, state in enumerate(states) if state == 1]
        assert heads == wire["generations"]
