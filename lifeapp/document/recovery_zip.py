"""Reads recovery files of version 1.

Each is a zip of two members. `tiles` is every distinct tile, 512 bytes each. `document.json` has
the details, the eras and `branches`: four node numbers each, where 0 is empty, the tiles count
from 1, and the branches follow them. Generations are hexadecimal.
"""

import io
import json
import zipfile
from pathlib import Path

from lifeapp import library
from lifeapp.core import quadtree, tile
from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer
from lifeapp.core.folders import stored_path
from lifeapp.document.checkpoints import Checkpoint
from lifeapp.document.details import Details
from lifeapp.document.document import DocumentState
from lifeapp.document.history import Moment
from lifeapp.document.timeline import Era, Timeline
from lifeapp.rules import parse_rule


def read(path: Path) -> DocumentState:
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
        document, packed = json.loads(archive.read("document.json")), archive.read("tiles")
    starts = range(0, len(packed), tile.BYTES)
    tiles = (int.from_bytes(packed[start : start + tile.BYTES], "little") for start in starts)
    nodes = quadtree.unflattened(tiles, document["branches"])

    def cells(layers: list[list[int]]) -> Cells:
        return Cells({Layer(z, state): Bitmap(nodes[n], level) for z, state, level, n in layers})

    eras = tuple(
        Era(int(start, 16), cells(layers), parse_rule(rule), cause)
        for start, layers, rule, cause in document["eras"]
    )
    bookmarks = tuple((int(generation, 16), label) for generation, label in document["bookmarks"])
    # That version showed the labels of the library entry, and did not store them.
    entry = library.find(document["library_id"]) if document["library_id"] else None
    details = Details(
        document["name"],
        document["author"],
        document["description"],
        stored_path(document["path"]) if document["path"] else None,
        document["rewritable"],
        document["library_id"],
        labels=entry.labels if entry else (),
    )
    present = Checkpoint(int(document["generation"], 16), cells(document["cells"]))
    moment = Moment(Timeline(eras, bookmarks), present, details.texts, labels=details.labels)
    # That version neither saved bookmarks nor counted them as a change.
    modified = bool(document["modified"] or bookmarks)
    return DocumentState(moment, details, modified or len(eras) > 1, not modified)
