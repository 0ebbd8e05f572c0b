"""New puzzles. One seed gives one puzzle, in every process."""

import random
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..errors import Refusal
from ..ladder import IMPOSSIBLE, RATINGS, WordLadderPuzzle, rating
from ..words import FAMILIAR, shipped
from .hiding import PolygonPuzzle, WordsByLetter, capitals
from .word_graph import WordGraph, as_word_set

SIZES = range(3, 13)
Seed = int | str | None


def make_polygon(
    answer: str | None = None,
    n: int | None = None,
    *,
    words: Iterable[str] | None = None,
    seed: Seed = None,
) -> PolygonPuzzle:
    """Hide `answer` among n different words, so that no other candidate is a real word.

    The words are familiar English ones, or come from `words`. "Real" means in the kit's
    dictionary or in `words`. Raises a ValueError that says why if there is no such puzzle.
    """
    if n is not None and not (isinstance(n, int) and n in SIZES):
        raise Refusal(f"A new polygon has {SIZES[0]} to {SIZES[-1]} corners, not {n!r}.")
    known = shipped(FAMILIAR) if words is None else frozenset(as_word_set(words))
    rng = random.Random(seed)
    sizes = SIZES if n is None else [n]
    if answer is None:
        for word in _possible_answers(known, rng):
            if puzzle := _by_letter(known, len(word)).hide(word, sizes, rng):
                return puzzle
        raise Refusal(f"No word of the list can be hidden among {n or '3 to 12'} others.")
    word = (capitals(answer.strip()) if isinstance(answer, str) else None) or ""
    if not word:
        raise Refusal(f"The hidden word must be made of letters only, and {answer!r} is not.")
    index = _by_letter(known, len(word))
    if puzzle := index.hide(word, sizes, rng):
        return puzzle
    other = index.hide(word, SIZES, rng) if n else None
    advice = f"; {len(other.words)} corners would work" if other else ""
    if not (other or word.isascii() or words is not None):
        advice = "; the kit's words use only A to Z, so leave out the accents or give a word list"
    where = f"on {n} corners" if other else "on any polygon of 3 to 12 corners"
    reason = index.obstacle(word, n if n and other else SIZES[-1])
    raise Refusal(f"{word} cannot be hidden {where}: {reason}{advice}.")


def make_ladder(
    difficulty: str, length: int = 4, *, words: Iterable[str] | None = None, seed: Seed = None
) -> WordLadderPuzzle:
    """A puzzle with the given rating, between two different words of `length` letters.

    With no `words`, its `word_set` is the familiar words, and its rating also holds on the
    standard list, so that a rarer word is no short cut.
    """
    if difficulty not in RATINGS:
        raise Refusal(f"The difficulty is one of {', '.join(RATINGS)}, not {difficulty!r}.")
    if not isinstance(length, int):
        raise Refusal(f"The length is a number of letters, not {length!r}.")
    known = shipped(FAMILIAR) if words is None else frozenset(as_word_set(words))
    graph = _graph(known)
    wider = _graph(shipped()) if words is None else graph
    rng = random.Random(seed)
    islands = graph.components(length)
    everyone = sorted(word for island in islands for word in island)
    hopeless = difficulty == IMPOSSIBLE and len(islands) < 2
    for start in _shuffled([] if hopeless else everyone, rng):
        layers = graph.layers(start)
        if difficulty == IMPOSSIBLE:
            goals = sorted(set(everyone).difference(*layers))
        else:
            fitting = [
                layer for k, layer in enumerate(layers) if k and rating(range(k + 1)) == difficulty
            ]
            goals = [word for layer in fitting[:3] for word in layer]  # hard, yet done by hand
        for goal in _shuffled(goals, rng):
            if rating(wider.shortest(start, goal)) == difficulty:
                return WordLadderPuzzle(start, goal, set(known))
    raise Refusal(f"The list has no {difficulty} ladder among its words of {length} letters.")


def _possible_answers(known: frozenset[str], rng: random.Random) -> Iterator[str]:
    """Every word of the list in a random order, plain ones of a good length first."""
    for words in _by_appeal(known):
        yield from filter(None, map(capitals, _shuffled(words, rng)))


@lru_cache(maxsize=4)
def _by_appeal(known: frozenset[str]) -> tuple[list[str], list[str]]:
    words = sorted(word for word in known if isinstance(word, str))
    pleasant = {word for word in words if 6 <= len(word) <= 9}
    if known is shipped(FAMILIAR):
        pleasant = {w for w in pleasant & shipped(20) if not w.endswith(("s", "ed", "ing", "ly"))}
    return [w for w in words if w in pleasant], [w for w in words if w not in pleasant]


def _shuffled(items: list[str], rng: random.Random) -> Iterator[str]:
    """The items in a random order, paying only for those that are taken."""
    moved: dict[int, int] = {}
    for last in reversed(range(len(items))):
        pick = rng.randrange(last + 1)
        yield items[moved.get(pick, pick)]
        moved[pick] = moved.get(last, last)


_by_letter = lru_cache(maxsize=64)(WordsByLetter)
_graph = lru_cache(maxsize=4)(WordGraph)
