"""Labels in pictures that are drawn without the window."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageColor

import lifeapp
from lifeapp import export
from lifeapp.core.labels import Label
from lifeapp.core.rect import Rect
from lifeapp.core.region import enclosed
from lifeapp.render.palette import LIGHT

BLOCK = lifeapp.parse("2o$2o!")
LABELS = [
    Label("A long text, well to the left of the block", Rect(-30, -9, 1, 1)),
    Label("Three\nshort\nlines", Rect(0, 0, 2, 2), side="s"),
    Label("", Rect(3, 0, 1, 1), tail=(40, -7)),
]


def accent_in(picture):
    return (np.asarray(picture.convert("RGB")) == ImageColor.getrgb(LIGHT.accent)).all(axis=2)


def drawn(pattern, **options):
    return export.still(export.plan(export.Request(pattern, **options)))


@pytest.mark.parametrize("options", [{}, {"cell_size": 2}, {"size": (1920, 1080)}])
@pytest.mark.parametrize("label", LABELS)
def test_a_label_is_in_the_picture_and_clear_of_its_edges(label, options):
    pattern = replace(BLOCK, labels=(label,)).moved(10**30, 0)
    accent = accent_in(drawn(pattern, labelled=True, **options))
    assert accent.sum() == accent[1:-1, 1:-1].sum() > 0
    assert not accent_in(drawn(pattern, **options)).any()


def test_jupyter_shows_labels():
    png = replace(BLOCK, labels=tuple(LABELS))._repr_png_()
    assert accent_in(Image.open(io.BytesIO(png))).any()


def test_a_picture_of_a_lasso_has_only_what_it_encloses():
    lasso = enclosed([(-1, -1), (12, -1), (-1, 12)])
    outside = replace(BLOCK, labels=(Label("Out", Rect(0, 0, 1, 1)),)).moved(9, 9)
    pictures = (drawn(each, selection=lasso, labelled=True) for each in (BLOCK, BLOCK | outside))
    assert np.array_equal(*(np.asarray(each.convert("RGB")) for each in pictures))
