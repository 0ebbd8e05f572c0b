"""Find the student's own lines in a traceback, in a running loop, or in a cell."""

import ast
import inspect
import linecache
import os
import site
import traceback
import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..wording import clipped

LIBRARIES = [
    f"{Path(__file__).parent.parent}{os.sep}",
    str(Path(os.__file__).parent),
    *site.getsitepackages(),
    str(site.getusersitepackages()),  # None in a browser
    "<polykit",
    "<frozen",
]
MAX_LINES = 3
MARK = "→"

Sample = list[tuple[FrameType, int]]  # the student's frames and their lines, outermost first


class SourceLine(NamedTuple):
    """A line of the student's, numbered within its cell or file."""

    function: str
    number: int
    text: str

    def __str__(self) -> str:
        place = f"line {self.number}" + f", in {self.function}" * (self.function != "<module>")
        return f"{place}: {self.text}" if self.text else place


def not_students(folder: Path) -> None:
    """Count the code in this folder as a library's, so that it is never watched or blamed."""
    if (prefix := f"{folder}{os.sep}") not in LIBRARIES:
        LIBRARIES.append(prefix)


def is_students(code: CodeType) -> bool:
    """Does this code come from outside the kit, Python and the installed libraries?"""
    return not code.co_filename.startswith(tuple(LIBRARIES))


def error_lines(error: BaseException) -> tuple[SourceLine, ...]:
    """The student's last few lines on the way to an exception, without repeats."""
    passed = [(f.f_code, line) for f, line in traceback.walk_tb(error.__traceback__) if line]
    if isinstance(error, RecursionError):  # where it ran out is chance; what repeats is not
        passed = passed[: len(passed) // 2]
    own = dict.fromkeys(place for place in passed if is_students(place[0]))
    lines = {(line := _line(*place))[1:]: line for place in reversed(own)}
    return tuple(reversed(list(lines.values())[:MAX_LINES]))


def sample(frame: FrameType | None) -> Sample:
    """Where the student's code is just now."""
    frames = []
    while frame:
        if is_students(frame.f_code):
            frames.append((frame, frame.f_lineno or frame.f_code.co_firstlineno))
        frame = frame.f_back
    return frames[::-1]


def loop_line(samples: list[Sample], loops: bool = True) -> tuple[SourceLine, ...]:
    """The head of the loop that kept the code busy, in the deepest call that never returned."""
    samples = samples[len(samples) // 4 :]
    columns = zip(*samples, strict=False)
    lasting = [column for column in columns if len({frame for frame, _ in column}) == 1]
    spans = [(c[0][0].f_code, min(n for _, n in c), max(n for _, n in c)) for c in lasting]
    for code, first, last in dict.fromkeys(reversed(spans) if loops else []):
        if head := _loop_around(code, first, last):
            return (_line(code, head),)
    return tuple(_line(code, first) for code, first, _ in spans[-1:])


def _loop_around(code: CodeType, first: int, last: int) -> int | None:
    """The innermost `while` round these lines, or else the outermost `for`."""
    around = [
        node
        for node in _nodes(code)
        if isinstance(node, ast.While | ast.For)
        and code.co_firstlineno <= node.lineno <= first
        and last <= (node.end_lineno or 0)
    ]
    whiles = [node.lineno for node in around if isinstance(node, ast.While)]
    return max(whiles, default=min((node.lineno for node in around), default=None))


def definition(code: CodeType) -> ast.FunctionDef | ast.Lambda | None:
    """A function's syntax tree, with the line numbers of its cell or file, if that can be read."""
    found = [
        node
        for node in _nodes(code)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", ()), node][0].lineno == code.co_firstlineno
    ]
    return found[0] if len(found) == 1 else None


def listing(functions: Iterable[Any], marked: Any = None, at: int = 0) -> str:
    """The student's source of these functions, numbered, with a mark at a line of one of them."""
    lines = []
    for function in dict.fromkeys(inspect.unwrap(f) for f in functions if callable(f)):
        code = getattr(function, "__code__", None)
        if code and is_students(code) and (tree := definition(code)):
            for number in range(tree.lineno, (tree.end_lineno or 0) + 1):
                mark = MARK if (function, number) == (marked, at) else " "
                text = linecache.getline(code.co_filename, number).rstrip()
                lines.append(f"{mark}{number:>3}  {clipped(text, 400)}")
    return "\n".join(lines)


def _nodes(code: CodeType) -> list[ast.AST]:
    return _nodes_in("".join(linecache.getlines(code.co_filename)))


@lru_cache(maxsize=16)
def _nodes_in(source: str) -> list[ast.AST]:
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        return list(ast.walk(ast.parse(source)))
    return []


def _line(code: CodeType, number: int) -> SourceLine:
    name = code.co_qualname.split(".<locals>.<")[0].rpartition("<locals>.")[2]
    return SourceLine(name, number, linecache.getline(code.co_filename, number).strip()[:120])
