import pytest

from lifeapp.core.words import listed


@pytest.mark.parametrize(
    ("items", "text"),
    [
        ([], ""),
        (["a"], "a"),
        (["a", "b"], "a or b"),
        (["a", "b", "c"], "a, b or c"),
        (["a", "b, c"], "a or b, c"),
    ],
)
def test_the_conjunction_comes_before_the_last_item(items, text):
    assert listed(items, "or") == text
