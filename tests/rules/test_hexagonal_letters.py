"""Hexagonal rules with letters on the kernels. test_against_golly.py checks what each means."""

import pytest

from lifeapp.rules import parse_rule
from tests.rules.sampling import after, soup


@pytest.mark.parametrize(
    ("engine", "spelling"),
    [
        ("tiles", "B2o3m/S2m34H"),
        ("hashlife", "B2o3m/S2m34H"),
        ("tiles", "2m34/2-p/4H:T20,18"),
        ("auto", "B2o3m/S2m34HHistory"),
    ],
)
def test_the_kernels_agree_with_the_definition(engine, spelling):
    rule = parse_rule(spelling)
    expected = after(soup(rule), rule, 8, "cells")
    assert expected and after(soup(rule), rule, 8, engine) == expected
