"""Make sure that a runaway recursion soon ends in a RecursionError."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

MAX_DEPTH = 5_000
_set_limit = sys.setrecursionlimit


@contextmanager
def recursion_limit(limit: int) -> Iterator[None]:
    """Set Python's limit for the length of a `with` block."""
    usual = sys.getrecursionlimit()
    _set_limit(limit)
    try:
        yield
    finally:
        _set_limit(usual)


def set_bounded_limit(limit: int) -> None:
    """Stands in for `sys.setrecursionlimit` while a student's code runs."""
    _set_limit(min(limit, MAX_DEPTH))


@contextmanager
def bounded_recursion() -> Iterator[None]:
    """Keep the limit in force and at most MAX_DEPTH, however far a student has raised it."""
    with recursion_limit(min(sys.getrecursionlimit(), MAX_DEPTH)), ExitStack() as undo:
        if sys.version_info >= (3, 13) and sys.version_info < (3, 14):
            # Python 3.13.0 skips the limit in optimized calls that use a default argument.
            # Monitored calls are not optimized, even if nobody listens.
            for tool in [n for n in range(6) if sys.monitoring.get_tool(n) is None][-1:]:
                sys.monitoring.use_tool_id(tool, "polykit")
                undo.callback(sys.monitoring.free_tool_id, tool)
                undo.callback(sys.monitoring.set_events, tool, 0)
                sys.monitoring.set_events(tool, sys.monitoring.events.CALL)
        yield
