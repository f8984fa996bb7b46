"""The commands for the selection, the clipboard and the floating stamp."""

from collections.abc import Callable
from functools import partial

from lifeapp.core.cells import Cells
from lifeapp.core.rect import Rect
from lifeapp.core.region import within
from lifeapp.document import edits
from lifeapp.document.document import Document
from lifeapp.document.edits import PasteMode, Transform
from lifeapp.ui.context import Context
from lifeapp.ui.features.editing.clipboard import Clipboard
from lifeapp.ui.features.editing.shared_copy import SharedCopy
from lifeapp.ui.shell.actions import DIRECTIONS, Action

#: id, name, transform and keys.
_TRANSFORMS: list[tuple[str, str, Transform, tuple[str, ...]]] = [
    ("flip-x", "Flip Left to Right", edits.flip_x, ("X",)),
    ("flip-y", "Flip Top to Bottom", edits.flip_y, ("Y",)),
    ("turn-right", "Rotate Right", edits.turn(True), (">",)),
    ("turn-left", "Rotate Left", edits.turn(False), ("<",)),
]


def install(context: Context) -> list[Action]:
    parts = _clipboard, _selecting, _filling, _transforms, _stamping, _escape
    return [row for part in parts for row in part(context)]


def _clipboard(context: Context) -> list[Action]:
    call = context.tabs.each(partial(Clipboard, context, SharedCopy(context.tasks))).call
    row, selected = partial(Action, menu="Edit", group=12), partial(_selected, context)
    cut = call(Clipboard.cut)
    return [
        row("cut", "Cut", cut, keys=("Ctrl+X",), icon="ph.scissors", enabled=selected),
        row("copy", "Copy", call(Clipboard.copy), keys=("Ctrl+C",), icon="ph.copy"),
        row("paste", "Paste", call(Clipboard.paste), keys=("Ctrl+V",), icon="ph.clipboard-text"),
        row(
            "paste-in-place", "Paste in Place", call(Clipboard.paste, True), keys=("Ctrl+Shift+V",)
        ),
    ]


def _selecting(context: Context) -> list[Action]:
    def select_all(document: Document) -> None:
        document.selection = document.engine.bounds

    def all_at_once() -> None:
        # The keys that follow must find a selection, however busy the document is.
        context.tab.selection.show(context.frame.bounds)
        context.tab.selection.submit(select_all)

    def none() -> None:
        context.tab.selection.set(None)

    row, selected = partial(Action, menu="Edit", group=14), partial(_selected, context)
    return [
        row("select-all", "Select All", all_at_once, keys=("Ctrl+A",)),
        row("select-none", "Select None", none, keys=("Ctrl+K",), enabled=selected),
    ]


def _filling(context: Context) -> list[Action]:
    def change(name: str, how: Callable[[Cells, Rect], Cells]) -> None:
        context.tab.selection.change(name, how)

    def fill(*, ask: bool = False) -> None:
        from lifeapp.ui.features.editing import random_fill  # The start need not wait for it.

        (random_fill.ask_and_fill if ask else random_fill.fill)(context)

    def invert() -> None:
        canvas = context.tab.canvas
        change("Invert", partial(edits.inverted, state=canvas.pen_state or 1, z=canvas.z))

    row = partial(Action, menu="Edit/Selection", group=15, enabled=partial(_selected, context))
    inside = partial(change, "Clear Inside", edits.cleared)
    outside = partial(change, "Clear Outside", within)
    return [
        row("clear-inside", "Clear Inside", inside, keys=("Del", "Backspace")),
        row("clear-outside", "Clear Outside", outside, keys=("Shift+Del",)),
        row("invert", "Invert", invert, keys=("Shift+I",)),
        row("fill", "Random Fill", fill, keys=("Ctrl+5",), enabled=lambda: True),
        row("fill-with", "Random Fill With…", partial(fill, ask=True)),
    ]


def _transforms(context: Context) -> list[Action]:
    """They work on the stamp while one floats, and else on the selection."""

    def apply(name: str, transform: Transform) -> None:
        if _floating(context):
            context.tab.tools.stamp.transform(transform)
        else:
            context.tab.tools.cancel_drag()
            context.tab.selection.transform(name, transform)

    def nudge(dx: int, dy: int) -> None:
        if _floating(context):
            context.tab.tools.stamp.nudge(dx, dy)
        else:
            context.tab.tools.cancel_drag()
            context.tab.selection.nudge(dx, dy)

    def advance() -> None:
        apply("Advance Alone", edits.advance(context.frame.memory_budget))

    def applies() -> bool:
        return _floating(context) or _selected(context) or bool(context.tab.selection.aim)

    row = partial(Action, menu="Edit/Transform", enabled=applies, repeats=True)
    return [
        *(
            row(key, name, partial(apply, name, transform), group=15, keys=keys)
            for key, name, transform, keys in _TRANSFORMS
        ),
        row("advance-alone", "Advance Alone", advance, group=15, keys=("Ctrl+Space", "J")),
        *(
            row(
                f"nudge-{way.lower()}",
                f"Nudge {way}",
                partial(nudge, *step),
                group=16,
                keys=(f"Alt+{way}",),
            )
            for way, step in DIRECTIONS.items()
        ),
    ]


def _stamping(context: Context) -> list[Action]:
    stamps, floating = context.tabs.each(lambda tab: tab.tools.stamp), partial(_floating, context)
    context.tabs.each(lambda tab: setattr(tab.tools.stamp, "hints", context.actions.hints))
    row = partial(Action, menu="Edit/Stamp", group=15, enabled=floating, overrides=True)

    def mode_row(id: str, name: str, mode: PasteMode, key: str) -> Action:
        return row(
            id,
            name,
            lambda: stamps.current.switch_mode(mode),
            keys=(key,),
            checked=lambda: stamps.current.mode is mode,
        )

    return [
        row("put-down", "Put Down", lambda: stamps.current.put_down(), keys=("Return", "Enter")),
        mode_row("stamp-replaces", "Replace What Is Beneath", PasteMode.REPLACE, "R"),
        mode_row("stamp-xor", "Invert What Is Beneath (XOR)", PasteMode.XOR, "Shift+X"),
        mode_row("stamp-and", "Keep Only the Overlap (AND)", PasteMode.AND, "Shift+A"),
    ]


def _escape(context: Context) -> list[Action]:
    """Esc ends one thing at a time: a stamp or a drag, then what is running, then the selection."""

    def applies() -> bool:
        is_held = context.tab.canvas.dragging or _floating(context)
        return is_held or (_selected(context) and not context.busy)

    def let_go() -> None:
        if _floating(context):
            context.tab.tools.stamp.dismiss()
            if context.tab.session.slow_work:
                context.tab.session.cancel()
        elif not context.tab.tools.cancel_drag():
            context.tab.session.cancel()
            context.tab.selection.set(None)

    return [Action("let-go", "Let Go", let_go, keys=("Esc",), enabled=applies, overrides=True)]


def _selected(context: Context) -> bool:
    return context.tab.selection.area is not None


def _floating(context: Context) -> bool:
    return context.tab.tools.stamp.floating
