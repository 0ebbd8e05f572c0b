"""Stand-ins for the parts of Python that a watch cannot see into. Unwatched, they are the usual."""

import builtins
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import PathFinder
from typing import Any

from . import memory
from .source_lines import LIBRARIES
from .watch import watching

_sleep, _wait, _set_limit = time.sleep, threading.Condition.wait, sys.setrecursionlimit
MISSING = object()


@contextmanager
def swapped(*changes: tuple[Any, str, Any]) -> Iterator[None]:
    """Make each change (an object or dict, a name, a value) for the length of a `with` block."""
    before = [
        (owner, name, (owner if isinstance(owner, dict) else vars(owner)).get(name, MISSING))
        for owner, name, _ in changes
    ]
    try:
        for change in changes:
            put(*change)
        yield
    finally:
        for change in before:
            put(*change)


def put(owner: Any, name: str, value: Any) -> None:
    """Set an attribute or a dict's entry, or for MISSING, remove it."""
    if isinstance(owner, dict):
        owner.pop(name, None) if value is MISSING else owner.update({name: value})
    else:
        delattr(owner, name) if value is MISSING else setattr(owner, name, value)


@contextmanager
def standing_by() -> Iterator[None]:
    """Put the stand-ins and the ceiling on memory in place."""
    usual_import, usual_ceiling = builtins.__import__, memory.set_ceiling()

    def import_freely(name: str, *args: Any, **options: Any) -> Any:
        """A library may take its time and its memory to load, if it does load."""
        __tracebackhide__ = True
        watch = watching()
        if name in sys.modules or not (watch and sys.gettrace() and _is_library(name)):
            return usual_import(name, *args, **options)
        watch.pause()
        start, ceiling = time.process_time(), memory.set_ceiling(usual_ceiling)
        try:
            return usual_import(name, *args, **options)
        finally:
            memory.set_ceiling(ceiling)
            watch.spent += 0 if name in sys.modules else time.process_time() - start
            watch.resume()

    try:
        with swapped(
            (builtins, "__import__", import_freely),
            (sys, "setrecursionlimit", _set_bounded_limit),
            (time, "sleep", _counted_sleep),
            (threading.Condition, "wait", _bounded_wait),
        ):
            yield
    finally:
        memory.set_ceiling(usual_ceiling)


def _is_library(name: str) -> bool:
    package = name.partition(".")[0]
    spec = getattr(sys.modules.get(package), "__spec__", None) or PathFinder.find_spec(package)
    return bool(spec and str(spec.origin).startswith(tuple(LIBRARIES)))


def _set_bounded_limit(limit: int) -> None:
    watch.allow_depth(limit) if (watch := watching()) else _set_limit(limit)


def _counted_sleep(seconds: float) -> None:
    if watch := watching():
        watch.wait(seconds)
    if not watch or watch.sleeps:
        _sleep(seconds)


def _bounded_wait(condition: threading.Condition, timeout: float | None = None) -> bool:
    """What `queue.Queue().get()` comes down to."""
    if timeout is not None or not (watch := watching()):
        return _wait(condition, timeout)
    while memory.IN_BROWSER or not _wait(condition, 0.5):
        watch.wait(0.5)
    return True
