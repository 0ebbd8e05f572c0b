"""Read a notebook or a script as separate statements, so that a broken one costs only itself."""

import __future__

import ast
import codecs
import dis
import json
import linecache
import re
import warnings
from collections.abc import Iterable, Iterator
from copy import copy
from importlib.util import decode_source
from pathlib import Path
from types import CodeType
from typing import NamedTuple

MAGIC = re.compile(r"^([ \t]*)(?:(?:\w+\s*=\s*)?[%!][%\w].*|\?.*|[\w.]+\?\??[ \t]*)$", re.MULTILINE)
NEW_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[A-Za-z_@]")
DEFINITION = re.compile(r"^(?:(?:def|class)\s+(\w+)|(\w+)\s*=)", re.MULTILINE)
DEFINING = ast.FunctionDef | ast.ClassDef


class Statement(NamedTuple):
    """A top-level statement. One that Python cannot read has no `code`, and an `error`."""

    place: str
    code: CodeType | None
    sets: frozenset[str]  # the names that it binds; "*" for a star import
    changes: frozenset[str] = frozenset()  # the names whose values it may alter in place
    effects: frozenset[str] = frozenset()  # for a function: the names that calling it may alter
    needs: frozenset[str] = frozenset()
    is_import: bool = False
    error: str = ""


def read_cells(path: Path) -> list[str]:
    """A notebook's cells (blank if not code), or a script's text. Raises ValueError if corrupt."""
    data = path.read_bytes()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16").encode("utf-8")
    try:
        text = decode_source(data)
    except (SyntaxError, UnicodeError):
        text = data.decode("cp1252", "replace").replace("\r\n", "\n")
    if path.suffix.lower() == ".py" and not re.match(r'\s*\{\s*"(cells|metadata|nbformat)"', text):
        if "\0" in text:
            raise ValueError("it is not a text file")
        return [text]
    try:
        cells = json.loads(text)["cells"]
        return [_source(cell) for cell in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError(
            "it is empty" if not text.strip() else "it is not a valid notebook"
        ) from None


def statements(cells: list[str], name: str) -> Iterator[Statement]:
    """Each statement of each cell, in order."""
    for number, cell in enumerate(cells, 1):
        where = f"{name}, cell {number}" if len(cells) > 1 else name
        linecache.cache[where] = len(cell), None, cell.splitlines(keepends=True), where
        indent = re.match(r"(?:[ \t]*\n)*([ \t]*)", cell)  # Jupyter forgives an indented cell
        yield from _without_magics(re.sub(f"(?m)^{indent[1] if indent else ''}", "", cell), where)


def _without_magics(cell: str, where: str) -> Iterable[Statement]:
    """Blank a line that looks like a magic only if Python stumbles on it: `%n` may be modulo."""
    lines = cell.split("\n")
    while True:
        try:
            return _parsed("\n".join(lines), where)
        except SyntaxError as error:
            k = min(error.lineno or 1, len(lines)) - 1
            if not MAGIC.match(lines[k]):
                return _salvaged(MAGIC.sub(r"\1pass", cell), where)
            lines[k] = MAGIC.sub(r"\1pass", lines[k])


def needed(every: list[Statement], wanted: set[str]) -> list[Statement]:
    """Only the statements that the wanted names depend on: no demos, widgets or checks."""
    wanted = wanted | {"*"}
    imported = {name for each in every if each.is_import for name in each.sets}
    effects = {name: each.effects for each in every for name in each.sets if each.effects}

    def touches(each: Statement) -> frozenset[str]:
        by_calls = [effects.get(name, frozenset()) for name in each.needs]
        return each.sets | (each.changes.union(*by_calls) - imported)

    while True:
        chosen = [each for each in every if wanted & touches(each)]
        more = {name for each in chosen for name in each.needs} - wanted
        if not more:
            return chosen
        wanted |= more


def _source(cell: object) -> str:
    if not isinstance(cell, dict) or cell.get("cell_type") != "code":
        return ""
    return "".join(map(str, cell.get("source") or ""))


def _salvaged(cell: str, where: str) -> Iterator[Statement]:
    """The cell in the longest runs of lines that can be read, and a record of each other."""
    lines = cell.split("\n")
    starts = sorted({0, len(lines), *(i for i, x in enumerate(lines) if NEW_STATEMENT.match(x))})
    first = 0
    while first < len(starts) - 1:
        for last in sorted({len(starts) - 1, first + 2, first + 1}, reverse=True):
            text = "\n" * starts[first] + "\n".join(
                lines[starts[first] : starts[min(last, len(starts) - 1)]]
            )
            try:
                yield from _parsed(text, where)
                break
            except SyntaxError as error:
                if last == first + 1:
                    names = frozenset(a or b for a, b in DEFINITION.findall(text))
                    place = f"{where}, line {error.lineno}"
                    yield Statement(place, None, names, error=f"{place}: {error.msg}")
        first = last


def _parsed(text: str, where: str) -> list[Statement]:
    with warnings.catch_warnings(action="ignore"):
        return [_statement(part, where) for node in ast.parse(text).body for part in _split(node)]


def _split(node: ast.stmt) -> list[ast.stmt]:
    """One import for each name, so that `ispolygon` does not bring `draw` and matplotlib along.

    Of a script's main block, the definitions and imports count too.
    """
    if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
        inner = [n for n in node.body if isinstance(n, DEFINING | ast.Import | ast.ImportFrom)]
        return [*(part for n in inner for part in _split(n)), node]
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return [node]
    parts = [copy(node) for _ in node.names]
    for part, name in zip(parts, node.names, strict=True):
        part.names = [name]
    return list(parts)


def _statement(node: ast.stmt, where: str) -> Statement:
    flags = __future__.annotations.compiler_flag  # a missing `typing` import then breaks nothing
    code = compile(ast.Module([node], []), where, "exec", flags, dont_inherit=True)
    sets = {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_NAME"}
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        sets.add("*")
    needs = frozenset(_loaded(code))
    rebound = {name for n in ast.walk(node) if isinstance(n, ast.Global) for name in n.names}
    altered, nothing = needs.intersection(_changed(node)) | rebound, frozenset[str]()
    return Statement(
        f"{where}, line {node.lineno}",
        code,
        frozenset(sets),
        nothing if isinstance(node, DEFINING) else altered,
        altered if isinstance(node, DEFINING) else nothing,
        needs,
        isinstance(node, ast.Import | ast.ImportFrom),
    )


def _changed(statement: ast.stmt) -> Iterator[str]:
    """The names in `x[k] = ...`, `x.a = ...`, `setattr`, and a lone `x.method(...)`."""
    for node in ast.walk(statement):
        match node:
            case (
                ast.Attribute(value=ast.Name(id=name), ctx=ast.Store())
                | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
                | ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name))))
                | ast.Call(func=ast.Name(id="setattr"), args=[ast.Name(id=name), *_])
            ):
                yield name


def _loaded(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _loaded(step.argval)
