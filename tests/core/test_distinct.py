import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeapp.core.distinct import distinct_keys, distinct_rows

NUMBERS = st.sampled_from([0, 1, 2, 2**20, 2**32, 2**61, 2**63, 2**64 - 1])


@given(st.lists(NUMBERS, max_size=20))
def test_distinct_keys(keys):
    samples, indexes = distinct_keys(np.array(keys, np.uint64))
    expected = sorted(set(keys))
    assert [keys[sample] for sample in samples] == expected
    assert [expected[index] for index in indexes] == keys


@pytest.mark.parametrize("columns", [1, 2, 5])
@given(data=st.data())
def test_distinct_rows(columns, data):
    rows = data.draw(st.lists(st.tuples(*[NUMBERS] * columns), max_size=20))
    distinct, indexes = distinct_rows(np.array(rows, np.uint64).reshape(-1, columns))
    expected = sorted(set(rows))
    assert list(map(tuple, distinct.tolist())) == expected
    assert [expected[index] for index in indexes] == rows
