import subprocess
import sys

import pytest

import lifeapp
from lifeapp import formats, library
from lifeapp.core.folders import storage_path
from lifeapp.core.rect import Rect
from lifeapp.counter_machine.lanes import to_cell
from lifeapp.ui.common.opening import open_entry, open_file
from lifeapp.ui.features.counter_machine.status import machine_for
from tests.ui.driver import Driver
from tests.ui.hand import Hand

MOVE = ["x: dec b y z", "y: inc a x", "z: halt"]


@pytest.fixture
def machine(user):
    open_entry(user.context, library.find("two-counter-machine"))
    shows(user, "a = 25", "b = 0", "At line 2.")
    return user


def shows(user, *texts):
    names = "counter-a", "counter-b", "machine-state"

    def check():
        assert user.shows("counter-a")
        assert tuple(user.find(name).text() for name in names) == texts

    user.wait(check, timeout=60_000)


def marked(user):
    marks = user.find("Program text").extraSelections()
    return [mark.cursor.block().text() for mark in marks]


def fill(user, name, *lines):
    field = user.find(name)
    user.click(field.viewport() if name == "Program text" else field)
    user.press("Ctrl+A")
    for index, line in enumerate(lines):
        user.press(*["Return"][:index])
        user.type(line)


def build(user, lines, a, b):
    fill(user, "Program text", *lines)
    fill(user, "Start of counter a", a)
    fill(user, "Start of counter b", b)
    user.click("Build")


def test_the_line_and_the_counters_follow_time_in_both_directions(machine):
    assert marked(machine) == ["loop:  dec a more done"]
    machine.session.go_to(52_000)
    shows(machine, "a = 24", "b = 1", "At line 4.")
    assert marked(machine) == ["again: inc b loop"]
    machine.session.go_to(0)
    shows(machine, "a = 25", "b = 0", "At line 2.")


def test_a_typed_program_is_built_and_plays_until_it_halts(machine):
    build(machine, MOVE, "4", "2")
    shows(machine, "a = 4", "b = 2", "At line 1.")
    assert machine.titles() == ["Two-counter machine •"]
    machine.press("Return")
    shows(machine, "a = 6", "b = 0", "Halted at line 3.")
    assert not machine.session.playing
    assert marked(machine) == ["z: halt"]
    fill(machine, "Start of counter b", "1e3")
    machine.press("Return")
    shows(machine, "a = 4", "b = 1,000", "At line 1.")
    assert len(machine.titles()) == 1


def test_the_library_card_does_not_describe_another_machine(machine):
    card = machine.find("Description")
    assert "doubles 25" in card.text()
    build(machine, MOVE, "4", "2")
    machine.wait(lambda: not card.text(), timeout=60_000)
    machine.choose("undo")
    machine.wait(lambda: "doubles 25" in card.text())


def test_bad_input_is_explained_and_changes_nothing(machine):
    before = machine.pattern()
    build(machine, ["x: inc a y", "y: inc a nowhere"], "1", "1")
    assert machine.find("program-problem").text() == "Line 2: no line has the label “nowhere”."
    assert marked(machine) == ["y: inc a nowhere"]
    build(machine, MOVE, "-1", "0")
    assert "“-1” is not a count" in machine.find("program-problem").text()
    assert marked(machine) == []
    build(machine, MOVE, "1e20", "0")
    machine.wait(lambda: machine.shows("program-problem"))
    assert "no more than" in machine.find("program-problem").text()
    assert machine.pattern() == before


def test_building_leaves_edited_cells_in_their_tab(machine, qtbot):
    first = machine.tab
    machine.canvas.navigator.fit(machine.canvas.shape.box(Rect(-2800, -700, 20, 20)), glide=False)
    Hand(machine.canvas, qtbot).drag((-2790, -690), (-2788, -690))
    edited = machine.pattern()
    assert machine.frame.edited
    build(machine, MOVE, "1", "2")
    shows(machine, "a = 1", "b = 2", "At line 1.")
    assert machine.tab is not first
    assert machine.session.speed == first.session.speed
    machine.context.tabs.select(first)
    assert machine.pattern() == edited
    assert machine.find("Program text").toPlainText().startswith("# Doubles")


def test_the_panel_goes_with_the_machine_but_typing_is_kept(machine):
    open_entry(machine.context, library.find("glider"))
    assert machine.titles() == ["Glider"]
    assert not machine.shows("Program")
    open_entry(machine.context, library.find("two-counter-machine"))
    shows(machine, "a = 25", "b = 0", "At line 2.")
    typed_in = machine.tab
    fill(machine, "Program text", "halt")
    open_entry(machine.context, library.find("glider"))
    assert machine.titles() == ["Two-counter machine", "Glider"]
    machine.context.tabs.select(typed_in)
    assert machine.find("Program text").toPlainText() == "halt"
    machine.choose("show-program")
    assert not machine.shows("Program")


def test_a_program_that_was_not_built_comes_back_with_its_tab(machine):
    fill(machine, "Program text", "half: inc")
    machine.context.tabs.remove(machine.tab)
    machine.choose("reopen-tab")
    machine.wait(lambda: machine.shows("Program text"))
    machine.wait(lambda: machine.find("Program text").toPlainText() == "half: inc")


def test_what_was_not_built_comes_back_after_a_restart(machine, launch, qtbot):
    fill(machine, "Program text", "half: inc")
    fill(machine, "Start of counter b", "7")
    machine.window.close()
    again = Driver(launch(), qtbot)
    shows(again, "a = 25", "b = 0", "At line 2.")
    assert again.find("Program text").toPlainText() == "half: inc"
    assert [again.find(f"Start of counter {name}").text() for name in "ab"] == ["25", "7"]


def test_a_closed_tab_with_an_unbuilt_program_is_kept_like_edited_work(machine):
    fill(machine, "Program text", "half: inc")
    machine.context.tabs.remove(machine.tab)
    machine.wait(lambda: any(storage_path("state").rglob("*.closed")))


def test_building_is_a_step_of_undo_and_shows_every_row(machine):
    before = machine.pattern()
    build(machine, [f"l{n}: inc a l{n + 1}" for n in range(7)] + ["l7: halt"], "4", "2")
    shows(machine, "a = 4", "b = 2", "At line 1.")
    assert not machine.tab.drafts
    last = machine_for(machine.find("Program text").toPlainText()).layout.rows[-1]
    assert machine.canvas.visible_cells().holds(*to_cell(*last.bottom_right))
    machine.press("Ctrl+Z")
    shows(machine, "a = 25", "b = 0", "At line 2.")
    assert machine.pattern() == before
    assert machine.find("Program text").toPlainText().startswith("# Doubles")
    assert machine.find("Start of counter a").text() == "25"
    machine.choose("redo")
    shows(machine, "a = 4", "b = 2", "At line 1.")
    assert machine.find("Program text").toPlainText().endswith("l7: halt")


def test_the_line_numbers_widen_with_the_program(machine):
    numbers = machine.find("line-numbers")
    narrow = numbers.width()
    fill(machine, "Program text", *["#"] * 10)
    assert numbers.width() > narrow
    assert numbers.geometry().right() < machine.find("Program text").viewport().x()


def test_a_saved_machine_opens_with_its_program(user, tmp_path):
    path = tmp_path / "move.rle"
    path.write_text(formats.to_text(lifeapp.CounterMachine("\n".join(MOVE)).pattern(3, 8)))
    open_file(user.context, path)
    shows(user, "a = 3", "b = 8", "At line 1.")
    assert user.find("Program text").toPlainText().splitlines() == MOVE
    assert user.find("Start of counter b").text() == "8"


def test_cells_that_are_no_machine_are_not_read(machine):
    machine.click(machine.canvas)
    machine.press("Ctrl+A", "Delete")
    reason = "The cells are not those of this machine, or it has been damaged."
    shows(machine, "a = ?", "b = ?", reason)
    assert marked(machine) == []


def test_start_up_loads_neither_the_compiler_nor_the_panel():
    code = (
        "import sys, lifeapp.ui.features.counter_machine;"
        "assert not [name for name in sys.modules if name.endswith(('.compiler', '.page'))]"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
