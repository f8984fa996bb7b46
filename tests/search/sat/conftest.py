import pytest

from lifeapp.search.sat import parents, periodic


@pytest.fixture(autouse=True)
def brief_thinning(monkeypatch):
    monkeypatch.setattr(parents, "_MOST_THINNING_SECONDS", 0.02)
    monkeypatch.setattr(periodic, "_THINNING_SECONDS", 0.02)
