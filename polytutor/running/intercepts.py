"""Intercept the parts of Python that a watch cannot see into. Unwatched, they act as usual."""

import builtins
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import PathFinder
from typing import Any

from . import machine, memory
from .source_lines import LIBRARIES
from .swapping import swapped
from .watch import watching

WAIT_STEP = 0.5  # a wait with no end is counted in pieces of this many seconds
_sleep, _wait, _set_limit = time.sleep, threading.Condition.wait, sys.setrecursionlimit


@contextmanager
def intercepting() -> Iterator[None]:
    """Put the intercepts, the ceiling on memory and a large stack in place."""
    usual_import, usual_ceiling = builtins.__import__, memory.set_ceiling()

    def import_freely(name: str, *args: Any, **options: Any) -> Any:
        """A library may take its time and its memory to load, if it does load."""
        __tracebackhide__ = True
        watch = watching()
        if name in sys.modules or not (watch and watch.running and _is_library(name)):
            return usual_import(name, *args, **options)
        watch.pause()
        start, ceiling = machine.work_clock(), memory.set_ceiling(usual_ceiling)
        try:
            return usual_import(name, *args, **options)
        finally:
            memory.set_ceiling(ceiling)
            if name not in sys.modules:
                watch.worked += machine.work_clock() - start
            watch.resume()

    try:
        with (
            machine.large_stack(),
            swapped(
                (builtins, "__import__", import_freely),
                (sys, "setrecursionlimit", _set_bounded_limit),
                (time, "sleep", _counted_sleep),
                (threading.Condition, "wait", _bounded_wait),
            ),
        ):
            yield
    finally:
        memory.set_ceiling(usual_ceiling)


def _is_library(name: str) -> bool:
    package = name.partition(".")[0]
    spec = getattr(sys.modules.get(package), "__spec__", None) or PathFinder.find_spec(package)
    return bool(spec and str(spec.origin).startswith(tuple(LIBRARIES)))


def _set_bounded_limit(limit: int) -> None:
    if watch := watching():
        watch.allow_depth(limit)
    else:
        _set_limit(limit)


def _counted_sleep(seconds: float) -> None:
    watch = watching()
    if watch is None or watch.wait(seconds):
        _sleep(seconds)


def _bounded_wait(condition: threading.Condition, timeout: float | None = None) -> bool:
    """What `queue.Queue().get()` comes down to."""
    watch = watching()
    if timeout is not None or watch is None:
        return _wait(condition, timeout)
    while machine.IN_BROWSER or not _wait(condition, WAIT_STEP):
        watch.wait(WAIT_STEP)
    return True
