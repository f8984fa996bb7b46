"""A pattern's labels and truth table in a scene, on the canvas or in an exported picture."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from PySide6.QtGui import QFont, QPainter

from lifeapp.core.labels import Label
from lifeapp.ui.canvas.scene import Scene
from lifeapp.ui.features.annotations import drawing, free_labels
from lifeapp.ui.features.annotations.layout import Placed, arrange
from lifeapp.ui.features.annotations.truth_table import paint_table, table_box


class LabelSheet(NamedTuple):
    labels: tuple[Label, ...]
    #: The truth table: the outputs' bits for each setting of the inputs' bits.
    rows: Mapping[str, str]
    #: Until this generation, gliders from before the last edit may still reach the outputs.
    settled_at: int

    def is_pending(self, generation: int, values: Mapping[str, bool]) -> bool:
        """Whether the outputs have yet to answer the present inputs."""
        answer = self.rows.get(self._bits(values, "switch")) if values else None
        return generation < self.settled_at and answer not in (None, self._bits(values, "probe"))

    def placed(self, scene: Scene, font: QFont, generation: int) -> list[Placed]:
        """Those in view for which there is room."""
        wanted = []
        for label in self.labels:
            area = label.area_at(generation) if label.side else None
            if area and (target := scene.polygon(area).boundingRect()).intersects(scene.view):
                wanted.append((label, target, drawing.plate_size(label, font)))
        table = table_box(scene, font, self.labels, self.rows)
        texts = free_labels.placed_texts(self.labels, scene, font, generation)
        return arrange(wanted, scene.view, scene.camera.zoom, table) + texts

    def paint(
        self,
        painter: QPainter,
        scene: Scene,
        generation: int,
        values: Mapping[str, bool],
        hovered: Label | None = None,
    ) -> None:
        """`values` are what each input and output reads, by its text."""
        font, is_pending = painter.font(), self.is_pending(generation, values)
        placed = self.placed(scene, font, generation)
        shown = [(each, values.get(each.label.text, False)) for each in placed]
        for label, line in free_labels.placed_arrows(self.labels, scene, generation):
            free_labels.paint_arrow(painter, scene, line, label is hovered)
        for each, value in shown:
            if each.label.side:
                drawing.paint_pointer(painter, scene.palette, each, value)
        for each, value in shown:
            known = None if each.label.probe and is_pending else value
            drawing.paint_plate(painter, scene.palette, font, each, known, each.label is hovered)
        if values:
            painter.setFont(font)
            paint_table(painter, scene, self.labels, self.rows, self._bits(values, "switch"))

    def _bits(self, values: Mapping[str, bool], part: Literal["switch", "probe"]) -> str:
        labels = (each for each in self.labels if getattr(each, part))
        return "".join(str(int(values.get(each.text, False))) for each in labels)
