"""The student's code as a report shows it: numbered lines, with marks on some and between some."""

import inspect
import linecache
from collections.abc import Iterable, Sequence
from types import FunctionType
from typing import Any, NamedTuple

from ..running.source_lines import definition, is_students
from ..wording import clipped

MARK = "→"
GUTTER = 6  # the characters before the code: a mark, a number and two spaces
GAP_TEXT = "…"
LONGEST_LINE = 400


class Mark(NamedTuple):
    """A line of a function, or a gap after that line in the block that `header` opens."""

    function: Any
    line: int
    header: int | None = None
    indent: int = 0  # of a gap

    @property
    def is_gap(self) -> bool:
        return self.header is not None

    @property
    def text(self) -> str:
        """The line, or for a gap the header of its block."""
        file = self.function.__code__.co_filename
        return linecache.getline(file, self.header or self.line).strip()


class ListedLine(NamedTuple):
    """A line of code. A gap has no number."""

    number: int | None
    text: str
    marked: bool = False

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    def __str__(self) -> str:
        return f"{MARK if self.marked else ' '}{self.number or '':>3}  {self.text}"


def listing(functions: Iterable[Any], marks: Sequence[Mark] = ()) -> tuple[ListedLine, ...]:
    """The source of these functions and of the marked ones, where it is the student's."""
    shown = [inspect.unwrap(each) for each in functions if callable(each)]
    shown += [mark.function for mark in marks]
    lines = []
    for function in dict.fromkeys(filter(inspect.isfunction, shown)):
        lines += _lines_of(function, [mark for mark in marks if mark.function is function])
    return tuple(lines)


def _lines_of(function: FunctionType, marks: list[Mark]) -> list[ListedLine]:
    code = function.__code__
    tree = definition(code) if is_students(code) else None
    if tree is None:
        return []
    lines = []
    for number in range(tree.lineno, (tree.end_lineno or 0) + 1):
        text = linecache.getline(code.co_filename, number).rstrip().expandtabs(4)
        here = [mark for mark in marks if mark.line == number]
        marked = any(not mark.is_gap for mark in here)
        lines.append(ListedLine(number, clipped(text, LONGEST_LINE), marked))
        for indent in sorted({mark.indent for mark in here if mark.is_gap}, reverse=True):
            lines.append(ListedLine(None, " " * indent + GAP_TEXT, marked=True))
    return lines


def what_is_proved(marks: Sequence[Mark]) -> str:
    """What the search has shown about the marks, and no more."""
    if not marks:
        return ""
    if len(marks) == 1 and marks[0].is_gap:
        return f"One more line in the gap marked {MARK} can make your code pass this check."
    if len(marks) == 1:
        return f"One change to the line marked {MARK} can make your code pass this check."
    if all(mark.is_gap for mark in marks):
        change = f"One more line in any one of the gaps marked {MARK}"
    elif any(mark.is_gap for mark in marks):
        change = f"One change at any one of the places marked {MARK}"
    else:
        change = f"One change to any one of the lines marked {MARK}"
    return (
        f"{change} can make your code pass this check. Which of them is at fault is for you to say."
    )
