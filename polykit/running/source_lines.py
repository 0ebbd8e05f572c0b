"""Find the student's own lines in a traceback, or in a running loop."""

import ast
import linecache
import sysconfig
import traceback
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

LIBRARIES = (
    str(Path(__file__).parent.parent / "_")[:-1],  # the kit's folder, with its closing separator
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    "<polykit",
    "<frozen",
)
MAX_LINES = 3

Sample = list[tuple[FrameType, int]]  # the student's frames and their lines, outermost first


class SourceLine(NamedTuple):
    """A line of the student's, numbered within its cell or file."""

    function: str
    number: int
    text: str

    def __str__(self) -> str:
        return f"line {self.number}, in {self.function}" + (f": {self.text}" if self.text else "")


def is_students(code: CodeType) -> bool:
    """Does this code come from outside the kit, Python and the installed libraries?"""
    return not code.co_filename.startswith(LIBRARIES)


def error_lines(error: BaseException) -> tuple[SourceLine, ...]:
    """The student's last few lines on the way to an exception, without repeats."""
    passed = [(f.f_code, line) for f, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, RecursionError):  # where it ran out is chance; what repeats is not
        passed = passed[: len(passed) // 2]
    own = dict.fromkeys(place for place in passed if is_students(place[0]))
    lines = {(line := _line(*place))[1:]: line for place in reversed(own)}
    return tuple(reversed(list(lines.values())[:MAX_LINES]))


def sample(frame: FrameType | None) -> Sample | None:
    """Where the student's code is just now, or None during an import."""
    frames = []
    while frame:
        if frame.f_code.co_name == "_find_and_load":
            return None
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
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        return None
    around = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.While | ast.For)
        and code.co_firstlineno <= node.lineno <= first
        and last <= (node.end_lineno or 0)
    ]
    whiles = [node.lineno for node in around if isinstance(node, ast.While)]
    return max(whiles, default=min((node.lineno for node in around), default=None))


def _line(code: CodeType, number: int) -> SourceLine:
    name = code.co_qualname.split(".<locals>.<")[0].rpartition("<locals>.")[2]
    return SourceLine(name, number, linecache.getline(code.co_filename, number).strip()[:120])
