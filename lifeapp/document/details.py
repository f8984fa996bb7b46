"""What is known of a document besides its cells."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from lifeapp.core.labels import Labels
from lifeapp.core.progress import check_cancelled

_CHUNK = 2**20
_LONGEST_TITLE = 100


@dataclass(frozen=True)
class Details:
    name: str = ""
    author: str = ""
    description: str = ""
    #: The file that it came from or was saved to.
    path: Path | None = None
    #: Whether saving over that file keeps its format and drops nothing that it holds.
    rewritable: bool = False
    #: The library entry that it came from.
    library_id: str | None = None
    #: The file's digest when it was read or written, if that is known.
    digest: str | None = None
    #: The title of the tab that it is a duplicate of.
    copy_of: str = ""
    #: Tells it from other tabs without a name, if it is more than 1.
    number: int = 1
    #: Its name within the file, if that is an archive.
    member: str | None = None
    labels: Labels = ()
    #: Another for each pattern that is opened, and the same through every edit.
    identity: object = field(default_factory=object, compare=False)

    @property
    def texts(self) -> tuple[str, str, str]:
        """The part that the user edits."""
        return self.name, self.author, self.description

    @property
    def file_name(self) -> str:
        """That of the pattern's own file, within any archive. It is "" if there is none."""
        if self.member:
            return self.member.rpartition("/")[2]
        return self.path.name if self.path else ""

    @property
    def title(self) -> str:
        """One short line."""
        own = f"{self.copy_of} (copy)" if self.copy_of else self.name
        title = self.file_name or own
        return " ".join(title[:_LONGEST_TITLE].split()) or untitled(self.number)


def untitled(number: int) -> str:
    return "Untitled" if number == 1 else f"Untitled {number}"


def file_digest(path: Path) -> str | None:
    """None if it is not an ordinary file that can be read."""
    digest = hashlib.sha256()
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK):
                check_cancelled()
                digest.update(chunk)
    except OSError:
        return None
    return digest.hexdigest()
