"""The rules of the polygon puzzle.

Words of one length sit on the corners of a polygon, listed clockwise. A *walk* begins at
one corner, goes round in one direction, and takes letter 0 of the first word, letter 1 of
the next, and so on. The letters spell a *candidate*.
"""

import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

from .errors import Refusal
from .wording import kind_of

Polygon = Sequence[str]
Place = tuple[int, int]  # a corner, and a position in that corner's word


class Fault(NamedTuple):
    """The first rule that a would-be polygon breaks, and where."""

    message: str
    corner: int | None = None
    position: int | None = None


class Walk(NamedTuple):
    """One way round a polygon: the letters, and the place that each was taken from."""

    polygon: tuple[str, ...]
    start: int
    clockwise: bool
    places: tuple[Place, ...]
    word: str


def ispolygon(p: object) -> bool:
    """Is p a list or tuple of three or more uppercase words of one length?"""
    return find_fault(p) is None


def solution(p: Polygon, start: int = 0, clockwise: bool = True) -> str:
    """The candidate for one start corner and direction."""
    return walk(p, start, clockwise).word


def solutions(p: Polygon, clockwise: bool | None = None) -> set[str]:
    """The candidates for every start corner: in one direction, or for None in both."""
    return {each.word for each in walks(p, clockwise)}


def walk(p: Polygon, start: int = 0, clockwise: bool = True) -> Walk:
    """The walk for one start corner and direction. The start wraps round."""
    return _walk(_validated(p), start, clockwise)


def walks(p: Polygon, clockwise: bool | None = None) -> list[Walk]:
    """The walks from every start corner, the clockwise ones first."""
    polygon = _validated(p)
    directions = [True, False] if clockwise is None else [clockwise]
    return [_walk(polygon, start, way) for way in directions for start in range(len(polygon))]


def direction_name(clockwise: bool) -> str:
    """The word for a direction."""
    return "clockwise" if clockwise else "counterclockwise"


def find_fault(p: Any) -> Fault | None:
    """What keeps p from being a polygon, or None if it is one."""
    if not isinstance(p, list | tuple):
        return Fault(f"A polygon must be a list or a tuple, but this is {kind_of(p)}.")
    if len(p) < 3:
        return Fault(f"A polygon needs at least 3 words, but this has {len(p)}.")
    for corner, word in enumerate(p):
        if not isinstance(word, str):
            return Fault(f"Corner {corner} is {kind_of(word)}, not a string.", corner)
        if not word:
            return Fault(f"The word at corner {corner} is empty.", corner)
        for position, letter in enumerate(word):
            if not (letter.isalpha() and letter.isupper()):
                message = f"{letter!r} at corner {corner} is not an uppercase letter."
                return Fault(message, corner, position)
    return _odd_length(p)


def require_polygon(p: object) -> None:
    """Raise a ValueError that says which rule p breaks, if it breaks one."""
    if fault := find_fault(p):
        raise Refusal(fault.message)


def typed_polygon(text: str) -> tuple[str, ...]:
    """The polygon that a person typed, in any letter case, or a ValueError that says why not."""
    words = tuple(in_capitals(text).replace(",", " ").split())
    require_polygon(words)
    return words


def in_capitals(text: str) -> str:
    """The text in uppercase, with one character for each letter (so ß does not become SS)."""
    return unicodedata.normalize("NFC", text).replace("ß", "ẞ").upper()


def _walk(polygon: tuple[str, ...], start: int, clockwise: bool) -> Walk:
    n = len(polygon)
    step = 1 if clockwise else -1
    places = tuple(((start + step * i) % n, i) for i in range(len(polygon[0])))
    word = "".join(polygon[corner][position] for corner, position in places)
    return Walk(polygon, start % n, bool(clockwise), places, word)


def _validated(p: Polygon) -> tuple[str, ...]:
    if not ispolygon(p):
        raise AssertionError("invalid polygon")  # `python -O` would drop an assert statement
    return tuple(p)


def _odd_length(words: Polygon) -> Fault | None:
    lengths = [len(word) for word in words]
    usual = max(dict.fromkeys(lengths), key=lengths.count)
    for corner, length in enumerate(lengths):
        if length != usual:
            message = f"The words must have one length, but {words[corner]} has {length}"
            return Fault(f"{message} and {words[lengths.index(usual)]} has {usual}.", corner)
    return None
