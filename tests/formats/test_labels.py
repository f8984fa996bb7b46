"""Labels and the other commands of LifeViewer's scripts, in files and in Python."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

import lifeapp
from lifeapp import formats, library
from lifeapp.core.labels import Label
from lifeapp.core.rect import Rect
from lifeapp.formats.label_reader import split_labels
from lifeapp.formats.label_writer import label_lines
from lifeapp.formats.scripts import without_scripts, words_in
from lifeapp.formats.viewer_settings import viewer_settings

GLIDER = "x = 3, y = 3\nbo$2bo$3o!"


def text(words, x=0, y=0):
    return Label(words, Rect(x, y, 1, 1))


def post(script, rle=GLIDER):
    return lifeapp.parse(f"#C [[ {script} ]]\n{rle}")


def places(pattern):
    return [label.area[:2] for label in pattern.labels]


def test_labels_leave_the_description_and_other_commands_stay():
    pattern = lifeapp.parse(
        f'#C Hi [[ GRID LABEL 1 2 4 "a ]] b"\n#C ARROW 0 0 5 3 4 THEME 6 ]] there\n{GLIDER}'
    )
    assert pattern.labels == (text("a ]] b", 1, 2), Label("", Rect(5, 3, 1, 1), tail=(-5, -3)))
    assert words_in(pattern.description) == ["GRID", "THEME", "6"]
    assert without_scripts(pattern.description) == "Hi there"
    assert "[[ ARROW 0 0 5 3 4 ]]" in pattern.to_rle()


@pytest.mark.parametrize(
    ("first", "place"), [("#CXRLE Pos=10,20", (11, 21)), ("#P 10 20", (21, 41))]
)
def test_coordinates_count_as_in_lifeviewer(first, place):
    assert places(lifeapp.parse(f'{first}\n#C [[ LABEL 11 21 4 "a" ]]\n{GLIDER}')) == [place]


@pytest.mark.parametrize("script", ["LABEL 1 2", 'LABEL 1 1/0 4 "a"', 'LABEL 1 2 4 "a', "ARROW 1"])
def test_a_faulty_command_stays_and_hides_no_label(script):
    pattern = post(script)
    assert (pattern.labels, pattern.description) == ((), f"[[ {script} ]]")
    labelled = replace(pattern, labels=(text("b"),))
    assert lifeapp.parse(labelled.to_rle()) == labelled


@pytest.mark.parametrize("note", ["side=up", "area=1,2", "switch=0,1,1", "flight=0,1,1", "reach=x"])
def test_a_faulty_note_stays_a_comment(note):
    found = split_labels(f'[[ LABEL 0 0 4 "a" ]] (lifeapp: {note})')
    assert found == (f"(lifeapp: {note})", (text("a"),))


def test_any_text_comes_back_and_never_becomes_a_command():
    chance, glider = random.Random(1), lifeapp.parse(GLIDER)
    pieces = ['"', " ", " ]] ", "[[ ", " PASTE ", "\n", "\\n", "#", "é", "<b>", "&#9;", "!", "\0"]
    for _ in range(300):
        words = "".join(chance.choices(pieces, k=chance.randint(1, 8)))
        pattern = replace(glider, labels=(text(words), text("next", -(10**30), 4)))
        reading = formats.parse(pattern.to_rle())
        assert (reading.pattern.labels, reading.pattern.description) == (pattern.labels, "")
        assert not reading.notices


def test_a_style_stays_with_its_own_labels():
    pattern = post('LABELSIZE 30 COLOR LABEL Red LABEL 0 0 4 "a" LABEL 1 1 4 "b" LABELALPHA 0.5')
    edited = replace(pattern, labels=(pattern.labels[1], text("mine")))
    again = lifeapp.parse(edited.to_rle())
    styles = [dict(label.viewer_style) for label in again.labels]
    assert styles == [{"LABELSIZE": "30", "COLOR LABEL": "Red"}, {}]
    assert again.description == "[[ LABELALPHA 0.5 ]]"


def test_a_label_keeps_to_its_generations_and_its_track():
    pattern = post('LABELT 8 20 0 LABELTRACK 1/4 0.25 LABEL 3 3 4 "a"')
    seen = [pattern.labels[0].area_at(generation) for generation in (7, 8, 20, 21)]
    assert seen == [None, Rect(3, 3, 1, 1), Rect(6, 6, 1, 1), None]
    assert "LABELTRACK -1/4 1/4 LABEL -3 3" in pattern.flipped("x").to_rle()


def test_the_librarys_labels_come_back_whole():
    for entry in library.entries():
        assert split_labels(label_lines(entry.labels)) == ("", entry.labels)
    gate = lifeapp.load("and-gate").rotated(1)
    assert gate.labels and lifeapp.parse(gate.to_rle()) == gate


@pytest.mark.parametrize(("name", "place"), [("a.rle", 8), ("a.mc", 8), ("a.cells", 1)])
def test_labels_stay_with_their_cells_in_each_format(tmp_path, name, place):
    formats.write(post('LABEL 1 0 4 "a"').moved(7, 0), tmp_path / name)
    assert places(lifeapp.load(tmp_path / name)) == [(place, 0)]


def test_a_format_without_comments_says_that_it_loses_labels():
    assert formats.losses(post('LABEL 1 0 4 "a"'), "a.lif") == ["labels"]


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H", "B456/S34L", "B3/S23:T10,10"])
def test_a_label_stays_on_its_cell_through_moves(rule):
    one = post('LABEL 2 1 4 "a"', f"#CXRLE Pos=2,1\nx = 1, y = 1, rule = {rule}\no!")
    for moved in one.moved(26, -4), one.rotated(1), one.rotated(-2), *map(one.flipped, "xy"):
        assert places(moved) == list(moved) != list(one)


def test_an_input_still_reads_its_cells_after_a_turn():
    gate = lifeapp.load("not-gate")
    both = gate, replace(gate, cells=gate.labels[0].toggled(gate.cells))
    turned = [each.rotated(1).moved(50, 3) for each in both]
    assert [each.labels[0].value(each.cells.occupied()) for each in turned] == [False, True]


def test_operators_and_cropping():
    a, b = post('LABEL 1 1 4 "a"'), post('LABEL 1 1 4 "b"').moved(9, 0)
    assert (a | b).labels == (a ^ b).labels == a.labels + b.labels
    assert (a & b).labels == (a - b).labels == (a | a).labels == a.labels
    assert (a | b).cropped(9, 0, 3, 3).labels == b.labels


def test_settings_are_those_of_the_first_view():
    script = '[[ Z -4 X 1.5 GPS 5 "STEP 9" T 50 ZOOM 8 Y 3 LOOP 90 STOP 0 ]] STEP 2'
    assert viewer_settings(script) == (Fraction(1, 4), Fraction(3, 2), None, 5, None, None, 90)


def test_a_post_of_nothing_but_paste_says_why_it_is_empty():
    [notice] = formats.parse("#C [[ PASTE 3o! 0 0 ]]\nx = 0, y = 0\n!").notices
    assert "PASTE" in notice and "empty" in notice
