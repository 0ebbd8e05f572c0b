"""New puzzles. One seed gives one puzzle, in every process and whatever was made before."""

import random
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..errors import Refusal
from ..ladder import IMPOSSIBLE, RATINGS, WordLadderPuzzle, rating
from ..words import FAMILIAR, plain, shipped
from .hiding import PolygonPuzzle, WordsByLetter, capitals
from .word_graph import WordGraph, as_word_set

SIZES = range(3, 13)
LONGER = ("{}ROCKS", "HELLO{}", "{}WINS", "GO{}GO")  # to offer for a name that cannot be hidden
Seed = int | str | None
OwnWords = frozenset[str] | None  # None for the kit's, so that no cache takes one for the other


def make_polygon(
    answer: str | None = None,
    n: int | None = None,
    *,
    words: Iterable[str] | None = None,
    seed: Seed = None,
) -> PolygonPuzzle:
    """Hide `answer` among n different words, so that no other candidate is a real word.

    The words are plain English ones, or come from `words`. "Real" means in the kit's
    dictionary or in `words`. Raises a ValueError that says why if there is no such puzzle.
    """
    if n is not None and not (isinstance(n, int) and n in SIZES):
        raise Refusal(f"A new polygon has {SIZES[0]} to {SIZES[-1]} corners, not {n!r}.")
    own = None if words is None else frozenset(as_word_set(words))
    rng = random.Random(seed)
    sizes = SIZES if n is None else [n]
    if answer is None:
        for strict in True, False:
            for word in _possible_answers(own, rng):
                if puzzle := _by_letter(own, len(word)).hide(word, sizes, rng, strict):
                    return puzzle
        raise Refusal(f"No word of the list can be hidden among {n or '3 to 12'} others.")
    if not isinstance(answer, str) or not answer.strip():
        raise Refusal(f"The hidden word must be a string of letters only, not {answer!r}.")
    named = capitals(answer.strip())
    if named and (puzzle := _by_letter(own, len(named)).hide(named, sizes, rng)):
        return puzzle
    raise Refusal(_why_not(answer.strip(), n, own))


def make_ladder(
    difficulty: str, length: int = 4, *, words: Iterable[str] | None = None, seed: Seed = None
) -> WordLadderPuzzle:
    """A puzzle with the given rating, between two different words of `length` letters.

    With no `words`, its `word_set` is the familiar words, and its rating also holds on the
    standard list, so that a rarer word is no short cut. Its ends are plain words, and so
    is every word of every shortest ladder in its `word_set`.
    """
    if difficulty not in RATINGS:
        raise Refusal(f"The difficulty is one of {', '.join(RATINGS)}, not {difficulty!r}.")
    if not isinstance(length, int):
        raise Refusal(f"The length is a number of letters, not {length!r}.")
    known = shipped(FAMILIAR) if words is None else frozenset(as_word_set(words))
    graph = _graph(known)
    wider, fit = (_graph(shipped()), plain()) if words is None else (graph, known)
    rng = random.Random(seed)
    islands = graph.components(length)
    everyone = sorted(word for island in islands for word in island & fit)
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
            rated = goal in fit and rating(wider.shortest(start, goal)) == difficulty
            if rated and fit.issuperset(graph.shortest_moves(start, goal)):
                return WordLadderPuzzle(start, goal, set(known))
    raise Refusal(f"The list has no {difficulty} ladder among its words of {length} letters.")


def _why_not(answer: str, n: int | None, own: OwnWords) -> str:
    """What keeps `answer` from being hidden, and a way on that has been tried."""
    if not (word := capitals(answer)):
        odd = next(x for x in answer if not capitals(x))
        kind = "letters that have a capital" if odd.isalpha() else "letters only"
        reason = f"The hidden word must be made of {kind}, and {answer!r} has {odd!r}"
    elif n and (fewest := _fewest_corners(word, own)):
        obstacle = _by_letter(own, len(word)).obstacle(word, n)
        return f"{word} cannot be hidden on {n} corners: {obstacle}; {fewest} corners would work."
    elif own is None and not word.isascii():
        reason = f"{word} cannot be hidden on any polygon: the kit's words use only A to Z"
    else:
        obstacle = _by_letter(own, len(word)).obstacle(word, SIZES[-1])
        reason = f"{word} cannot be hidden on any polygon of 3 to 12 corners: {obstacle}"
    bare = "".join(filter(str.isalnum, unicodedata.normalize("NFD", answer)))
    for form in ["{}", *LONGER] if bare and own is None else ["{}"]:
        if (other := capitals(form.format(bare))) and (fewest := _fewest_corners(other, own)):
            return f"{reason}; {other} would work, on {fewest} corners."
    return f"{reason}; try another spelling or another word."


def _fewest_corners(word: str, own: OwnWords) -> int | None:
    puzzle = _by_letter(own, len(word)).hide(word, SIZES, random.Random(0))
    return len(puzzle.words) if puzzle else None


def _possible_answers(own: OwnWords, rng: random.Random) -> Iterator[str]:
    """Every word that may be picked, in a random order, the most appealing first."""
    for words in _by_appeal(own):
        yield from filter(None, map(capitals, _shuffled(words, rng)))


@lru_cache(maxsize=4)
def _by_appeal(own: OwnWords) -> tuple[list[str], list[str]]:
    words = sorted(word for word in (plain() if own is None else own) if isinstance(word, str))
    pleasant = {word for word in words if 6 <= len(word) <= 9}
    if own is None:
        pleasant = {w for w in pleasant & shipped(20) if not w.endswith(("s", "ed", "ing", "ly"))}
    return [w for w in words if w in pleasant], [w for w in words if w not in pleasant]


@lru_cache(maxsize=64)
def _by_letter(own: OwnWords, length: int) -> WordsByLetter:
    if own is None:
        return WordsByLetter(shipped(FAMILIAR), length, unfit=shipped(FAMILIAR) - plain())
    return WordsByLetter(own, length)


def _shuffled(items: list[str], rng: random.Random) -> Iterator[str]:
    """The items in a random order, paying only for those that are taken."""
    moved: dict[int, int] = {}
    for last in reversed(range(len(items))):
        pick = rng.randrange(last + 1)
        yield items[moved.get(pick, pick)]
        moved[pick] = moved.get(last, last)


_graph = lru_cache(maxsize=4)(WordGraph)
