"""A stored on/off setting that holds for every tab."""

from collections.abc import Callable

from lifeapp.ui.context import Context
from lifeapp.ui.tab import Tab


class TabSetting:
    """`apply` is called for each tab as it opens, and for all of them at each toggle."""

    def __init__(
        self, context: Context, key: str, default: bool, apply: Callable[[Tab, bool], object]
    ) -> None:
        self._context, self._key, self._default, self._apply = context, key, default, apply
        context.tabs.each(lambda tab: apply(tab, self.is_on()))

    def is_on(self) -> bool:
        return self._context.settings.get(self._key, self._default)

    def toggle(self) -> None:
        self._context.settings.set(self._key, not self.is_on())
        for tab in self._context.tabs.all:
            self._apply(tab, self.is_on())
