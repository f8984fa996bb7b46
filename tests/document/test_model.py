"""Random use of a document, against a model that keeps every generation in a dict.

LIFEAPP_LONG_TESTS=1 runs it fifty times as long.
"""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from lifeapp import engines, formats
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells
from lifeapp.core.errors import RuleError
from lifeapp.document.document import Document
from lifeapp.document.recovery_log import RecoveryLog
from lifeapp.engines.cells import next_generation
from lifeapp.formats.save_losses import dropped
from lifeapp.rules import LIFE, parse_rule
from lifeapp.rules.birth_on_zero import is_flashing
from tests.pictures import ACORN, BLINKER, GLIDER, R_PENTOMINO, cells

RULES = [
    *("B3/S23", "B36/S23", "B34/S34", "B2-a/S12", "B2/S34H", "B3/S023V", "B03/S23", "345/2/4"),
    *("B3/S23:T12,9", "B3/S23:P70,10", "B3/S23:K8*,6", "B3/S23:S9", "B456/S34L"),
    *("W110", "W73", "3D4,5/5", "3D5..7/6:T6"),
]
#: Keeps exploding rules within what the model can step.
CROWD = 400
places = st.integers(-6, 6) | st.integers(60, 66)


@dataclass(frozen=True)
class Model:
    #: The states and the rule that each edit left, by generation.
    edits: dict
    generation: int
    states: dict
    rule: object

    @classmethod
    def starting(cls, states, rule, generation=0):
        return cls({generation: (states, rule)}, generation, states, rule)

    @property
    def last_edit(self):
        return max(at for at in self.edits if at <= self.generation)

    def at(self, goal):
        """As near to it as the size of the pattern allows."""
        goal = max(goal, min(self.edits))
        generation = replace(self, generation=goal).last_edit
        states, rule = self.edits[generation]
        while generation < goal and len(states) < CROWD:
            states, generation = next_generation(states, rule, generation), generation + 1
        return Model(self.edits, generation, states, rule)

    def edited(self, states, rule):
        if not self.states and self.edits[self.last_edit][0]:
            return Model.starting(states, rule)
        past = {at: edit for at, edit in self.edits.items() if at < self.generation}
        return Model(past | {self.generation: (states, rule)}, self.generation, states, rule)


class Use(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.document, self.engine = Document(), "auto"
        self.document.checkpoints.budget = 20_000
        self.model, self.undone, self.done = Model.starting({}, LIFE), [], []
        self.folder = TemporaryDirectory()
        self.log = RecoveryLog(Path(self.folder.name, "kept"))

    def change(self, model):
        self.done.append(self.model)
        self.model, self.undone = model, []

    def edit(self, states, rule):
        admitted = dict(rule.admit(Cells.of(states), self.model.rule)[0].states())
        if (admitted, rule) != (self.model.states, self.model.rule):
            self.change(self.model.edited(admitted, rule))

    def unpin(self):
        """A pinned engine may refuse the rule that comes next."""
        if self.engine != "auto":
            self.document.use_engine("auto")
            self.engine = "auto"

    @rule(points=st.sets(st.tuples(places, places), max_size=12), state=st.integers(0, 1))
    def draw(self, points, state):
        self.document.edit("Draw", self.document.cells.painted(Bitmap.of(points), state))
        self.edit(self.model.states | {(x, y, 0): state for x, y in points}, self.model.rule)

    @rule(picture=st.sampled_from([ACORN, BLINKER, GLIDER, R_PENTOMINO]), x=places, y=places)
    def paste(self, picture, x, y):
        stamp = cells(picture, x, y)
        self.document.edit("Paste", self.document.cells | stamp)
        self.edit(self.model.states | dict(stamp.states()), self.model.rule)

    @rule(text=st.sampled_from(RULES))
    def change_rule(self, text):
        self.unpin()
        self.document.set_rule(parse_rule(text))
        self.edit(self.model.states, parse_rule(text))

    @rule(offset=st.sampled_from([-1, 1]) | st.integers(-25, 25))
    def travel(self, offset):
        model = self.model.at(self.model.generation + offset)
        if model.rule != self.model.rule:
            self.unpin()
        self.model = model
        self.document.go_to(model.generation)

    @rule()
    def reset(self):
        self.unpin()
        self.document.reset()
        start = self.model.at(0)
        if len(start.edits) > 1:
            self.change(Model.starting(start.states, start.rule, start.generation))
        else:
            self.model = start

    @rule(back=st.booleans())
    def undo_or_redo(self, back):
        self.unpin()
        (self.document.undo if back else self.document.redo)()
        source, keep = (self.done, self.undone) if back else (self.undone, self.done)
        if source:
            keep.append(self.model)
            self.model = source.pop()

    @rule(name=st.sampled_from(engines.NAMES))
    def switch_engine(self, name):
        try:
            self.document.use_engine(name)
        except RuleError:
            assert name not in ("auto", "cells")
        else:
            self.engine = name

    @rule(choice=st.integers(0, 9))
    def save_and_reopen(self, choice):
        pattern = self.document.pattern
        with TemporaryDirectory() as folder:
            names = [kind.extensions[0] for kind in formats.writable_for(pattern.rule)]
            paths = [Path(folder, f"saved{name}") for name in names]
            whole = [path for path in paths if not dropped(pattern, path)]
            formats.write(pattern, whole[choice % len(whole)])
            self.document.load(formats.read(whole[choice % len(whole)]).pattern)
        self.model = Model.starting(self.model.states, self.model.rule, self.model.generation)
        self.done, self.undone = [], []

    @rule()
    def make_start(self):
        if self.model.generation and not is_flashing(self.model.rule):
            self.document.make_start()
            self.change(Model.starting(self.model.states, self.model.rule))

    @rule()
    def recover(self):
        """From a log that has had every earlier state of this run added to it."""
        self.log.write(self.document.state, {})
        self.log = RecoveryLog(self.log.path)
        self.document.restore(self.log.read()[0])

    @rule()
    def autosave(self):
        self.log.write(self.document.state, {})

    def teardown(self):
        self.folder.cleanup()

    @invariant()
    def agrees_with_the_model(self):
        document, model = self.document, self.model
        assert (document.generation, document.rule) == (model.generation, model.rule)
        assert dict(document.cells.states()) == model.states
        assert document.engine.population == len(model.states)
        assert (document.undo_name is None) == (not self.done)
        assert (document.redo_name is None) == (not self.undone)


TestUse = Use.TestCase
TestUse.settings = settings(
    max_examples=2000 if os.environ.get("LIFEAPP_LONG_TESTS") else 40, stateful_step_count=40
)
