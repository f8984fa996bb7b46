"""Editing a pattern's name, author and comments."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from lifeapp.formats.scripts import only_scripts, without_scripts
from lifeapp.ui.context import Context
from lifeapp.ui.shell.actions import Action
from lifeapp.ui.style.widgets import Form


def install(context: Context) -> list[Action]:
    edit = partial(_edit, context)
    return [Action("details", "Name and Comments…", edit, "Edit", 90, ("Ctrl+I",), "ph.note")]


def _edit(context: Context) -> None:
    session, details = context.tab.session, context.frame.details
    name, author, comments = QLineEdit(details.name), QLineEdit(details.author), QPlainTextEdit()
    comments.setPlainText(without_scripts(details.description))
    script = QPlainTextEdit()
    script.setPlainText(only_scripts(details.description))
    script.setTabChangesFocus(True)
    script.setMaximumHeight(6 * script.fontMetrics().lineSpacing())
    shown = comments.toPlainText(), script.toPlainText()
    comments.setTabChangesFocus(True)
    form = Form(context.window, "Name and Comments", "Apply")
    form.add_field("Name", name)
    form.add_field("Author", author)
    form.add_field("Comments", comments)
    if script.toPlainText():
        form.add_field("LifeViewer script", script)
    form.resize(560, 440)

    def apply() -> None:
        typed = comments.toPlainText(), script.toPlainText()
        joined = "\n".join(filter(None, map(str.rstrip, typed)))
        description = details.description if typed == shown else joined
        texts = name.text().strip(), author.text().strip(), description
        session.submit(lambda document: document.describe(*texts))

    form.accepted.connect(apply)
    form.open()
