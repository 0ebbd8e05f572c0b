"""Find what is wrong with a ladder, and draw it there."""

from collections.abc import Sequence, Set

from ..checking.exercise import Failure
from ..draw.deferred import drawing
from ..engines.word_graph import differences, shortest_ladder
from ..ladder import illegal_move
from ..running.values import literal
from ..words import normalize, shipped


def flagged(symptom: str, words: Sequence[str], k: int, flag: str, remark: str) -> Failure:
    """A failure whose picture is the ladder, with a flag on rung k."""
    return Failure(
        symptom,
        literal(list(words)),
        "",
        remark,
        telling=True,
        picture=drawing("ladder", words, flagged={k: flag}),
    )


def broken_rung(words: Sequence[str], known: Set[str]) -> Failure | None:
    """The first move that the rules forbid."""
    for k in range(1, len(words)):
        if why := illegal_move(words[k - 1], words[k], known):
            one_change = len(differences(words[k - 1], words[k])) == 1
            flag = "not in the list" if one_change and words[k] not in known else "not one move"
            return flagged(flag, words, k, flag, why)
    return None


def needless_rung(words: Sequence[str], known: Set[str]) -> int:
    """The first rung of a valid ladder that brings the goal no nearer."""
    left = [len(shortest_ladder(word, words[-1], known)) for word in words]
    return next(k for k in range(1, len(words)) if left[k] >= left[k - 1])


def typed_ladder(value: object) -> list[str] | Failure:
    """A ladder that a student typed, as its words if it is valid on the standard list."""
    if not (isinstance(value, list | tuple) and value and all(isinstance(w, str) for w in value)):
        return Failure("type", literal(value), 'a list of words, such as ["cat", "cot", "dot"]')
    words = [normalize(word) for word in value]
    return broken_rung(words, shipped()) or words
