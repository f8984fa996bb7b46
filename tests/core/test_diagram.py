import numpy as np

from lifeapp.core import diagram

ROWS = np.array([[1, 2], [2, 1], [1, 2], [0, 3], [2, 1]])


def test_equal_nodes_are_merged_in_order():
    [level], numbers = diagram.merge_equal_nodes([ROWS])
    assert (level.tolist(), numbers.tolist()) == ([[1, 2], [2, 1], [0, 3]], [0, 1, 0, 2, 1])


def test_nodes_that_only_hash_alike_stay_apart(monkeypatch):
    monkeypatch.setattr(diagram, "_hash_weights", lambda: np.zeros(2, np.int64))
    [level], numbers = diagram.merge_equal_nodes([ROWS])
    assert level[numbers].tolist() == ROWS.tolist()
