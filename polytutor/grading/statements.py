"""Read a cell or a script as separate statements, so that a broken one costs only itself."""

import ast
import codeop
import dis
import linecache
import re
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

NEW_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[A-Za-z_@]")
DEFINITION = re.compile(r"^(?:(?:def|class)\s+(\w+)|(\w+)\s*=)", re.MULTILINE)
IMPORT = ast.Import | ast.ImportFrom


class Statement(NamedTuple):
    """A top-level statement. One that Python cannot read has no `code`, and an `error`."""

    place: str
    sets: set[str]  # the names that it binds
    code: CodeType | None = None
    is_import: bool = False
    error: str = ""


def statements(text: str, where: str, compiler: codeop.Compile) -> Iterator[Statement]:
    """The text in the longest runs of lines that can be read, and a record of each other."""
    linecache.cache[where] = len(text), None, text.splitlines(keepends=True), where
    lines = text.split("\n")
    starts = sorted({0, len(lines), *(i for i, x in enumerate(lines) if NEW_STATEMENT.match(x))})
    first, end = 0, len(starts) - 1
    while first < end:
        for last in sorted({end, min(first + 2, end), first + 1}, reverse=True):
            run = "\n" * starts[first] + "\n".join(lines[starts[first] : starts[last]])
            try:
                nodes = [part for node in ast.parse(run).body for part in _parts(node)]
                yield from [_statement(node, where, compiler) for node in nodes]
                break
            except SyntaxError as error:
                if last == first + 1:
                    names = {a or b for a, b in DEFINITION.findall(run)}
                    place = f"{where}, line {error.lineno}"
                    yield Statement(place, names, error=f"{place}: {error.msg}")
        first = last


def _parts(node: ast.stmt) -> list[ast.stmt]:
    """A script is imported, and not run, but what its main block defines counts too."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
        inner = [n for n in node.body if isinstance(n, ast.FunctionDef | ast.ClassDef | IMPORT)]
        return [*inner, node]
    return [node]


def _statement(node: ast.stmt, where: str, compiler: codeop.Compile) -> Statement:
    code = compiler(ast.Module([node], []), where, "exec")  # type: ignore[arg-type]
    sets = {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_NAME"}
    return Statement(f"{where}, line {node.lineno}", sets, code, isinstance(node, IMPORT))
