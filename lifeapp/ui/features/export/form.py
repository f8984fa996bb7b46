"""The export form. Its defaults need no changing, and it shows what they will give."""

from dataclasses import replace
from functools import partial
from os.path import isdir, lexists
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from lifeapp import export
from lifeapp.core.errors import LifeError
from lifeapp.core.progress import Progress
from lifeapp.export.sizing import MAX_FRAMES
from lifeapp.ui.context import Context
from lifeapp.ui.features.export.destination import Destination
from lifeapp.ui.features.export.images import to_qt
from lifeapp.ui.features.export.subjects import Subjects
from lifeapp.ui.jobs import LatestJob
from lifeapp.ui.style.layouts import column, row
from lifeapp.ui.style.widgets import Form, ask, label, set_role

_FORMATS = {".gif": "Animated GIF", ".png": "PNG", ".svg": "SVG"}
_PREVIEW = QSize(420, 216)
_COLUMN = 132
_LARGEST_CELL, _TOP_SPEED = 200, 1_000_000
_SLIDE, _CROPPED = "Slide, 16:9", "Cropped"
_STILL_SLIDE, _ANIMATED_SLIDE = (1920, 1080), (1280, 720)


class ExportForm(Form):
    def __init__(self, context: Context, subjects: Subjects, ending: str) -> None:
        super().__init__(context.window, "Export a Picture", "Export")
        self._context, self._subjects = context, subjects
        self._planning = LatestJob(context.tasks)
        self._planned: export.Plan | None = None
        self._preview, self._summary = label(), label(role="muted", wrap=True)
        self._preview.setMinimumSize(_PREVIEW)
        self._summary.setAccessibleName("Summary")
        self._summary.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._area, self._format = QComboBox(), QComboBox()
        self._area.addItems(list(subjects))
        self._format.addItems(list(_FORMATS.values()))
        self._format.setCurrentText(_FORMATS[ending])
        self._cell_size, self._frames = _automatic(_LARGEST_CELL, " px"), _automatic(MAX_FRAMES)
        self._size, self._speed = QComboBox(), _automatic(_TOP_SPEED, " gen/s")
        self._size.addItems([_SLIDE, _CROPPED])
        self._marks = QCheckBox("Include the labels and marks on screen")
        self._marks.setChecked(True)
        self._destination = Destination(context, ending)
        #: For each field in a row, the widget that holds it and its caption.
        self._captioned: dict[QWidget, QWidget] = {}

        self.fields.addSpacing(8)
        for centred in self._preview, self._summary:
            centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self.fields.addWidget(centred)
        self._add_row({"Show": self._area, "Format": self._format, "Size": self._size})
        self._add_row(
            {"Cell size": self._cell_size, "Frames": self._frames, "Plays at": self._speed}
        )
        if any(request.marks for request in subjects.values()):
            self.fields.addSpacing(6)
            self.fields.addWidget(self._marks)
        self.add_field("Save as", self._destination)

        for choice in self._area, self._format, self._size:
            choice.currentIndexChanged.connect(self._plan)
        for number in self._cell_size, self._frames, self._speed:
            number.valueChanged.connect(self._plan)
        self._marks.toggled.connect(self._plan)
        self._destination.ending_typed.connect(
            lambda typed: self._format.setCurrentText(_FORMATS[typed])
        )
        self.finished.connect(lambda: self._planning.cancel())
        self._plan()

    def accept(self) -> None:
        path = self._destination.path
        try:
            export.is_animated(path)
            if not isdir(path.parent):
                raise LifeError(f"There is no folder “{path.parent}”.")
        except LifeError as refusal:
            self._say(str(refusal), "error")
            return
        if lexists(path):
            ask(
                self,
                f"“{path.name}” already exists.",
                risky=("Replace", partial(self._export, path)),
            )
        else:
            self._export(path)

    @property
    def _ending(self) -> str:
        return list(_FORMATS)[self._format.currentIndex()]

    @property
    def _request(self) -> export.Request:
        animated = self._ending == ".gif"
        subject = self._subjects[self._area.currentText()]
        slide = _ANIMATED_SLIDE if animated else _STILL_SLIDE
        return replace(
            subject,
            size=slide if self._size.currentText() == _SLIDE else None,
            speed=self._speed.value() or None,
            marks=subject.marks if self._marks.isChecked() else None,
            labelled=subject.labelled and self._marks.isChecked(),
            cell_size=self._cell_size.value() or None,
            animated=animated,
            frames=self._frames.value() if animated and self._frames.value() else None,
        )

    def _add_row(self, fields: dict[str, QWidget]) -> None:
        line = row(spacing=12)
        for name, field in fields.items():
            field.setAccessibleName(name)
            field.setMinimumWidth(_COLUMN)
            self._captioned[field] = captioned = QWidget()
            column(label(name), field, on=captioned, spacing=6)
            # Hiding a field must not move the others or resize the form.
            policy = captioned.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            captioned.setSizePolicy(policy)
            line.addWidget(captioned, 1)
        self.fields.addSpacing(6)
        self.fields.addLayout(line)

    def _plan(self) -> None:
        request, size = self._request, _PREVIEW * self.devicePixelRatioF()

        def work(progress: Progress) -> tuple[export.Plan, QImage]:
            planned = export.plan(request, progress)
            return planned, to_qt(export.preview(planned, size.width(), size.height(), progress))

        self._planned = None
        for field in self._frames, self._speed:
            self._captioned[field].setVisible(request.animated)
        self._size.setEnabled(not request.cell_size)
        self._destination.set_ending(self._ending)
        self.accept_button.setEnabled(True)
        self._say("Looking for a loop…" if request.animated and not request.frames else "")
        self._planning.start(None, work, self._show, self._refuse)

    def _show(self, planned: tuple[export.Plan, QImage]) -> None:
        self._planned, image = planned
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self._preview.setPixmap(QPixmap.fromImage(image))
        self._say(self._planned.summary)

    def _refuse(self, reason: str) -> None:
        self.accept_button.setEnabled(False)
        self._preview.clear()
        self._say(reason, "error")

    def _say(self, text: str, role: str = "muted") -> None:
        self._summary.setText(text)
        set_role(self._summary, role)

    def _export(self, path: Path) -> None:
        context, request, planned = self._context, self._request, self._planned
        context.tasks.start(
            f"Exporting {path.name}",
            lambda progress: export.save(planned or export.plan(request, progress), path, progress),
            lambda _: context.tab.notices.show(f"Exported {path}."),
            essential=not request.animated,
        )
        self._destination.remember()
        super().accept()


def _automatic(most: int, unit: str = "") -> QSpinBox:
    number = QSpinBox(maximum=most, suffix=unit)
    number.setSpecialValueText("Automatic")
    return number
