"""The letters that a set of words uses, remembered for as long as that cannot go out of date."""

import weakref
from collections.abc import Collection
from string import ascii_lowercase
from typing import Any

# By id, since two large sets take as long to compare as to read. An entry goes with its set.
_remembered: dict[int, tuple[str, object]] = {}


def alphabet_of(words: Collection[str]) -> str:
    """The letters a to z, and every other character that the words use.

    A frozenset or WordSet is read once. Any other set may have changed, so it is read each time.
    """
    if (key := id(words)) in _remembered:
        return _remembered[key][0]
    try:
        text = "".join(words)
    except TypeError:
        text = "".join(word for word in words if isinstance(word, str))
    # Deleting a to z from the bytes is many times quicker than making a set of all the text.
    rest = text.encode("utf-8", "surrogatepass").translate(None, ascii_lowercase.encode())
    alphabet = ascii_lowercase + "".join(sorted(set(rest.decode("utf-8", "surrogatepass"))))
    if type(words) in (frozenset, WordSet):
        _remembered[key] = alphabet, weakref.ref(words, lambda _: _remembered.pop(key, None))
    return alphabet


def _forgetting(change: Any) -> Any:
    def method(words: "WordSet", *others: object) -> object:
        try:
            return change(words, *others)
        finally:
            _remembered.pop(id(words), None)

    return method


def _staying(make: Any) -> Any:
    return lambda *sets: new if (new := make(*sets)) is NotImplemented else WordSet(new)


class WordSet(set[str]):
    """A set that forgets its alphabet when it gains words. A set made from it is one too."""

    add, update, __ior__, __ixor__, symmetric_difference_update = map(
        _forgetting,
        [set.add, set.update, set.__ior__, set.__ixor__, set.symmetric_difference_update],
    )
    copy, union, difference, __or__, __sub__ = map(
        _staying, [set.copy, set.union, set.difference, set.__or__, set.__sub__]
    )

    def __repr__(self) -> str:
        return repr(set(self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.pretty(set(self))  # so that a notebook shortens it
