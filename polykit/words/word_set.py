"""The letters that a set of words uses, remembered until the set may have gained one."""

import weakref
from collections.abc import Collection
from string import ascii_lowercase
from typing import Any

# By a set's id, since a WordSet has no hash, and two large frozensets take as long to compare as
# to read. Beside the alphabet stands a weak reference, which removes the entry when the set goes.
_remembered: dict[int, tuple[str, object]] = {}


def alphabet_of(words: Collection[str]) -> str:
    """The letters a to z, and every other character that the words use.

    A frozenset is read once, and a WordSet again only after words were added. So the letters of a
    word that was removed may stay, which only costs a few tries. Anything else is read each time.
    """
    if (key := id(words)) in _remembered:
        return _remembered[key][0]
    try:
        text = "".join(words)
    except TypeError:  # a student's set may hold other things than words
        text = "".join(word for word in words if isinstance(word, str))
    # Deleting a to z from the bytes is many times quicker than making a set of all the text.
    rest = text.encode("utf-8", "surrogatepass").translate(None, ascii_lowercase.encode())
    alphabet = ascii_lowercase + "".join(sorted(set(rest.decode("utf-8", "surrogatepass"))))
    if type(words) in (frozenset, WordSet):
        _remembered[key] = alphabet, weakref.ref(words, lambda _: _remembered.pop(key, None))
    return alphabet


def _forgetting(change: Any) -> Any:
    """A method of `set` that may add words, made to drop the remembered alphabet."""

    def method(words: "WordSet", *others: object) -> object:
        try:
            return change(words, *others)
        finally:
            _remembered.pop(id(words), None)

    return method


def _giving_a_word_set(make: Any) -> Any:
    """A method of `set` that returns a new set, made to return a WordSet."""

    def method(*sets: object) -> object:
        new = make(*sets)
        return new if new is NotImplemented else WordSet(new)

    return method


class WordSet(set[str]):
    """A set that forgets its alphabet when it gains words.

    Its copy, union or difference is a WordSet too. Its other operations give a plain set.
    """

    add = _forgetting(set.add)
    update = _forgetting(set.update)
    symmetric_difference_update = _forgetting(set.symmetric_difference_update)
    __ior__ = _forgetting(set.__ior__)
    __ixor__ = _forgetting(set.__ixor__)

    copy = _giving_a_word_set(set.copy)
    union = _giving_a_word_set(set.union)
    difference = _giving_a_word_set(set.difference)
    __or__ = _giving_a_word_set(set.__or__)
    __sub__ = _giving_a_word_set(set.__sub__)

    def __repr__(self) -> str:
        return repr(set(self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.pretty(set(self))  # so that a notebook shortens it
