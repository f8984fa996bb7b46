"""Moving through time: play, steps and jumps."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from lifeapp.core.errors import LifeError
from lifeapp.core.numbers import parse_count, readable
from lifeapp.document.document import Document
from lifeapp.ui.common.undo_offer import UndoOffer
from lifeapp.ui.context import Context
from lifeapp.ui.session import Session
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.widgets import Form

_JUMP_HELP = "Such as 5000, 1e12, 2^64, or +100 or -100 from here."


def install(context: Context) -> list[Action]:
    return [*_buttons(context), *_keys(context)]


def _buttons(context: Context) -> list[Action]:
    offers = context.tabs.each(partial(UndoOffer, context))

    def session() -> Session:
        return context.tab.session

    def reset() -> None:
        session().stop()
        offers.current.submit(_reset)

    row = partial(Action, menu="Run", group=10, bar="transport")
    return [
        row(
            "reset",
            "Reset to the Start",
            reset,
            keys=("Ctrl+R",),
            icon="ph.arrow-counter-clockwise",
        ),
        row(
            "back",
            "One Generation Back",
            lambda: session().step(-1),
            keys=("B",),
            icon="ph.skip-back",
            repeats=True,
        ),
        row(
            "play",
            lambda: "Pause" if session().playing else "Play",
            lambda: session().stop() if session().playing else session().play(),
            keys=("Return", "Enter"),
            icon=lambda: "ph.pause-fill" if session().playing else "ph.play-fill",
            prominent=True,
            summary="Play or Pause",
        ),
        row(
            "forward",
            "One Generation Forward",
            lambda: session().step(1),
            keys=("Space",),
            icon="ph.skip-forward",
            repeats=True,
        ),
        row(
            "go-to",
            "Go to Generation…",
            partial(_ask_for_generation, context),
            keys=("Ctrl+G",),
            icon="ph.hash",
        ),
    ]


def _reset(document: Document) -> str | None:
    """Returns a sentence on the changes that it takes back, if there are any."""
    eras = document.timeline.eras
    document.reset()
    if len(eras) == 1:
        return None
    changes = "the change" if len(eras) == 2 else f"{len(eras) - 1:,} changes"
    when = f"{'at' if len(eras) == 2 else 'from'} generation {readable(eras[1].start)}"
    rule = f" The rule is {eras[0].rule} again." * (eras[-1].rule != eras[0].rule)
    return f"Reset took back {changes} made {when}.{rule}"


def _keys(context: Context) -> list[Action]:
    def stop() -> None:
        for tab in context.tabs.shown:
            tab.notices.clear()
        for tab in context.tabs.shown:
            tab.session.cancel()
            tab.tasks.cancel_shown()
        context.tasks.cancel_shown()

    def make_start() -> None:
        context.tab.session.stop()
        context.tab.session.submit(Document.make_start)

    def is_past_start() -> bool:
        return context.frame.generation != 0

    row = partial(Action, menu="Run", group=20, repeats=True)
    return [
        row(
            "stride",
            "One Step at This Speed",
            lambda: context.tab.session.step(context.tab.session.speed.stride),
            keys=("Tab",),
        ),
        Action("make-start", "Make This the Start", make_start, "Run", 70, enabled=is_past_start),
        row("stop", "Stop or Cancel", stop, keys=("Esc",)),
        Action(
            "cancel",
            "Cancel a Long Step",
            lambda: context.tab.session.stop(),
            keys=("Ctrl+C",),
            enabled=lambda: context.frame.progress is not None,
            overrides=True,
        ),
    ]


def _ask_for_generation(context: Context) -> None:
    session = context.tab.session
    form = Form(context.window, "Go to Generation", "Go")
    field = QLineEdit()
    form.add_field("Go to generation", field)

    def goal() -> int:
        text = field.text().strip().replace("−", "-")
        if sign := {"+": 1, "-": -1}.get(text[:1]):
            return max(
                session.frame.timeline.start,
                session.frame.generation + sign * parse_count(text[1:]),
            )
        count, start = parse_count(text), session.frame.timeline.start
        if count < start:
            raise LifeError(f"This pattern starts at generation {readable(start)}.")
        return count

    form.add_validation([field], lambda: f"Generation {readable(goal())}", _JUMP_HELP)
    form.accepted.connect(lambda: session.go_to(goal()))
    form.pop_up(context.tab.canvas)
