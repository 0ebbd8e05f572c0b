"""Exercises by name. Each course has a catalog, and so has the running notebook."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TYPE_CHECKING

from ..errors import Refusal

if TYPE_CHECKING:
    from .exercise import Exercise


class Catalog(Mapping[str, "Exercise"]):
    """Its `own` exercises, over those of a `base`. Where two share a name, its own wins."""

    def __init__(self, base: "Catalog | None" = None) -> None:
        self.own: dict[str, Exercise] = {}
        self.base = base

    def __getitem__(self, name: str) -> "Exercise":
        if name in self.own or self.base is None:
            return self.own[name]
        return self.base[name]

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*(self.base or ()), *self.own]))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def find(self, name: str) -> "Exercise":
        """The exercise that somebody asked for. A method's name may have its class in front."""
        for part in reversed(name.split(".")):
            if part in self:
                return self[part]
        near = ", ".join(get_close_matches(name, self, n=3))
        advice = f"Try one of: {near}." if near else "Use the name that the lesson gives it."
        raise Refusal(f"There is no exercise named {name!r}. {advice}")

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Take in every exercise that is made inside this block."""
        _collecting.append(self)
        try:
            yield
        finally:
            _collecting.pop()


SESSION = Catalog()  # for exercises that a notebook makes or imports; `check` looks here
_collecting = [SESSION]


def open_catalog() -> Catalog:
    """The catalog that a new exercise goes into: that of a course being loaded, or SESSION."""
    return _collecting[-1]
