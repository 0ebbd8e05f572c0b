"""Carry a student's work over into a new edition of a lesson."""

import json
import re
from collections import defaultdict
from difflib import SequenceMatcher
from pathlib import Path
from uuid import uuid4

from .notebooks import Cell, Notebook, fingerprint

Edition = dict[str, str]  # each cell's id and fingerprint, in the lesson's order
DEFINITION = re.compile(r"^(?:def +|class +|(?=\w+ *=[^=]))(\w+)", re.MULTILINE)


def editions(mine: Notebook, lesson: Notebook, name: str, kit: Path) -> tuple[Edition, Edition]:
    """The edition that a copy was made from, and the lesson's."""
    new = {cell["id"]: fingerprint(cell) for cell in lesson["cells"]}
    if stamp := mine["metadata"].get("polykit"):
        return dict(map(str.split, stamp["cells"])), new
    # It is from release 0.1.0, or an editor dropped the stamp. Take the edition that it is nearer.
    released = json.loads((kit / "released-cells.json").read_bytes()).get(name, new)
    prints = set(map(fingerprint, mine["cells"]))
    return min(new, released, key=lambda edition: len(prints ^ set(edition.values()))), new


def updated(mine: Notebook, lesson: Notebook, old: Edition, new: Edition) -> Notebook:
    """The stamped lesson, with every cell that the student added or changed, or relies on."""
    blanks = [c for c in lesson["cells"] if c["id"] in old and "place of the dots" in c["source"]]
    used = _words([cell for cell in mine["cells"] if fingerprint(cell) not in old.values()])
    blocks = SequenceMatcher(None, [*old], [*new]).get_matching_blocks()
    unmoved = {id for start, _, size in blocks for id in [*old][start : start + size]}
    following: dict[str, list[Cell]] = defaultdict(list)  # the student's cells after each id
    outdated, replaced, anchor = set(), set(), ""
    for cell, place in zip(mine["cells"], _places(mine["cells"], old, blanks), strict=True):
        anchor = place if place in unmoved else anchor  # so that added cells keep their order
        lost = _names(cell) - _words([each for each in lesson["cells"] if each["id"] == place])
        if fingerprint(cell) == old.get(place) != new.get(place) and not lost & used:
            outdated.add(place)
            continue
        following[place if place in new else anchor].append(cell | {"id": uuid4().hex[:8]})
        replaced.update(_answered(cell, blanks))
        if old.get(place) == new.get(place):
            replaced.add(place)
    cells = following[""]
    for cell in lesson["cells"]:
        if cell["id"] not in replaced - outdated:
            cells.append(cell)
        cells += following[cell["id"]]
    metadata = lesson["metadata"] | mine["metadata"] | {"polykit": lesson["metadata"]["polykit"]}
    return lesson | {"cells": cells, "metadata": metadata}


def _places(cells: list[Cell], old: Edition, blanks: list[Cell]) -> list[str]:
    """For each cell, the id of the cell in whose place it stands, or "" for one that is added.

    This goes by text and order, as a diff does, because some editors drop or renew the ids.
    """
    prints = []
    for cell in cells:
        answered = [] if fingerprint(cell) in old.values() else _answered(cell, blanks)
        prints.append(old[answered[0]] if answered else fingerprint(cell))
    places: dict[int, str] = {}
    for _, a, b, c, d in SequenceMatcher(None, prints, [*old.values()], False).get_opcodes():
        places.update(zip(range(a, b), [*old][c:d], strict=False))
    return [places.get(number, "") for number in range(len(cells))]


def _answered(cell: Cell, blanks: list[Cell]) -> list[str]:
    """The ids of the blank answer cells whose names this cell defines."""
    return [blank["id"] for blank in blanks if set() < _names(blank) <= _names(cell)]


def _names(cell: Cell) -> set[str]:
    return set(DEFINITION.findall(cell["source"])) if cell["cell_type"] == "code" else set()


def _words(cells: list[Cell]) -> set[str]:
    code = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    return set(re.findall(r"\w+", " ".join(code)))
