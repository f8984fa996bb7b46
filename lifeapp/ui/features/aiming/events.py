"""Contact and settling: marking them on the timeline, and running to the next."""

from functools import partial

from lifeapp.analysis import Budget, Verdict, identify
from lifeapp.analysis.contact import Contact
from lifeapp.analysis.outcome import next_contact
from lifeapp.core.numbers import readable
from lifeapp.core.pattern import Pattern
from lifeapp.core.progress import Progress
from lifeapp.document.document import Document
from lifeapp.document.timeline import Era, Mark, Timeline
from lifeapp.ui.jobs import LatestJob
from lifeapp.ui.tab import Tab


def mark_events(tab: Tab, era: Era, contact: Contact | None, settled: int | None) -> None:
    events = {Mark(contact.generation, "contact", "Contact")} if contact else set()
    if settled is not None:
        events.add(Mark(settled, "settled", "Settled"))
    if not events <= era.events:
        era.events.update(events)
        tab.session.read(lambda _: None)  # Its frame tells the timeline to look again.


class EventRunner:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._search = LatestJob(tab.tasks)
        self._is_searching = False
        #: Presses that are not answered yet.
        self._unanswered = 0
        tab.session.loaded.connect(self._forget)

    def run_to_next(self) -> None:
        """A floating stamp is put down first, as it is part of what the user means to run."""
        self._tab.tools.stamp.put_down()
        if self._is_searching and not self._search.running:  # Esc has cancelled it.
            self._forget()
        self._unanswered += 1
        if self._unanswered == 1:
            if self._tab.session.playing:
                self._tab.session.stop()
            self._ask()

    def _ask(self) -> None:
        def present(document: Document) -> tuple[Timeline, Pattern]:
            return document.timeline, document.pattern

        self._tab.session.read(present, lambda answer: self._look(*answer), self._forget)

    def _look(self, timeline: Timeline, pattern: Pattern) -> None:
        generation = pattern.generation
        if any(_stop_for(mark) > generation for mark in timeline.era_at(generation).events):
            self._go(timeline, generation)
        else:
            self._is_searching, found = True, partial(self._found, timeline, generation)
            self._search.start(
                "Looking ahead",
                partial(_next_event, pattern, self._tab.session.frame.memory_budget),
                found,
                self._give_up,
            )

    def _found(self, timeline: Timeline, generation: int, event: Contact | Verdict) -> None:
        self._is_searching, era = False, timeline.era_at(generation)
        if self._tab.session.frame.revision != (era, generation):
            self._forget()  # The user has moved on.
        elif isinstance(event, Contact):
            mark_events(self._tab, era, event, None)
            self._go(timeline, generation)
        elif event.lifespan is None:
            self._go(timeline, generation, otherwise=event.summary)
        else:
            if event.lifespan > generation:
                mark_events(self._tab, era, None, event.lifespan)
            self._go(timeline, generation)

    def _go(
        self, timeline: Timeline, generation: int, otherwise: str = "Nothing more will happen"
    ) -> None:
        """To the next event that is known, or to a recorded edit that comes before it."""
        marks = (mark for mark in timeline.marks() if mark.kind != "bookmark")
        mark = min((m for m in marks if _stop_for(m) > generation), key=_stop_for, default=None)
        if mark is None:
            self._give_up(otherwise)
            return
        self._tab.session.go_to(_stop_for(mark))
        if mark.kind == "contact":
            self._tab.canvas.flash("Contact comes next: step through it")
        else:
            self._tab.canvas.flash(f"{mark.text} at generation {readable(mark.generation)}")
        self._unanswered = max(0, self._unanswered - 1)
        if self._unanswered:
            self._ask()

    def _give_up(self, reason: str) -> None:
        self._forget()
        self._tab.canvas.flash(reason)

    def _forget(self) -> None:
        self._search.cancel()
        self._unanswered, self._is_searching = 0, False


def _stop_for(mark: Mark) -> int:
    return mark.generation - (mark.kind == "contact")


def _next_event(pattern: Pattern, memory_budget: int, progress: Progress) -> Contact | Verdict:
    contact = next_contact(pattern, progress, memory_budget)
    ahead = contact and contact.generation > pattern.generation + 1
    return (
        contact
        if contact and ahead
        else identify(pattern, progress, Budget(memory_budget=memory_budget))
    )
