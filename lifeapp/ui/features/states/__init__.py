"""Rules of many states: the palette, the keys that choose a state, icons and the envelope."""

from functools import partial
from typing import TYPE_CHECKING

from lifeapp.rules.state_kinds import state_title
from lifeapp.ui.common.tab_setting import TabSetting
from lifeapp.ui.context import Context
from lifeapp.ui.features.states import envelope
from lifeapp.ui.shell.actions import Action

if TYPE_CHECKING:
    from lifeapp.ui.features.states.palette import StatePalette

_ICONS = "view/icons"


def install(context: Context) -> list[Action]:
    palettes: list[StatePalette] = []

    def show_palette() -> None:
        if not palettes and context.frame.rule.states > 2:  # Life need not wait for it.
            from lifeapp.ui.features.states.palette import StatePalette

            palettes.append(StatePalette(context))
            context.window.add_footer(palettes[0])
        for palette in palettes:
            palette.follow()

    context.tabs.follow(lambda tab: tab.session.frame_changed, show_palette)
    context.tabs.follow(lambda tab: tab.canvas.pen_changed, show_palette)
    return [*_choosing(context), _icons(context), *envelope.install(context)]


def _choosing(context: Context) -> list[Action]:
    def has(state: int) -> bool:
        return context.frame.rule.states > max(state, 2)

    def choose(state: int) -> None:
        context.tab.canvas.set_pen_state(state)

    def choose_next() -> None:
        choose((context.tab.canvas.pen_state + 1) % context.frame.rule.states)

    def title(state: int) -> str:
        return state_title(context.frame.rule, state) if has(state) else f"State {state}"

    def state_row(state: int) -> Action:
        return row(
            f"state-{state}",
            partial(title, state),
            partial(choose, state),
            keys=(str(state),),
            enabled=partial(has, state),
            checked=lambda: has(state) and context.tab.canvas.pen_state == state,
            overrides=True,
            summary=f"Draw State {state}",
        )

    row = partial(Action, menu="Edit/State to Draw", group=20)
    return [
        row("next-state", "Next State", choose_next, keys=("Shift+S",), enabled=partial(has, 2)),
        *map(state_row, range(10)),
    ]


def _icons(context: Context) -> Action:
    icons = TabSetting(context, _ICONS, True, lambda tab, on: tab.canvas.set_icons_visible(on))
    return Action(
        "icons",
        "Icons of States",
        icons.toggle,
        menu="View",
        group=20,
        enabled=lambda: any(context.frame.rule.appearance.icons),
        checked=icons.is_on,
    )
