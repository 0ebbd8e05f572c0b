"""What a notebook says about its lesson: its number, what it checks, and what it imports."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from . import notebooks
from .notebooks import Notebook

TIMED = re.compile(r"^([ \t]*)%time +", re.MULTILINE)
MAGIC = re.compile(r"^([ \t]*)(?:%+[A-Za-z]|![^=]).*", re.MULTILINE)


@dataclass(frozen=True)
class Lesson:
    """One notebook of a course."""

    name: str  # of its file, as it is handed out
    checks: tuple[str, ...]  # the exercises, in the order of their first checks
    imports: tuple[str, ...] = ()  # the modules that it imports from the course's own folder
    master: Path | None = None  # a student's folder has none

    @property
    def number(self) -> int | None:
        """The first number in the file's name: 10 for `10-vowels.ipynb` or `week10.ipynb`."""
        digits = re.search(r"\d+", self.name)
        return int(digits[0]) if digits else None

    @property
    def title(self) -> str:
        """The master's first heading, or else the name of its file."""
        cells = notebooks.read(self.master)["cells"] if self.master else []
        text = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
        heading = re.search(r"^#+ +(.+)", text, re.MULTILINE)
        return heading[1].strip() if heading else Path(self.name).stem

    @classmethod
    def of_master(cls, path: Path, master: Notebook) -> "Lesson":
        """The lesson that a master's code describes."""
        imports = [name for name in imports_in(master) if is_module_in(path.parent, name)]
        return cls(path.name, checks_in(master), tuple(imports), path)

    @classmethod
    def of_handout(cls, path: Path, copy: Notebook) -> "Lesson":
        """The lesson that a student's copy was made from, whatever became of its cells since."""
        stamp = notebooks.stamp_of(copy)
        if "checks" not in stamp:  # from release 0.2.0
            return cls(path.name, checks_in(copy))
        return cls(stamp["name"], tuple(stamp["checks"]), tuple(stamp["imports"]))


def checks_in(notebook: Notebook) -> tuple[str, ...]:
    """The exercises that a notebook's cells check, in order, each once."""
    names = [name for source in notebooks.code_of(notebook) for name in checked_by(source)]
    return tuple(dict.fromkeys(names))


def checked_by(source: str) -> list[str]:
    """The exercises that one cell checks. A call inside a function's body does not count."""
    calls = [node for node in _run_at_once(parsed(source)) if isinstance(node, ast.Call)]
    return [name for call in calls if _is_check(call) and (name := _exercise_of(call))]


def imports_in(notebook: Notebook) -> list[str]:
    """The full name of everything that a notebook imports, each once."""
    names = []
    for source in notebooks.code_of(notebook):
        for node in ast.walk(parsed(source)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return list(dict.fromkeys(names))


def parsed(source: str) -> ast.Module:
    """A cell's syntax tree, without IPython's magics. It is empty if the cell is not Python."""
    for text in source, MAGIC.sub(r"\1pass", TIMED.sub(r"\1", source)):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(text)
        except (SyntaxError, ValueError):
            continue
    return ast.Module([], [])


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _run_at_once(child)


def _is_check(call: ast.Call) -> bool:
    return bool(re.fullmatch(r"(.*tutor\.)?check", ast.unparse(call.func)))


def _exercise_of(call: ast.Call) -> str | None:
    """`check(answer, "name")` says its exercise, and `check(answer)` goes by the answer's name."""
    named = [*call.args[1:2], *(each.value for each in call.keywords if each.arg == "name")]
    match named, call.args:
        case [ast.Constant(value=str(name))], _:
            return name.rpartition(".")[2]
        case [], [ast.Name(id=name) | ast.Attribute(attr=name) | ast.Call(func=ast.Name(id=name))]:
            return name
    return None


def is_module_in(folder: Path, name: str) -> bool:
    """Has the folder a file for the module of this full name?"""
    path = folder.joinpath(*name.split("."))
    return path.with_suffix(".py").is_file() or (path / "__init__.py").is_file()
