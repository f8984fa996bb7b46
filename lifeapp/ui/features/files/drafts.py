"""Removes the temporary files of saves that were killed, from the folders last written to."""

from pathlib import Path

from lifeapp.core.folders import storage_path
from lifeapp.document.recovery import usual_folder
from lifeapp.formats.drafts import remove_abandoned_drafts
from lifeapp.ui.common.file_dialogs import SAVED_IN
from lifeapp.ui.common.recent_files import recent_files
from lifeapp.ui.context import Context

#: The setting that names the folder of the latest save.
WRITTEN_IN = "files/written-in"


def remove_drafts(context: Context) -> None:
    named = (context.settings.get(key, "") for key in (WRITTEN_IN, SAVED_IN, "export/folder"))
    folders = {*map(Path, filter(None, named))}
    folders |= {path.parent for path in recent_files(context.settings)}
    folders |= {usual_folder(), storage_path("data", "My patterns")}

    def remove(_: object) -> None:
        for folder in folders:
            remove_abandoned_drafts(folder)

    context.tasks.start(None, remove, lambda _: None)
