"""When two values count as the same, and where they differ if they do not."""

import math
from collections import OrderedDict, deque
from collections.abc import Iterator, Mapping, ValuesView
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import islice
from numbers import Number
from types import ModuleType
from typing import Any

from ..running.values import literal
from ..wording import counted

MOST_YIELDED = 1000  # items of a generator that are compared, since it may never end
# A value of one of these kinds will do for any other of that kind: a dict for a Counter.
KINDS: list[Any] = [dict, list, tuple, str, set | frozenset, Iterator]


def is_of_a_kind(value: object, like: object) -> bool:
    """Could this value be right, going by its type, where the model gives `like`?"""
    if like is None:
        return True
    if isinstance(like, float):
        return isinstance(value, int | float)
    kind = next((kind for kind in KINDS if isinstance(like, kind)), type(like))
    return isinstance(value, kind) or _is_namesake(value, like)


def equal(value: Any, right: Any) -> bool:
    """Like ==, also deep inside containers, but made for comparing two programs' results.

    Floats need only agree to nine digits, and NaN equals NaN. An array goes by its items, a
    generator by what it yields, and an object that has no `==` of its own by its attributes.
    """
    return _equal(value, right, begun={})


def _equal(value: Any, right: Any, begun: dict[tuple[int, int], object]) -> bool:
    """`begun` has the pairs of containers met so far, since a container may hold itself."""
    if value is right:
        return True
    if _is_array(value) or _is_array(right):
        value, right = (each.tolist() if _is_array(each) else each for each in (value, right))
    if isinstance(right, Number):
        return _is_close(value, right)
    parts = _parts(value, right)
    if parts is None:
        return bool(value == right)
    if (id(value), id(right)) in begun:
        return True
    begun[id(value), id(right)] = value, right  # while they are kept, no other has their ids
    ours, theirs = parts
    if len(ours) != len(theirs):
        return False
    return all(_equal(one, other, begun) for one, other in zip(ours, theirs, strict=True))


def _parts(value: Any, right: Any) -> tuple[list[Any], list[Any]] | None:
    """What two containers of one kind hold, in matching order. None for any other pair."""
    for kind in list, tuple, deque, ValuesView:
        if isinstance(value, kind) and isinstance(right, kind):
            return list(value), list(right)
    if isinstance(value, Iterator) and isinstance(right, Iterator):
        return yielded(value), yielded(right)
    if isinstance(value, OrderedDict) and isinstance(right, OrderedDict):
        return list(value.items()), list(right.items())
    if isinstance(value, Mapping) and isinstance(right, Mapping) and value.keys() == right.keys():
        return [value[key] for key in right], list(right.values())
    if isinstance(value, set | frozenset) and isinstance(right, set | frozenset):
        return _nan_apart(value), _nan_apart(right)
    if _is_record(value) and _is_record(right) and _is_namesake(value, right):
        return _compared_fields(value), _compared_fields(right)
    if _is_plain_object(right) and _is_namesake(value, right):
        return [object.__getstate__(value)], [object.__getstate__(right)]
    return None


def _nan_apart(items: set[Any] | frozenset[Any]) -> list[Any]:
    """A set's ordinary items, as the keys of a dict, and whether it also holds NaN."""
    ordinary = [item for item in items if item == item]
    return [dict.fromkeys(ordinary), len(ordinary) < len(items)]


def _is_record(value: object) -> bool:
    """Is it an object of a dataclass, with the == that `dataclass` wrote?"""
    code = getattr(type(value).__eq__, "__code__", None)
    return is_dataclass(type(value)) and code is not None and code.co_filename == "<string>"


def _compared_fields(record: Any) -> list[Any]:
    return [(each.name, getattr(record, each.name)) for each in fields(record) if each.compare]


def _is_close(value: Any, right: Any) -> bool:
    if value != value and right != right:  # both are NaN
        return True
    if isinstance(right, float) and isinstance(value, int | float):
        with suppress(OverflowError):  # a whole number may be too large for a float
            return math.isclose(value, right, abs_tol=1e-12)
    return bool(value == right)


def _is_plain_object(value: object) -> bool:
    """Does it have attributes, and no == but Python's own, which asks for the very same object?"""
    has_equals = type(value).__eq__ is not object.__eq__
    if has_equals or callable(value) or isinstance(value, Enum | ModuleType):
        return False
    return hasattr(value, "__dict__") or hasattr(value, "__slots__")


def _is_array(value: object) -> bool:
    """As numpy's are, whose == gives no single answer."""
    return hasattr(type(value), "__array__") and hasattr(type(value), "tolist")


def _is_namesake(value: object, other: object) -> bool:
    """Are they of one class, or of the student's and the teacher's versions of one?"""
    return type(value).__name__ == type(other).__name__


def yielded(items: Iterator[Any]) -> list[Any]:
    """What a generator yields, as far as that is compared."""
    return list(islice(items, MOST_YIELDED))


def first_difference(value: Any, right: Any) -> str:
    """Say where two unequal values differ, for when they are written alike."""
    if not (isinstance(value, list | tuple | str) and isinstance(right, list | tuple | str)):
        return "The two are written alike here, but are not equal."
    for index, (item, right_item) in enumerate(zip(value, right, strict=False)):
        if not equal(item, right_item):
            if literal(item) == literal(right_item):
                return f"Their items at index {index} are written alike, but are not equal."
            return f"At index {index} it has `{literal(item)}`, not `{literal(right_item)}`."
    return f"It has {counted(len(value), 'item')}, and should have {len(right):,}."
