"""Change an attribute, or an entry of a dict, for a while."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

MISSING = object()
Change = tuple[Any, str, Any]  # an object or a dict, a name, and a value


@contextmanager
def swapped(*changes: Change) -> Iterator[None]:
    """Make each change for the length of a `with` block."""
    before = [(owner, name, _own_value(owner, name)) for owner, name, _ in changes]
    try:
        for change in changes:
            _put(*change)
        yield
    finally:
        for change in before:
            _put(*change)


def _own_value(owner: Any, name: str) -> Any:
    entries = owner if isinstance(owner, dict) else vars(owner)
    return entries.get(name, MISSING)


def _put(owner: Any, name: str, value: Any) -> None:
    if value is MISSING and _own_value(owner, name) is MISSING:
        return
    if isinstance(owner, dict) and value is MISSING:
        del owner[name]
    elif isinstance(owner, dict):
        owner[name] = value
    elif value is MISSING:
        delattr(owner, name)
    else:
        setattr(owner, name, value)
