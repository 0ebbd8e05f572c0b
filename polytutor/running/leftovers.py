"""What a student's code keeps between calls, and putting it back."""

from collections import deque
from collections.abc import Iterable
from copy import copy
from typing import Any

from .functions import global_names, own_functions
from .swapping import MISSING
from .swapping import _put as put

MAX_REMEMBERED = 2000  # a larger container is data, such as a word list, not a leftover


class Leftovers:
    """The variables, lists, sets and dicts that an answer can reach, as they are now.

    Putting them back before each case makes every case a first call, so that a report is the
    same on every run. The end of a `with` block leaves all the student's data as it was.
    """

    def __init__(self, answer: Any) -> None:
        functions = own_functions(answer)
        defaults = list(vars(answer).values()) if isinstance(answer, type) else []
        for function in functions or [answer, *defaults]:
            defaults += getattr(function, "__defaults__", None) or ()
            defaults += (getattr(function, "__kwdefaults__", None) or {}).values()
        self._variables = [
            (function.__globals__, name, function.__globals__.get(name, MISSING))
            for function in functions
            for name in global_names(function.__code__)
        ]
        values = [answer, *(value for _, _, value in self._variables)]
        self._caches = [value for value in values if hasattr(type(value), "cache_clear")]
        self._defaults = {id(value) for value in defaults}
        self._kept = [(container, copy(container)) for container in _containers(defaults + values)]

    def __enter__(self) -> None:
        """Nothing is needed: all was noted when this was made."""

    def __exit__(self, *_: object) -> None:
        self.restore()
        for container, before in self._kept:
            if len(before) > MAX_REMEMBERED and container != before:
                _refill(container, before)

    @property
    def in_defaults(self) -> bool:
        """Does a default value or class attribute hold anything, perhaps from earlier calls?"""
        return any(before and id(kept) in self._defaults for kept, before in self._kept)

    def restore(self, forget: bool = False) -> None:
        """Put everything back as it was, or with `forget`, leave the default values empty."""
        for variable in self._variables:
            put(*variable)
        for cached in self._caches:
            cached.cache_clear()
        for container, before in self._kept:
            if len(before) <= MAX_REMEMBERED:
                _refill(container, () if forget and id(container) in self._defaults else before)


def _containers(values: list[Any]) -> Iterable[Any]:
    """The lists, sets and dicts among the values, inside those, and in the student's objects."""
    found: dict[int, Any] = {}
    for value in values:
        if isinstance(value, list | set | dict | deque):
            if id(value) not in found and len(value) + len(found) <= MAX_REMEMBERED:
                values += value.values() if isinstance(value, dict) else value
            found[id(value)] = value
        elif hasattr(value, "__dict__") and not callable(value) and own_functions(type(value)):
            values.append(vars(value))
    return found.values()


def _refill(container: Any, contents: Any) -> None:
    container.clear()
    (container.extend if isinstance(container, list | deque) else container.update)(contents)
