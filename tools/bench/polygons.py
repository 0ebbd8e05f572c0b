"""Making polygons, against scanning the word list."""

import random
import re
from collections.abc import Callable, Sequence

from polykit import make_polygon, solutions
from polykit.words import FAMILIAR, is_real, shipped

from .timing import compare, comparisons, require, timed

CORNERS = 5


def run() -> None:
    """Hide 200 familiar words of 5 to 12 letters in pentagons."""
    listed = sorted(word.upper() for word in shipped(FAMILIAR))
    answers = random.Random(0).sample([word for word in listed if 5 <= len(word) <= 12], 200)

    def indexed(answer: str) -> Sequence[str] | None:
        try:
            return make_polygon(answer, CORNERS, seed=0).words
        except ValueError:
            return None

    def scanned(answer: str) -> Sequence[str] | None:
        same_length = [word for word in listed if len(word) == len(answer) and word != answer]
        pools = []
        for corner in range(CORNERS):
            pattern = "".join(x if i % CORNERS == corner else "." for i, x in enumerate(answer))
            pools.append(list(filter(re.compile(pattern).match, same_length)))
        rng = random.Random(0)
        for _ in range(100 * all(pools)):
            if _is_fair(ring := [rng.choice(pool) for pool in pools], answer):
                return ring
        return None

    def median(make: Callable[[str], Sequence[str] | None]) -> tuple[float, list[bool]]:
        seconds, rings = timed(lambda: [make(answer) for answer in answers])
        pairs = zip(rings, answers, strict=True)
        require(all(_is_fair(ring, answer) for ring, answer in pairs if ring), "an unfair polygon")
        return seconds / len(answers), [ring is not None for ring in rings]

    (ours, found), (theirs, also_found) = median(indexed), median(scanned)
    require(found == also_found, "the two ways hide different words")
    comparisons()
    compare("`make_polygon`, warm", ours, {"scanning": theirs}, 50)


def _is_fair(ring: Sequence[str], answer: str) -> bool:
    found = solutions(ring)
    return (
        answer in found and len(set(ring)) == len(ring) and not any(map(is_real, found - {answer}))
    )
