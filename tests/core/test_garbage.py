import gc

import pytest

from lifeapp.core.garbage import collector_paused
from lifeapp.core.progress import Cancelled


def test_the_pause_ends_with_the_block_that_began_it_even_if_that_is_cancelled():
    with pytest.raises(Cancelled), collector_paused():
        with collector_paused():
            assert not gc.isenabled()
        assert not gc.isenabled()
        raise Cancelled
    assert gc.isenabled()
