"""A document's state as JSON, with each bitmap's root and each rule table's text as a number.

Generations and coordinates are hexadecimal, as JSON's numbers stop at 4,300 digits. Eras, texts and
sets of labels are listed once. A moment's eras are the first `shared` of the present's, and then
its own.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from lifeapp.core.bitmap import Bitmap
from lifeapp.core.cells import Cells, Layer
from lifeapp.core.folders import stored_path
from lifeapp.core.labels import Labels
from lifeapp.core.limits import MEGABYTE
from lifeapp.core.quadtree import Node
from lifeapp.core.rect import Rect
from lifeapp.document.checkpoints import Checkpoint
from lifeapp.document.details import Details
from lifeapp.document.document import DocumentState
from lifeapp.document.history import Moment, UndoStep
from lifeapp.document.stored_rules import restored_rule, stored_rule
from lifeapp.document.timeline import Era, Timeline
from lifeapp.formats.label_reader import split_labels
from lifeapp.formats.label_writer import label_lines

Json = dict[str, Any]

#: The nearest steps of undo are stored, and of redo, within both of these limits.
_MOST_STEPS, _MOST_STEP_BYTES = 100, 16 * MEGABYTE


def to_json(
    state: DocumentState, number_of: Callable[[Node], int], table_number: Callable[[str], int]
) -> Json:
    present_eras, about = state.moment.timeline.eras, state.details
    eras = {era: index for index, era in enumerate(present_eras)}
    texts: dict[tuple[str, ...], int] = {}
    labels: dict[Labels, int] = {}

    def layers(cells: Cells) -> list[list[int]]:
        return [[*layer, bits.level, number_of(bits.root)] for layer, bits in cells.planes.items()]

    def moment(moment: Moment) -> Json:
        own = moment.timeline.eras
        shared = sum(a is b for a, b in zip(own, present_eras, strict=False))
        shared *= own[:shared] == present_eras[:shared]
        return {
            "shared": shared,
            "eras": [eras.setdefault(era, len(eras)) for era in own[shared:]],
            "bookmarks": [[hex(at), label] for at, label in moment.timeline.bookmarks],
            "generation": hex(moment.present.generation),
            "cells": layers(moment.present.cells),
            "texts": texts.setdefault(moment.texts, len(texts)),
            "labels": labels.setdefault(moment.labels, len(labels)),
            "selection": moment.selection and list(map(hex, moment.selection)),
        }

    return {
        "title": about.title,
        "path": about.path and str(about.path),
        "rewritable": about.rewritable,
        "library_id": about.library_id,
        "digest": about.digest,
        "copy_of": about.copy_of,
        "number": about.number,
        "member": about.member,
        "edited": state.edited,
        "is_saved": state.is_saved,
        "moment": moment(state.moment),
        "undo": [[step.change, moment(step.moment), step.size] for step in _nearest(state.undo)],
        "redo": [[step.change, moment(step.moment), step.size] for step in _nearest(state.redo)],
        "eras": [
            [hex(era.start), layers(era.cells), stored_rule(era.rule, table_number), era.cause]
            for era in eras
        ],
        "texts": list(texts),
        "labels": [label_lines(each) for each in labels],
    }


def from_json(stored: Json, node: Callable[[int], Node], tables: Sequence[str]) -> DocumentState:
    def cells(layers: list[list[int]]) -> Cells:
        return Cells({Layer(z, state): Bitmap(node(n), level) for z, state, level, n in layers})

    distinct = {str(era[2]): era[2] for era in stored["eras"]}
    rules = {key: restored_rule(rule, tables) for key, rule in distinct.items()}
    eras = [Era(int(at, 16), cells(c), rules[str(r)], cause) for at, c, r, cause in stored["eras"]]
    labels = [split_labels(lines)[1] for lines in stored.get("labels", [""])]

    def moment(kept: Json) -> Moment:
        bookmarks = tuple((int(at, 16), label) for at, label in kept["bookmarks"])
        return Moment(
            Timeline(
                (*eras[: kept["shared"]], *(eras[index] for index in kept["eras"])), bookmarks
            ),
            Checkpoint(int(kept["generation"], 16), cells(kept["cells"])),
            tuple(stored["texts"][kept["texts"]]),
            Rect(*(int(side, 16) for side in kept["selection"])) if kept["selection"] else None,
            labels[kept.get("labels", 0)],
        )

    def steps(key: str) -> tuple[UndoStep, ...]:
        return tuple(UndoStep(change, moment(kept), size) for change, kept, size in stored[key])

    present = moment(stored["moment"])
    path = stored_path(stored["path"]) if stored["path"] else None
    source = (stored[key] for key in ("rewritable", "library_id", "digest", "copy_of", "number"))
    flags = stored["edited"], stored["is_saved"]
    details = Details(*present.texts, path, *source)
    details = replace(details, member=stored.get("member"), labels=present.labels)
    return DocumentState(present, details, *flags, steps("undo"), steps("redo"))


def _nearest(steps: Sequence[UndoStep]) -> Sequence[UndoStep]:
    totals = accumulate(step.size for step in reversed(steps[-_MOST_STEPS:]))
    count = sum(total <= _MOST_STEP_BYTES for total in totals)
    return steps[len(steps) - count :]
