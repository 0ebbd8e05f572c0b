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
Edition = dict[str, str]  # each cell's id and fingerprint, in the lesson's order

SOLUTION = re.compile(
    r"^([ \t]*)### BEGIN SOLUTION[ \t]*\n(.*?)^[ \t]*### END SOLUTION[ \t]*$", re.M | re.S
)
# Patterns and not a parser, since an answer counts even if it has a syntax error.
DEFINITION = re.compile(r"^(?:def +|class +|(?=\w+ *=[^=]))(\w+)", re.MULTILINE)
ASSIGNMENT = re.compile(r"^(\w+) *=[^=]", re.MULTILINE)
CHECKED_VARIABLE = re.compile(r"\bcheck\(\s*(\w+)")
STRAY_MARKER = re.compile(r"#\s*(BEGIN|END)\s+SOLUTION", re.IGNORECASE)
DOTS = "in place of the dots"  # every stub says this
STAMP = "polykit"  # the key in a notebook's metadata, under which released copies have theirs
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
NEVER_RUN = 0  # as an execution count, since nbval fails a cell that has outputs and no count
# Jupyter writes these keys of the metadata when a notebook is only opened, run or saved.
AUTOMATIC = {"language_info", "widgets", "trusted", "execution", "collapsed", "scrolled"}


def read(path: Path) -> Notebook:
    """The tidied notebook in a file."""
    try:
        return tidied(json.loads(path.read_bytes()))
    except (ValueError, LookupError, TypeError):
        raise Refusal(f"{path} is damaged, or is not a notebook.") from None


def tidied(notebook: Notebook) -> Notebook:
    """The notebook with an id for each cell, and its source as one string."""
    cells = []
    for number, cell in enumerate(notebook["cells"], 1):
        source = "".join(cell["source"]).replace("\r\n", "\n")
        tidy = {"id": f"cell-{number:02}"} | cell
        cells.append(tidy | {"cell_type": cell["cell_type"], "source": source})
    return {"metadata": {}} | notebook | {"cells": cells, "nbformat_minor": 5}  # 4.5 brought ids


def dumps(notebook: Notebook) -> str:
    """The text of a notebook's file, in Jupyter's own layout."""
    import nbformat

    return f"{nbformat.writes(nbformat.from_dict(notebook))}\n"


def students_copy(master: Notebook) -> Notebook:
    """The lesson with dots in place of each solution, and no output but its opening picture."""
    copy = deepcopy(master)
    checked = set(CHECKED_VARIABLE.findall("\n".join(code_of(master))))
    for number, cell in enumerate(copy["cells"], 1):
        if cell["cell_type"] == "code":
            source = SOLUTION.sub(lambda match: _dots(match[1], match[2], checked), cell["source"])
            cell.update(source=source, outputs=[], execution_count=None)
        if STRAY_MARKER.search(cell["source"]):
            raise Refusal(f"A solution marker in cell {number} is misspelled or has no partner.")
    copy["metadata"].pop("widgets", None)
    copy["metadata"].setdefault("kernelspec", dict(KERNEL))  # or Jupyter asks the student for one
    add_opening_picture(copy, master)
    return stamped(copy, stubs=stubs_in(copy))


def add_opening_picture(copy: Notebook, master: Notebook) -> None:
    """Give the first code cell of a copy what the master's shows, unless that is a solution's."""
    pairs = zip(copy["cells"], master["cells"], strict=True)
    code_pairs = [(cell, solved) for cell, solved in pairs if cell["cell_type"] == "code"]
    if not code_pairs:
        return
    cell, solved = code_pairs[0]
    if cell["outputs"] or SOLUTION.search(solved["source"]):
        return
    for output in deepcopy(solved.get("outputs", [])):
        is_spare = output.get("metadata", {}).get(STAMP) == "spare"  # a widget's second still
        if "data" in output and not is_spare:
            output["data"].pop(WIDGET_VIEW, None)
            if "execution_count" in output:
                output["execution_count"] = None
            cell["outputs"].append(output)
    if cell["outputs"] and cell.get("execution_count") is None:
        cell["execution_count"] = NEVER_RUN


def stubs_in(copy: Notebook) -> dict[str, str]:
    """The text of each cell that is there to be answered, by its id."""
    code_cells = [cell for cell in copy["cells"] if cell["cell_type"] == "code"]
    return {cell["id"]: cell["source"] for cell in code_cells if DOTS in cell["source"]}


def fingerprint(cell: Cell) -> str:
    """A short code for a cell's kind and text. Spaces at the ends of lines do not count."""
    lines = [line.rstrip() for line in cell["source"].strip().splitlines()]
    return sha256(ascii([cell["cell_type"], *lines]).encode()).hexdigest()[:10]


def metadata_fingerprint(notebook: Notebook) -> str:
    """A short code for what a person may edit besides the text: metadata and attachments."""

    def chosen(metadata: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in metadata.items() if key not in {STAMP, *AUTOMATIC}}

    whole = chosen(notebook["metadata"])
    kernel = whole.pop("kernelspec", {}).get("name", "python3")  # Jupyter rewrites the rest of it
    cells = {}
    for cell in notebook["cells"]:
        parts = [chosen(cell.get("metadata", {})), cell.get("attachments", {})]
        if any(parts):
            cells[cell["id"]] = parts
    return sha256(json.dumps([whole, kernel, cells], sort_keys=True).encode()).hexdigest()[:10]


def edition_of(notebook: Notebook) -> Edition:
    """The cells that a notebook has now."""
    return {cell["id"]: fingerprint(cell) for cell in notebook["cells"]}


def stamped(notebook: Notebook, **notes: Any) -> Notebook:
    """The notebook with a list of its cells, by which an update tells what was changed since."""
    cells = [f"{id} {code}" for id, code in edition_of(notebook).items()]
    return notebook | {"metadata": notebook["metadata"] | {STAMP: {"cells": cells, **notes}}}


def stamp_of(notebook: Notebook) -> dict[str, Any]:
    """What `stamped` noted in a notebook, or nothing if an editor has dropped it."""
    metadata = notebook.get("metadata")
    stamp = metadata.get(STAMP) if isinstance(metadata, dict) else None
    return stamp if isinstance(stamp, dict) else {}


def stamped_edition(notebook: Notebook) -> Edition:
    """The cells that a notebook had when it was stamped."""
    return dict(entry.split() for entry in stamp_of(notebook).get("cells", []))


def is_handout(notebook: Notebook) -> bool:
    """Is this a student's copy of a teacher's own master?"""
    return bool(stamp_of(notebook).get("adapted"))


def has_solutions(notebook: Notebook) -> bool:
    """Is this a master?"""
    return any(SOLUTION.search(source) for source in code_of(notebook))


def is_unsolved(notebook: Notebook) -> bool:
    """Is this a student's copy, of any course?"""
    return bool(stubs_in(notebook)) and not has_solutions(notebook)


def names_in(source: str) -> set[str]:
    """The functions, classes and variables that a cell defines at the left margin."""
    return set(DEFINITION.findall(source))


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


def _dots(indent: str, solution: str, checked: set[str]) -> str:
    """What stands in place of one solution. At the left margin, its variables keep their names."""
    if not indent:
        names = [name for name in dict.fromkeys(ASSIGNMENT.findall(solution)) if name in checked]
        if not names and (first := ASSIGNMENT.match(solution)):
            names = [first[1]]
        if names:
            return "\n".join(f"{name} = ...  # Put your answer {DOTS}." for name in names)
    return f"{indent}...  # Put your code {DOTS}."
