"""The word list that ships with polykit: SCOWL, less the words unfit for a classroom."""

import gzip
from functools import cache
from pathlib import Path

from ..errors import Refusal
from .common import normalize

FAMILIAR = 35
STANDARD = 60
LARGEST = 70


@cache
def _sections() -> dict[str, str]:
    """The text under each heading of the data file: [10] to [70], [dictionary], [not plain]."""
    text = gzip.decompress(Path(__file__).with_name("scowl.txt.gz").read_bytes()).decode("ascii")
    parts = (section.partition("]") for section in text.split("[")[1:])
    return {name: words for name, _, words in parts}


@cache
def _up_to(level: int) -> frozenset[str]:
    texts = [text for name, text in _sections().items() if name.isdigit() and int(name) <= level]
    return frozenset("".join(texts).split())


def shipped(level: int = STANDARD) -> frozenset[str]:
    """Return the shipped words up to a SCOWL level: the higher the level, the rarer the words."""
    if not 10 <= level <= LARGEST:
        raise Refusal(f"The level must be from 10 to {LARGEST}, not {level}.")
    return _up_to(level)


@cache
def plain() -> frozenset[str]:
    """Return the familiar words that the kit may pick by itself: those fit for twelve-year-olds."""
    return shipped(FAMILIAR).difference(_sections()["not plain"].split())


@cache
def dictionary() -> frozenset[str]:
    """Return every shipped word, with the capitalized ones such as December in lowercase."""
    return shipped(LARGEST).union(_sections()["dictionary"].split())


def is_real(text: str) -> bool:
    """Say whether `text`, in any letter case, is in the dictionary."""
    return normalize(text) in dictionary()
