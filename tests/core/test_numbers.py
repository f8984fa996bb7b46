import pytest

from lifeapp.core.errors import LifeError
from lifeapp.core.numbers import exact, parse_count, readable


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("0", 0),
        (" 1,000 ", 1000),
        ("1 000 000", 10**6),
        ("1e9", 10**9),
        ("2.5E6", 2_500_000),
        ("2^64", 2**64),
        ("2**40", 2**40),
        ("2**10", 1024),
        ("30×10^100", 3 * 10**101),
        ("3e101", 3 * 10**101),
    ],
)
def test_counts_as_people_type_them(text, count):
    assert parse_count(text) == count


@pytest.mark.parametrize(
    "text", ["", "-1", "1.5", "1,5", "ten", "1e99999999999", "9^9^9", "9^99999"]
)
def test_other_text_is_refused(text):
    with pytest.raises(LifeError):
        parse_count(text)


def test_numbers_of_any_size_can_be_shown():
    assert exact(10**5000) == "1" + "0" * 5000
    assert readable(1234567) == "1,234,567"
    assert readable(36 + 5 * 10**100) == "5×10¹⁰⁰"
    assert readable(-(2**64)) == "-1.845×10¹⁹"
