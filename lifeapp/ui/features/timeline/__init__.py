"""The timeline panel, bookmarks, and the population as CSV."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from lifeapp.document.population_table import write_csv
from lifeapp.document.timeline import Timeline
from lifeapp.ui.common.file_dialogs import ask_to_write
from lifeapp.ui.context import Context
from lifeapp.ui.features.timeline.panel import TimelinePanel
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.widgets import Form


def install(context: Context) -> list[Action]:
    bookmark, export = partial(_edit_bookmark, context), partial(_export, context)
    content = TimelinePanel(context, {"Bookmark…": bookmark, "Export CSV…": export})
    panel = context.window.add_panel("Timeline", content, "bottom")

    def mark_row(name: str, direction: int, key: str) -> Action:
        def goal() -> int | None:
            frame = context.frame
            places = [mark.generation for mark in frame.timeline.marks()][::direction]
            return next((at for at in places if (at - frame.generation) * direction > 0), None)

        def go() -> None:
            if (generation := goal()) is not None:
                context.tab.session.go_to(generation)

        return Action(f"{name.lower()}-mark", f"{name} Mark", go, "Run/Bookmarks", 70, (key,))

    return [
        panel.action("ph.chart-line", "P"),
        Action(
            "bookmark",
            "Bookmark…",
            bookmark,
            "Run/Bookmarks",
            70,
            ("Ctrl+B",),
            "ph.bookmark-simple",
        ),
        mark_row("Previous", -1, "PgUp"),
        mark_row("Next", 1, "PgDown"),
        Action("export-population", "Population as CSV…", export, "File/Export", 40),
    ]


def _edit_bookmark(context: Context) -> None:
    session, frame = context.tab.session, context.frame
    existing = dict(frame.timeline.bookmarks).get(frame.generation)
    form = Form(context.window, "Bookmark", "Save")
    name = QLineEdit(existing or "Look here")
    name.setPlaceholderText("Leave it empty to remove the bookmark")
    name.selectAll()
    form.add_field("Name", name)

    def save() -> None:
        text = name.text().strip() or None
        session.submit(lambda document: document.bookmark(frame.generation, text))

    form.accepted.connect(save)
    form.open()


def _export(context: Context) -> None:
    session = context.tab.session

    def write(path: Path, answer: tuple[Timeline, list[tuple[int, int]]]) -> None:
        context.tasks.start(
            None,
            lambda _: write_csv(*answer, path),
            lambda _: context.tab.notices.show(f"Saved {path.name}."),
            essential=True,
        )

    def chosen(path: Path) -> None:
        session.read(
            lambda document: (document.timeline, document.timeline.populations()),
            partial(write, path),
        )

    ask_to_write(context, "Export Population", {"CSV": [".csv"]}, Path("population.csv"), chosen)
