"""Read and write notebooks, and derive the students' copies from the masters."""

import ast
import json
import re
import textwrap
from copy import deepcopy
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..errors import Refusal

Notebook = dict[str, Any]
Cell = dict[str, Any]

SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION *\n(.*?)^ *### END SOLUTION *$", re.M | re.S)


def read(path: Path) -> Notebook:
    """A notebook, with an id for each cell, and its source as one string."""
    try:
        notebook: Notebook = json.loads(path.read_bytes())
        for number, cell in enumerate(notebook["cells"], 1):
            cell["source"] = "".join(cell["source"]).replace("\r\n", "\n")
            cell.setdefault("id", f"cell-{number:02}")
    except (ValueError, LookupError, TypeError):
        raise Refusal(f"{path} is damaged, or is not a notebook.") from None
    return {"metadata": {}} | notebook | {"nbformat_minor": 5}  # the first version with ids


def dumps(notebook: Notebook) -> str:
    """The text of a notebook's file, in Jupyter's own layout."""
    import nbformat

    return f"{nbformat.writes(nbformat.from_dict(notebook))}\n"


def students_copy(master: Notebook, **notes: bool) -> Notebook:
    """The lesson with no outputs, and with dots in place of each solution."""
    notebook = deepcopy(master)
    for number, cell in enumerate(notebook["cells"], 1):
        if cell["cell_type"] == "code":
            source = SOLUTION.sub(_dots, cell["source"])
            cell.update(source=source, outputs=[], execution_count=None)
        if re.search(r"#\s*(BEGIN|END)\s+SOLUTION", cell["source"], re.IGNORECASE):
            raise Refusal(f"A solution marker in cell {number} is misspelled or has no partner.")
    notebook["metadata"].pop("widgets", None)
    return stamped(notebook, **notes)


def fingerprint(cell: Cell) -> str:
    """A short code for a cell's kind and text. Spaces at the ends of lines do not count."""
    lines = [line.rstrip() for line in cell["source"].strip().splitlines()]
    return sha256(ascii([cell["cell_type"], *lines]).encode()).hexdigest()[:10]


def stamped(notebook: Notebook, **notes: bool) -> Notebook:
    """The notebook with a list of its cells, by which an update tells what was changed since."""
    cells = [f"{cell['id']} {fingerprint(cell)}" for cell in notebook["cells"]]
    return notebook | {"metadata": notebook["metadata"] | {"polykit": {"cells": cells, **notes}}}


def stamp_of(notebook: Notebook) -> dict[str, Any]:
    """What `stamped` noted in a notebook, or nothing if an editor has dropped it."""
    metadata = notebook.get("metadata")
    stamp = metadata.get("polykit") if isinstance(metadata, dict) else None
    return stamp if isinstance(stamp, dict) else {}


def is_handout(notebook: Notebook) -> bool:
    """Is this a student's copy of a teacher's own master?"""
    return bool(stamp_of(notebook).get("adapted"))


def has_solutions(notebook: Notebook) -> bool:
    """Is this a master?"""
    return any(SOLUTION.search(source) for source in code_of(notebook))


def code_of(notebook: Notebook) -> list[str]:
    """The text of each code cell."""
    return [cell["source"] for cell in notebook["cells"] if cell.get("cell_type") == "code"]


def solution_named(name: str, master: Notebook) -> str | None:
    """A master's definition of a function, class, method or value."""
    for cell in code_of(master):
        if SOLUTION.search(cell):
            source = SOLUTION.sub(lambda match: match[2].rstrip("\n"), cell)
            for node in ast.walk(ast.parse(source)):
                if _defines(node) == name:
                    return textwrap.dedent(ast.get_source_segment(source, node, padded=True) or "")
    return None


def _defines(node: ast.AST) -> str | None:
    if isinstance(node, ast.Assign) and node.col_offset == 0:
        return ast.unparse(node.targets[0])
    return node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else None


def _dots(match: re.Match[str]) -> str:
    indent, solution = match.groups()
    if not indent and (assignment := re.match(r"\w+ = ", solution)):
        return f"{assignment[0]}...  # Put your answer in place of the dots."
    return f"{indent}...  # Put your code in place of the dots."
