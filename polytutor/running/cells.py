"""A notebook's own cells: put each under a watch, and tell when one last failed."""

import ast
import linecache
import re
import sys
import warnings
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from ..wording import kind_of
from . import memory
from .functions import own_functions
from .guard import CELL_SECONDS, ipython_shell, why_it_ended
from .stand_ins import standing_by, swapped
from .watch import Halt, Watch

MAX_OUTPUT = 1_000_000  # characters, with each write counted as 50 more
LIFT = "If your code really needs more, run guard_cells(False) in a cell first."
REASONS = {
    "endless": "It ran for too long. Is there a loop that never ends?",
    "memory": "It took too much memory. Does something grow without end?",
    "printing": "It printed thousands of lines. Is there a loop that never ends?",
    "recursion": "RecursionError: too many calls were under way. Does a function call itself?",
    "waiting": "It slept or waited for too long.",
}


class Stopped(Exception):
    """A notebook shows this as its sentences, with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).split("\n")


def guard_cells(on: bool = True) -> None:
    """From now on, stop any cell of this notebook that runs away. `False` lifts the limits."""
    if shell := ipython_shell():
        vars(shell).pop("run_code", None)
        if on:
            shell.run_code = partial(_run_statement, shell, shell.run_code)


def cell_error(name: str, answer: Any) -> str:
    """How the latest cell to define this name failed, unless the answer came from it anyway."""
    history = getattr(ipython_shell(), "history_manager", None)
    cells = getattr(history, "input_hist_parsed", [])
    defines = re.compile(rf"^\s*(def|class)\s+{name}\b|^{name}\s*=(?!=)", re.MULTILINE)
    number = max((n for n, cell in enumerate(cells) if defines.search(cell)), default=None)
    if number is None:
        return ""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(cells[number], "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError as error:
        return f"{kind_of(error)} on line {error.lineno}"
    files = [function.__code__.co_filename for function in own_functions(answer)[:1]]
    ran = any("".join(linecache.getlines(file)).strip() == cells[number].strip() for file in files)
    return "an error" if number in getattr(history, "exceptions", ()) and not ran else ""


async def _run_statement(shell: Any, run_code: Any, *args: Any, **options: Any) -> Any:
    """IPython runs a cell by handing each of its statements to `run_code`."""
    if sys.gettrace():  # a debugger, or the watch over a cell that runs another
        return await run_code(*args, **options)
    watch, show_traceback = Watch(CELL_SECONDS), shell.showtraceback
    watch.sleeps = True
    before, held = _variables(shell), memory.in_use()

    def show(*args: Any, **options: Any) -> None:
        watch.pause()
        if isinstance(error := sys.exception(), Halt | MemoryError | RecursionError):
            full = isinstance(error, MemoryError) or memory.in_use() > held + (50 << 20)
            halt, lines = why_it_ended(watch, error)
            error.__traceback__ = None  # or IPython takes seconds to write it into its history
            reason = halt.reason if isinstance(halt, Halt) else "recursion"
            text = [f"This cell was stopped. {REASONS[reason]}"]
            text += [f"    {line}" for line in lines]
            if full or reason == "memory":
                text += _forget(shell, before)
            text += [LIFT] * (reason != "recursion")
            args, options = ((Stopped, Stopped("\n".join(text)), None),), {}
        show_traceback(*args, **options)

    changes = [(out, "write", _counted(out.write, watch)) for out in {sys.stdout, sys.stderr}]
    with standing_by(), swapped((shell, "showtraceback", show), *changes), watch:
        failed = await run_code(*args, **options)
        watch.usual_depth = watch.asked_depth  # a cell's call of setrecursionlimit lasts
    return failed


def _counted(write: Callable[[str], int], watch: Watch) -> Callable[[str], int]:
    written = 0

    def counted_write(text: str) -> int:
        nonlocal written
        if written > MAX_OUTPUT and sys.gettrace():
            watch.end(Halt("printing"))
        written += len(text) + 50
        return write(text)

    return counted_write


def _variables(shell: Any) -> dict[str, tuple[int, int]]:
    """Enough about each variable to see later that it has changed."""
    return {
        name: (id(value), len(value) if isinstance(value, list | set | dict | deque) else 0)
        for name, value in shell.user_ns.items()
        if not (name.startswith("_") or callable(value) or name in shell.user_ns_hidden)
    }


def _forget(shell: Any, before: dict[str, tuple[int, int]]) -> list[str]:
    """Delete the variables that the stopped statement changed, and say which."""
    changed = sorted(name for name, now in _variables(shell).items() if before.get(name) != now)
    for name in changed:
        del shell.user_ns[name]
    memory.give_back()
    return [f"To free the memory, Python has forgotten: {', '.join(changed)}."] if changed else []
