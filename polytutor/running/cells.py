"""Put each statement of a notebook's own cells under a watch."""

import builtins
import getpass
import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from . import memory
from .guard import CELL_SECONDS, why_it_ended
from .intercepts import intercepting
from .printing import Printing
from .swapping import Change, swapped
from .watch import Halt, Watch, watching

MUCH_MEMORY = 50 << 20  # a stopped statement that holds more than this has to give it back
LIFT = "If your code really needs more, run guard_cells(False) in a cell first."
REASONS = {
    "endless": "It ran for too long. Is there a loop that never ends?",
    "memory": "It took too much memory. Does something grow without end?",
    "printing": "It printed on and on. Is there a loop that never ends?",
    "recursion": "RecursionError: too many calls were under way. Does a function call itself?",
    "waiting": "It slept or waited for too long.",
}

Variables = dict[str, tuple[int, int]]  # the identity and the length of each


class Stopped(Exception):
    """A notebook shows this as its sentences, with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).split("\n")


def limit_cells(shell: Any, on: bool) -> None:
    """IPython runs a cell by handing each of its statements to `run_code`."""
    vars(shell).pop("run_code", None)
    if on:
        shell.run_code = partial(_run_statement, shell, shell.run_code)


async def _run_statement(shell: Any, run_code: Any, *args: Any, **options: Any) -> Any:
    if watching():  # this cell is run by another, whose watch covers it
        return await run_code(*args, **options)
    statement = _Statement(shell)
    with intercepting(), swapped(*statement.changes()), statement.watch as watch:
        failed = await run_code(*args, **options)
        watch.usual_depth = watch.asked_depth  # a cell's call of setrecursionlimit lasts
    return failed


class _Statement:
    """The limits on one statement, and what to say if it passes them."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.watch = Watch(CELL_SECONDS, sleeps=True)
        self.printing = Printing(self.watch)
        self.usual_traceback = shell.showtraceback
        self.variables_before = _variables(shell)
        self.memory_before = memory.in_use()

    def changes(self) -> list[Change]:
        """What to put in place while it runs."""
        return [
            (self.shell, "showtraceback", self._show_traceback),
            (builtins, "input", self._at_leisure(builtins.input)),
            (getpass, "getpass", self._at_leisure(getpass.getpass)),
            (sys, "breakpointhook", self._break_at_prompt if _is_deaf() else sys.breakpointhook),
            *self.printing.counters(self.shell),
        ]

    def _break_at_prompt(self) -> None:
        self.shell.debugger_cls().set_trace(sys._getframe(1))

    def _at_leisure(self, ask: Callable[..., Any]) -> Callable[..., Any]:
        """A person may take any time to answer, and a loop that waits for one is no runaway."""

        def ask_at_leisure(*args: Any, **options: Any) -> Any:
            __tracebackhide__ = True
            if not self.watch.is_here():
                return ask(*args, **options)
            self.watch.pause()
            try:
                answer = ask(*args, **options)
                self.watch.worked = self.watch.waited = 0.0
                self.printing.renew()
                return answer
            finally:
                self.watch.resume()

        return ask_at_leisure

    def _show_traceback(self, *args: Any, **options: Any) -> None:
        self.watch.pause()
        error = sys.exception()
        if isinstance(error, Halt | MemoryError | RecursionError):
            stopped = Stopped("\n".join(self._clear_up(error)))
            self.usual_traceback((Stopped, stopped, None))
        else:
            self.usual_traceback(*args, **options)

    def _clear_up(self, error: BaseException) -> list[str]:
        """Free what a runaway took, of the memory and of the page, and say what happened."""
        holds_much = memory.in_use() > self.memory_before + MUCH_MEMORY
        halt, lines = why_it_ended(self.watch, error)
        error.__traceback__ = None  # or IPython takes seconds to write it into its history
        reason = halt.reason if isinstance(halt, Halt) else "recursion"
        text = [f"This cell was stopped. {REASONS[reason]}"]
        text += [f"    {line}" for line in lines]
        if (holds_much or reason == "memory") and (names := self._forget_changed_variables()):
            text.append(f"To free the memory, Python has forgotten: {', '.join(names)}.")
        if reason != "recursion":
            text.append(LIFT)
        if self.printing.fills_the_screen:
            self.shell.display_pub.clear_output()
            if first_lines := self.printing.first_lines():
                text.append("Its long output has been cleared away. It began:")
                text += [f"    {line}" for line in first_lines]
            else:
                text.append("Its long output has been cleared away.")
        return text

    def _forget_changed_variables(self) -> list[str]:
        before, now = self.variables_before, _variables(self.shell)
        changed = sorted(name for name in now if before.get(name) != now[name])
        for name in changed:
            del self.shell.user_ns[name]
        memory.give_back()
        return changed


def _is_deaf() -> bool:
    """A kernel hands `breakpoint()` to JupyterLab's debugger, which ignores it unless it is on."""
    if not str(getattr(sys.breakpointhook, "__module__", "")).startswith("debugpy"):
        return False
    return not sys.modules["debugpy"].is_client_connected()


def _variables(shell: Any) -> Variables:
    """Enough about each variable to see later that it has changed."""
    return {
        name: (id(value), _length(value))
        for name, value in shell.user_ns.items()
        if not (name.startswith("_") or callable(value) or name in shell.user_ns_hidden)
    }


def _length(value: Any) -> int:
    """A container's length, without a call to any method of the student's."""
    for kind in list, set, dict, deque:
        if issubclass(type(value), kind):
            return int(kind.__len__(value))
    return 0
