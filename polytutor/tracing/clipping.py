"""Shorten the text of a value so that the part which has just changed still shows."""

import re
from typing import NamedTuple

GAP = "…"
SEPARATOR = ", "
SIZE = re.compile(r" \([\d,]+ (items|characters)\)$")  # it follows a value that is written in part


class Excerpt(NamedTuple):
    """A text that may have gaps, and where in it the place of interest has come to be."""

    text: str
    place: int


def shortened(text: str, most: int, place: int = 0) -> str:
    """About `most` characters: both ends, and what follows `place`."""
    return excerpt(text, most, place).text


def excerpt(text: str, most: int, place: int) -> Excerpt:
    """The same, in a form that can be shortened again."""
    if len(text) <= most:
        return Excerpt(text, place)
    if size := SIZE.search(text[-30:]):
        room = max(most - len(size[0]), most * 3 // 4)
        value, place = excerpt(text.removesuffix(size[0]), room, place)
        return Excerpt(value + size[0], place)
    edge = most // 6
    head, tail = _up_to(text, edge) + GAP, GAP + _from(text, len(text) - edge)
    if place <= most // 2:
        return Excerpt(_up_to(text, most - edge - 3) + tail, place)
    if len(text) - place <= most // 2:
        rest = shown = _from(text, len(text) - (most - edge - 3), place)
    else:
        rest = _from(text, place - edge, place)
        shown = _up_to(rest, most - 2 * edge - 4) + tail
    return Excerpt(head + shown, len(head) + place - (len(text) - len(rest)))


def shared_length(one: str, other: str) -> int:
    """How many characters two texts begin with alike."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        if one.startswith(other[low:middle], low):
            low = middle
        else:
            high = middle - 1
    return low


def _up_to(text: str, end: int) -> str:
    """The beginning, cut after a whole item if that loses little."""
    comma = text.rfind(SEPARATOR, end // 2, end)
    return text[: comma + len(SEPARATOR)] if comma >= 0 else text[:end]


def _from(text: str, start: int, latest: int | None = None) -> str:
    """The end, cut before a whole item if one begins by `latest`."""
    comma = text.find(SEPARATOR, start, latest)
    return text[comma:] if 0 <= comma < start + 30 else text[start:]
