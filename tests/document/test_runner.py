import queue

import pytest

from lifeapp.core.pattern import Pattern
from lifeapp.core.raster import Viewport
from lifeapp.document.commands import Command
from lifeapp.document.document import Document
from lifeapp.document.runner import Runner
from lifeapp.document.speeds import SPEEDS
from lifeapp.rules import LIFE
from tests.pictures import BLOCK, DIEHARD, GLIDER, cells

WAIT = 20


class Watcher:
    def __init__(self):
        self.frames, self.halts = queue.Queue(), queue.Queue()
        self.runner = Runner(Document("cells"), self)

    def frame_ready(self):
        self.frames.put(None)

    def halted(self, message, failed):
        self.halts.put((message, failed))

    def load(self, picture):
        self.ask(lambda document: document.load(Pattern(cells(picture), LIFE)))

    def ask(self, command):
        answers = queue.Queue()
        self.runner.submit(Command(command, answers.put))
        return answers.get(timeout=WAIT)

    def frame_where(self, condition):
        while not condition(frame := self.runner.take_frame()):
            self.frames.get(timeout=WAIT)
        return frame


@pytest.fixture
def watcher():
    watcher = Watcher()
    yield watcher
    watcher.runner.close()


def test_no_step_is_lost_however_fast_they_come(watcher):
    watcher.load(GLIDER)
    for generations in [1] * 50 + [-1] * 10:
        watcher.runner.step(generations)
    watcher.frame_where(lambda frame: frame.generation == 40)
    assert watcher.ask(lambda document: document.cells) == cells(GLIDER, 10, 10)


def test_a_frame_shows_the_view_and_what_lies_outside_it(watcher):
    watcher.load(BLOCK)
    watcher.runner.look_at(Viewport(1, 0, 2, 3))
    frame = watcher.frame_where(lambda frame: frame.picture)
    assert frame.picture.pixels.tolist() == [[1, 0], [1, 0], [0, 0]]
    assert [picture.pixels.sum() for picture in frame.surroundings] == [4]


def test_play_stops_with_a_message_when_everything_has_died(watcher):
    watcher.load(DIEHARD)
    watcher.runner.set_speed(next(speed for speed in SPEEDS if speed.stride == 2))
    watcher.runner.play()
    assert watcher.halts.get(timeout=WAIT) == ("Everything has died by generation 130.", False)
    assert not watcher.runner.playing
    watcher.frame_where(lambda frame: frame.population == 0)


def test_a_long_seek_shows_progress_and_stops_on_a_whole_generation(watcher):
    watcher.load(GLIDER)
    watcher.runner.go_to(10**12)
    watcher.frame_where(lambda frame: frame.progress)
    watcher.runner.stop()
    frame = watcher.frame_where(lambda frame: frame.progress is None)
    assert 0 < frame.generation < 10**12
    assert frame.population == 5


def test_a_failure_pauses_play_and_the_thread_lives_on(watcher):
    watcher.load(GLIDER)
    watcher.runner.play()
    watcher.runner.submit(Command(lambda document: 1 / 0))
    message, failed = watcher.halts.get(timeout=WAIT)
    assert failed and "ZeroDivisionError" in message
    assert not watcher.runner.playing
    assert watcher.ask(lambda document: document.engine.population) == 5


def test_a_held_runner_stays_where_it_is(watcher):
    watcher.load(GLIDER)
    watcher.runner.hold(True)
    watcher.runner.play()
    assert {watcher.ask(lambda document: document.generation) for _ in range(20)} == {0}
    watcher.runner.hold(False)
    watcher.frame_where(lambda frame: frame.generation > 0)
