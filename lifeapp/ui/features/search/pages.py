"""The pages of the Search panel. A page is one module here, and one line in PAGES."""

from typing import NamedTuple


class SearchPage(NamedTuple):
    #: Its `make_page` is given the Context and the SearchRunner, and returns a widget.
    module: str
    #: In the panel's list.
    title: str
    #: The id and the text of the action that opens it.
    action: str
    command: str


PAGES = [
    SearchPage("parent", "What came before?", "find-parent", "What Came Before"),
    SearchPage("completion", "Complete this", "find-completion", "Complete This"),
    SearchPage("oscillator", "Find an oscillator", "find-oscillator", "Find an Oscillator"),
    SearchPage("spaceship", "Find a spaceship", "find-spaceship", "Find a Spaceship"),
    SearchPage("soups", "What do soups leave?", "search-soups", "Soups"),
]
