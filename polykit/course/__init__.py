"""The exercises of the nine lessons, with their cases, hints and known mistakes.

The short names are those of release 0.1.0, where this package was `polykit.tutor.course`.
"""

from . import lesson1_find as finding
from . import lesson2_valid as valid
from . import lesson3_walk as walking
from . import lesson4_solutions as every
from . import lesson5_make as making
from . import lesson6_ladders as ladders
from . import lesson7_search as searching
from . import lesson8_difficulty as difficulty
from . import lesson9_faster as faster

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
