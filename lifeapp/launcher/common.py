"""What the launchers of all systems share."""

from pathlib import Path

from lifeapp.core.folders import shipped

#: Not .txt or .gz, which are mostly other things.
EXTENSIONS = (".rle", ".rle3", ".cells", ".mc", ".mcl", ".lif", ".life")
#: For Python, which a desktop can find even if PATH cannot. -P keeps it from importing whatever
#: lies beside the opened file.
ARGUMENTS = ("-P", "-m", "lifeapp.cli.gui")


def write_icon(path: Path) -> None:
    """In the format that the extension names."""
    from PIL import Image

    path.parent.mkdir(parents=True, exist_ok=True)
    with Image.open(shipped("resources") / "lifeapp.png") as icon:
        icon.save(path)
