"""What a copy of a student's code may have of Python and its libraries."""

import builtins
import itertools
import queue
import sys
from collections.abc import Callable, Iterator
from typing import Any

from .watch import Halt, watching

# These reach outside Python only in ways that `isolated` refuses, and keep no settings.
SAFE_MODULES = frozenset(
    """abc array bisect builtins cmath collections collections_abc copy csv dataclasses datetime
    enum fractions functools heapq itertools json math numbers operator pathlib pprint queue random
    re reprlib statistics string textwrap time types typing unicodedata""".split()  # noqa: SIM905
)
# With these, code could get at the originals, or run code that nobody has looked at.
UNSAFE_BUILTINS = frozenset({"compile", "delattr", "eval", "exec", "setattr", "vars"})
UNSAFE = (
    *(getattr(builtins, name) for name in UNSAFE_BUILTINS),
    builtins.__import__,
    queue.SimpleQueue,  # nothing can end a wait on one
)
LONGEST_RANGE = 2_000_000


def is_safe_module(name: str | None) -> bool:
    """`_heapq`, which is written in C, counts as `heapq`."""
    return str(name).lstrip("_").partition(".")[0] in SAFE_MODULES


def safe_builtins() -> dict[str, Any]:
    """Python's own names, without what IPython or the student has added to them."""
    plain = (type, type(len), bool, type(None), type(...), type(NotImplemented))
    names = {
        name: value
        for name, value in vars(builtins).items()
        if isinstance(value, plain) and name not in UNSAFE_BUILTINS
    }
    own = {"open": open, "input": input, "exit": sys.exit, "quit": sys.exit}
    return names | own | {"range": _bounded_range, "display": _do_nothing}


def safe_part_of_sys() -> dict[str, Any]:
    """What beginners use of it."""
    names = "exit", "getrecursionlimit", "maxsize", "stderr", "stdout"
    return {name: getattr(sys, name) for name in names} | {"setrecursionlimit": _do_nothing}


def stepwise(items: Iterator[Any]) -> Iterator[Any]:
    """`x in count()` is a loop inside C, which no watch can end. Through here, it can."""
    for item in items:
        if (watch := watching()) and watch.error:  # it would wait for a line of the student's
            raise Halt("again")
        yield item


def _stepwise_maker(make: Callable[..., Iterator[Any]]) -> Callable[..., Iterator[Any]]:
    return lambda *args, **options: stepwise(make(*args, **options))


def _bounded_range(*args: Any) -> range:
    numbers = range(*args)
    if len(numbers) > LONGEST_RANGE:
        raise OverflowError("this range is too long")
    return numbers


def _do_nothing(*_: object, **__: object) -> None:
    pass


# What a copy gets in place of each endless iterator, by the id of that.
REPLACEMENTS = {
    id(make): _stepwise_maker(make) for make in (itertools.count, itertools.cycle, itertools.repeat)
}
