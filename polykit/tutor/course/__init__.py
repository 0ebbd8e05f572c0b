"""The exercises of the nine lessons, with their cases, hints and known mistakes."""

from . import difficulty, every, faster, finding, ladders, making, searching, valid, walking

__all__ = [
    "difficulty",
    "every",
    "faster",
    "finding",
    "ladders",
    "making",
    "searching",
    "valid",
    "walking",
]
