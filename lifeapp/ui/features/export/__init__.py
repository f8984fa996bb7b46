"""Exporting a picture, and copying one. What does the work is imported when first asked for."""

from functools import partial

from PySide6.QtGui import QGuiApplication, QImage

from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action


def install(context: Context) -> list[Action]:
    row = partial(Action, menu="File/Export", group=3)
    return [
        row(
            "export-gif",
            "Animated GIF…",
            partial(_ask, context, ".gif"),
            keys=("Ctrl+E",),
            summary="Export a Picture",
        ),
        row("export-png", "PNG Image…", partial(_ask, context, ".png")),
        row("export-svg", "SVG Drawing…", partial(_ask, context, ".svg")),
        Action(
            "copy-image", "Copy as Image", partial(_copy, context), "Edit", 12, ("Ctrl+Shift+C",)
        ),
    ]


def _ask(context: Context, ending: str) -> None:
    from lifeapp.ui.features.export.form import ExportForm
    from lifeapp.ui.features.export.subjects import capture

    capture(
        context,
        lambda subjects: ExportForm(context, subjects, ending).open(),
        animated=ending == ".gif",
    )


def _copy(context: Context) -> None:
    from lifeapp.export import plan, still
    from lifeapp.ui.features.export.images import to_qt
    from lifeapp.ui.features.export.subjects import Subjects, capture

    def draw(subjects: Subjects) -> None:
        # As with Ctrl+C, a spaceship in hand is what is copied.
        area = "Selection" if "Selection" in subjects else next(iter(subjects))
        context.tasks.start(
            "Copying as an image",
            lambda progress: to_qt(still(plan(subjects[area], progress), progress)),
            partial(copy, area),
        )

    def copy(area: str, image: QImage) -> None:
        QGuiApplication.clipboard().setImage(image)
        context.tab.canvas.flash(f"Copied the {area.lower()} as an image")

    capture(context, draw)
