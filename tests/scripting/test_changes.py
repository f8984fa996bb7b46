import pickle

import pytest

import lifeapp
from lifeapp.core.region import enclosed
from lifeapp.document.document import Document
from lifeapp.scripting.changes import apply_changes, copy_for_script
from lifeapp.scripting.tab import MOST_OPENED, ScriptTab

GLIDER = lifeapp.parse("bo$2bo$3o!")
BLOCK = lifeapp.parse("2o$2o!").moved(-20, 0)


@pytest.fixture
def document():
    document = Document("cells")
    document.load(GLIDER)
    return document


def test_playing_meanwhile_is_no_edit(document):
    tab = ScriptTab((start := copy_for_script(document)).copy)
    tab.pattern |= BLOCK
    document.go_to(40)
    assert apply_changes(document, start, tab._copy)
    assert (document.generation, set(document.pattern)) == (0, set(GLIDER | BLOCK))
    document.undo()
    assert set(document.pattern) == set(GLIDER.moved(10, 10))


def test_steps_alone_leave_the_design_as_it_was_saved(document):
    tab = ScriptTab((start := copy_for_script(document)).copy)
    tab.step(8)
    apply_changes(document, start, tab._copy)
    assert (document.generation, document.modified) == (8, False)
    document.go_to(4)
    assert set(document.pattern) == set(GLIDER.moved(1, 1))


def test_stepping_past_a_later_edit_leaves_it_to_undo(document):
    document.go_to(4)
    document.edit("Draw", BLOCK.cells)
    document.go_to(0)
    tab = ScriptTab((start := copy_for_script(document)).copy)
    tab.step(8)
    apply_changes(document, start, tab._copy)
    document.go_to(4)
    assert set(document.pattern) == set(GLIDER.moved(1, 1))
    document.undo()
    document.go_to(4)
    assert set(document.pattern) == set(BLOCK)


def test_the_rule_comes_with_the_pattern(document):
    tab = ScriptTab((start := copy_for_script(document)).copy)
    tab.pattern = tab.pattern.with_rule("HighLife")
    apply_changes(document, start, tab._copy)
    assert str(document.rule) == "B36/S23"


def test_wrong_arguments_are_refused(document):
    tab = ScriptTab(copy_for_script(document).copy)
    for area, error in ((1, 2), TypeError), ((0, 0, 0, 1), lifeapp.LifeError):
        with pytest.raises(error, match="selection"):
            tab.selection = area
    with pytest.raises(AttributeError):
        tab.patern = GLIDER
    for _ in range(MOST_OPENED):
        tab.open(GLIDER)
    with pytest.raises(lifeapp.LifeError, match="at most"):
        tab.open(GLIDER)


def test_labels_move_with_what_a_script_moves(document):
    document.load(lifeapp.parse('#C [[ LABEL 1 1 4 "a" ]]\nx = 3, y = 3\nbo$2bo$3o!'))
    tab = ScriptTab((start := copy_for_script(document)).copy)
    tab.selection = (0, 0, 3, 3)
    tab.selected = tab.selected.moved(10, 0)
    tab.pattern = BLOCK
    apply_changes(document, start, tab._copy)
    assert [label.area.x for label in document.labels] == [11]
    document.undo()
    assert [label.area.x for label in document.labels] == [1]


def test_a_lasso_selects_only_what_is_inside_it(document):
    document.selection = enclosed([(0, 0), (0, 2), (2, 2)])
    tab = ScriptTab(pickle.loads(pickle.dumps(copy_for_script(document).copy)))
    assert set(tab.selected) == {(0, 2), (1, 2), (2, 2)}


def test_a_script_that_only_adds_a_label_is_a_step_of_undo(document):
    tab = ScriptTab((start := copy_for_script(document)).copy)
    tab.pattern |= lifeapp.parse('#C [[ LABEL 1 -2 8 "Glider" ]]\nx = 3, y = 3\nbo$2bo$3o!')
    assert apply_changes(document, start, tab._copy)
    assert [label.text for label in document.labels] == ["Glider"]
    document.undo()
    assert not document.labels
