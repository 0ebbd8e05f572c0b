"""What the guard costs a cell's right code, in a real kernel of each Python."""

import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from jupyter_client.manager import start_new_kernel

from .timing import duration, require, row, verdict

RUNS = 9
MOST_GUARD_COST = 2
# What each kind of code is called, an expression that does some, and its right value.
WORK = {
    "a loop": ("loop(10**6)", 499_999_500_000),
    "calls": ("fib(29)", 514_229),
    "a generator expression": ("sum(n for n in range(10**6))", 499_999_500_000),
}
DEFINITIONS = """from time import perf_counter
from polykit.tutor import guard_cells

def loop(count):
    total = 0
    for n in range(count):
        total += n
    return total

def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)"""


def run(other_python: str | None = None) -> None:
    """Print the times with this Python, and then with another that has the kit installed."""
    row("A cell", "Python", "Guarded", "Unguarded", "Ratio", "Target", header=True)
    _print_rows()
    if other_python:
        subprocess.run([other_python, "-m", __name__], check=True)


def _print_rows() -> None:
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    with _kernel() as printed_by:
        printed_by(DEFINITIONS)
        for kind, (expression, value) in WORK.items():
            times: dict[bool, list[float]] = {True: [], False: []}
            for is_guarded in [True, False] * RUNS:
                printed_by(f"guard_cells({is_guarded})")
                cell = f"start = perf_counter()\nprint({expression}, perf_counter() - start)"
                result, seconds = printed_by(cell).split()
                require(result == str(value), f"{expression} gave {result}")
                times[is_guarded].append(float(seconds))
            guarded, unguarded = statistics.median(times[True]), statistics.median(times[False])
            ratio = guarded / unguarded
            target = f"at most {MOST_GUARD_COST}x, {verdict(ratio <= MOST_GUARD_COST)}"
            both = duration(guarded), duration(unguarded)
            row(kind.capitalize(), version, *both, f"{ratio:.2f}x", target)


@contextmanager
def _kernel() -> Iterator[Callable[[str], str]]:
    manager, client = start_new_kernel()

    def printed_by(cell: str) -> str:
        messages: list[Any] = []
        client.execute_interactive(cell, timeout=60, output_hook=messages.append)
        return "".join(message["content"].get("text", "") for message in messages)

    try:
        yield printed_by
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


if __name__ == "__main__":
    _print_rows()
