import pytest

from lifeapp import formats
from lifeapp.ui.common.opening import show_reading
from lifeapp.ui.features.objects.labels import ObjectLabels
from tests.ui.features.objects.scenes import BLOCK, GLIDER, T_TETROMINO, at, go_to, show


@pytest.fixture
def labels(user):
    return next(each for _, each in user.canvas.overlays if isinstance(each, ObjectLabels))


def names(labels):
    return sorted(label.text for label in labels.shown)


def zoom_to(user, zoom):
    canvas = user.canvas
    canvas.navigator.steer(canvas.camera.zoomed(zoom))


@pytest.mark.parametrize("far", [0, 10**30])
def test_objects_and_groups_are_named_until_the_view_is_too_far_out(user, labels, far):
    show(user, at(T_TETROMINO + at(GLIDER, 20, 0) + at(BLOCK, -20, 0), far, -far))
    go_to(user, 12)
    user.press("O")
    user.wait(lambda: names(labels) == ["block", "glider", "traffic light"])
    zoom_to(user, 0)
    user.wait(lambda: not labels.shown)
    zoom_to(user, 3)
    user.wait(lambda: len(labels.shown) == 3)
    user.press("O")
    user.wait(lambda: not labels.shown)


def test_a_crowd_gets_only_the_labels_that_fit(user, labels):
    show(user, [cell for column in range(20) for cell in at(BLOCK, 5 * column, 0)])
    zoom_to(user, 1)
    user.press("O")
    # The row is 200 pixels long, and has room above and below for a few words each.
    user.wait(lambda: 4 <= len(labels.shown) <= 14)


def test_a_moving_label_is_the_same_one_at_every_look(user, labels):
    show(user, GLIDER)
    user.press("O")
    user.wait(lambda: names(labels) == ["glider"])
    identity = labels.shown[0].identity
    for generation in (1, 2, 3, 9):
        go_to(user, generation)
        user.wait(lambda at=generation: labels.shown[0].spots.generation == at)
        assert labels.shown[0].identity == identity


def test_live_cells_are_named_among_marks_but_not_beside_a_boundary(user, labels):
    text = "x = 0, y = 0, rule = LifeHistory\nBCB17.2A$2BC17.2AF$3AD!"
    show_reading(user.context, formats.parse(text), preview=True)
    user.pattern()
    zoom_to(user, 3)
    user.press("O")
    user.wait(lambda: names(labels) == ["glider"])
