"""The kind and size of a bounded grid."""

from lifeapp.core.edges import Edges, Surface
from lifeapp.core.rule import Rule
from lifeapp.rules.bounded import MAX_SIDE, bounded, surfaces_for
from lifeapp.rules.larger_than_life import as_written
from lifeapp.rules.worlds import world_of
from lifeapp.ui.features.rules.editor import Choice, Number, Options, RuleEditor

_KINDS = {
    None: "Unbounded",
    Surface.PLANE: "Dead border",
    Surface.TORUS: "Torus",
    Surface.KLEIN_BOTTLE: "Klein bottle",
    Surface.CROSS_SURFACE: "Cross-surface",
    Surface.SPHERE: "Sphere",
}
_PAIRS = ["Top and bottom", "Left and right"]
_ENDLESS_KINDS = (Surface.PLANE, Surface.TORUS)


class EdgesEditor(RuleEditor):
    def __init__(self) -> None:
        super().__init__()
        self._kind = Options("Grid", list(_KINDS.values()), self.announce)
        self._width = Number("Width", range(MAX_SIDE + 1), self.announce)
        self._height = Number("Height", range(MAX_SIDE + 1), self.announce)
        for size in self._width, self._height:
            size.box.setSpecialValueText("Endless")
            size.box.setSingleStep(2)  # Triangles meet only round a torus of even sides.
            size.setToolTip("0 makes an endless strip or tube")
        self._pair = Choice("Shifted edges", self.announce)
        self._shift = Number("Shift", range(-MAX_SIDE, MAX_SIDE + 1), self.announce)
        self.column.addWidget(self._kind)
        self.add_row(self._width, self._height)
        self.add_row(self._pair, self._shift)

    def show_rule(self, rule: Rule) -> None:
        self._rule, edges = rule, rule.edges
        surface = edges.surface if edges else None
        shown = edges or Edges(Surface.TORUS, *world_of(rule).first_size)
        possible = [None, *surfaces_for(rule)]
        self._kind.offer([kind in possible for kind in _KINDS], list(_KINDS).index(surface))
        one_side = self._has_one_side(surface)
        self._width.rename("Side" if one_side else "Width")
        self._width.show_value(shown.width)
        self._height.show_value(shown.height)
        self._width.setVisible(edges is not None)
        self._height.setVisible(edges is not None and not one_side)
        klein = surface is Surface.KLEIN_BOTTLE
        sideways = not shown.twisted_top if klein else bool(shown.shift_y)
        if klein or shown.shift_x or shown.shift_y or not self._pair.box.count():
            self._pair.offer(_PAIRS, sideways)
        self._pair.rename("Twisted edges" if klein else "Shifted edges")
        self._shift.show_value(shown.shift_x or shown.shift_y)
        for field in self._pair, self._shift:
            field.setVisible(self._may_shift(surface, shown.width, shown.height))

    def rule(self) -> Rule:
        surface = list(_KINDS)[self._kind.group.checkedId()]
        if surface is None:
            return self._rule.unbounded
        width, height = self._width.box.value(), self._height.box.value()
        if surface not in _ENDLESS_KINDS:
            width, height = width or height, height or width
        height = width if self._has_one_side(surface) else height
        shift = self._shift.box.value() if self._may_shift(surface, width, height) else 0
        at_top = self._pair.box.currentIndex() == 0
        shifts = (shift, 0) if at_top else (0, shift)
        twisted_top = at_top and surface is Surface.KLEIN_BOTTLE
        return bounded(self._rule, Edges(surface, width, height, *shifts, twisted_top))

    def _has_one_side(self, surface: Surface | None) -> bool:
        return surface is Surface.SPHERE or self._rule.grid.has_depth

    def _may_shift(self, surface: Surface | None, width: int, height: int) -> bool:
        joins = surface in (Surface.TORUS, Surface.KLEIN_BOTTLE)
        is_plain = self._has_one_side(surface) or as_written(self._rule)
        return joins and bool(width and height) and not is_plain
