"""The Search panel's soup page."""

import pytest

import lifeapp
from lifeapp.search.soups.kept import kept_searches
from lifeapp.ui.common.highlight import Highlight
from tests.processes import descendants, survivors
from tests.ui.driver import Driver


def open_page(user):
    user.choose("search-soups")
    user.wait(lambda: user.shows("Soup totals"))


def click_line(user, name):
    tally = user.find("Soup tally")
    item = tally.item([line.name for line in tally.lines].index(name))
    tally.scrollToItem(item)
    user.click(tally.viewport(), tally.visualItemRect(item).center())


def soups_shown(user):
    first = user.find("Soup totals").text().partition(" ")[0].replace(",", "")
    return int(first) if first.isdigit() else 0


@pytest.fixture
def rings(monkeypatch):
    """What each highlight was last told to point out."""
    shown, show = {}, Highlight.show

    def record(self, row, **options):
        shown[self] = row
        show(self, row, **options)

    monkeypatch.setattr(Highlight, "show", record)
    return lambda: [row.name for row in shown.values() if row]


def test_a_search_opens_samples_and_outlasts_the_window(launch, qtbot, rings):
    user, before = Driver(launch(), qtbot), descendants()
    user.load("bo$2bo$3o!")
    open_page(user)
    user.click("Seed")
    user.type("k_test")
    user.click("Start")
    user.wait(lambda: soups_shown(user) > 700, timeout=120_000)
    workers = descendants() - before
    user.press("Esc")
    assert workers and not survivors(workers)
    counted, lines = soups_shown(user), user.find("Soup tally").lines
    assert [line.name for line in lines[:4]] == ["block", "blinker", "beehive", "glider"]
    user.click("Rare")
    assert user.find("Soup tally").lines[-1].name == "block"

    click_line(user, "pulsar")
    user.wait(lambda: rings() == ["pulsar"], timeout=60_000)
    assert user.titles()[1:] == ["Soup k_test613"]
    shown = lifeapp.Pattern.of(user.pattern())
    assert set(shown) == set(lifeapp.soup("k_test613").advanced(shown.generation))
    assert any(shown.find(lifeapp.load("pulsar").advanced(phase)) for phase in range(3))

    user.click("Long-lived")
    seed = user.find("Soup tally").lines[0].name
    click_line(user, seed)
    assert user.titles()[1:] == [f"Soup {seed}"]
    assert (user.frame.generation, rings()) == (0, [])

    user.click("Carry On")
    user.wait(lambda: soups_shown(user) > counted, timeout=60_000)
    counted, workers = soups_shown(user), descendants() - before
    user.window.close()
    user.wait(lambda: not survivors(workers, 0))

    user = Driver(launch(), qtbot)
    open_page(user)
    user.wait(lambda: soups_shown(user) >= counted)
    user.click("Delete")
    user.answer("Cancel")
    assert len(kept_searches()) == 1
    user.click("Delete")
    user.answer("Delete")
    assert (kept_searches(), user.shows("Start")) == ([], True)


def test_a_rule_with_more_states_is_refused(user):
    user.load("x = 1, y = 1, rule = WireWorld\nA!")
    open_page(user)
    user.click("Start")
    assert "two states" in user.find("Soup totals").text()
