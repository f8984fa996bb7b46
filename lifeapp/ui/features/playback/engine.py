"""Pinning an engine, and the memory that the engine and the history may use."""

from functools import partial

from PySide6.QtWidgets import QSpinBox

from lifeapp import engines
from lifeapp.core.limits import DEFAULT_MEMORY_BUDGET, MEGABYTE
from lifeapp.document.checkpoints import DEFAULT_BUDGET
from lifeapp.document.document import Document
from lifeapp.ui.context import Context
from lifeapp.ui.settings import Settings
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.widgets import Form, label

_ENGINE, _HISTORY = "memory/engine", "memory/history"
_DEFAULTS = {_ENGINE: DEFAULT_MEMORY_BUDGET // MEGABYTE, _HISTORY: DEFAULT_BUDGET // MEGABYTE}
_FEWEST_MEGABYTES, _MOST_MEGABYTES = 16, 2**22


def install(context: Context) -> list[Action]:
    pinned = "auto"

    def note(name: str, _: None) -> None:
        nonlocal pinned
        pinned = name
        context.actions.refresh()

    def engine_row(name: str) -> Action:
        return Action(
            f"engine-{name}",
            "Automatic" if name == "auto" else name,
            lambda: context.tab.session.submit(
                lambda doc: doc.use_engine(name), partial(note, name)
            ),
            menu="Run/Engine",
            group=90,
            checked=lambda: pinned == name,
        )

    _apply_budgets(context)
    memory = Action("memory", "Memory…", partial(_ask_for_budgets, context), "Run", 90)
    return [*map(engine_row, engines.NAMES), memory]


def _megabytes(settings: Settings, key: str) -> int:
    stored = settings.get(key, _DEFAULTS[key])
    return stored if _FEWEST_MEGABYTES <= stored <= _MOST_MEGABYTES else _DEFAULTS[key]


def _apply_budgets(context: Context) -> None:
    engine, history = (_megabytes(context.settings, key) * MEGABYTE for key in (_ENGINE, _HISTORY))

    def apply(document: Document) -> None:
        document.engine.memory_budget = engine
        document.checkpoints.budget = history

    context.tab.session.submit(apply)


def _ask_for_budgets(context: Context) -> None:
    form = Form(context.window, "Memory", "Apply")
    boxes = {}
    for key, name, meaning in [
        (_ENGINE, "For computing", "A pattern that outgrows this pauses, with a message."),
        (_HISTORY, "For going back", "With less, stepping back takes longer. Nothing is lost."),
    ]:
        boxes[key] = box = QSpinBox(suffix=" MB", singleStep=256)
        box.setRange(_FEWEST_MEGABYTES, _MOST_MEGABYTES)
        box.setValue(_megabytes(context.settings, key))
        form.add_field(name, box)
        form.fields.addWidget(label(meaning, "muted"))

    def apply() -> None:
        for key, box in boxes.items():
            context.settings.set(key, box.value())
        _apply_budgets(context)

    form.accepted.connect(apply)
    form.open()
