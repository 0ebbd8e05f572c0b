"""New puzzles. One seed gives one puzzle, in every process and whatever was made before."""

import random
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from ..errors import Refusal
from ..ladder import IMPOSSIBLE, RATINGS, WordLadderPuzzle, rating
from ..words import FAMILIAR, WordSet, plain, shipped
from .hiding import PolygonPuzzle, WordsByLetter, capitals
from .word_graph import WordGraph, as_word_set

SIZES = range(3, 13)
OFFERS = ("{}", "{}ROCKS", "HELLO{}", "{}WINS", "GO{}GO")  # for a name that cannot be hidden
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
        for strict, group in product([True, False], _by_appeal(own)):
            for word in filter(None, map(capitals, _shuffled(group, rng))):
                if puzzle := _by_letter(own, len(word)).hide(word, sizes, rng, strict):
                    return puzzle
        raise Refusal(f"No word of the list can be hidden among {n or '3 to 12'} others.")
    if not isinstance(answer, str) or not (answer := answer.strip()):
        raise Refusal(f"The hidden word must be a string of letters only, not {answer!r}.")
    named = capitals(answer)
    if named and (puzzle := _by_letter(own, len(named)).hide(named, sizes, rng)):
        return puzzle
    raise Refusal(_why_not(answer, n, own))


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
    for start in _shuffled([] if difficulty == IMPOSSIBLE and len(islands) < 2 else everyone, rng):
        layers = graph.layers(start)
        if difficulty == IMPOSSIBLE:
            goals = sorted(set(everyone).difference(*layers))
        else:
            fitting = [x for k, x in enumerate(layers) if k and rating(range(k + 1)) == difficulty]
            goals = [word for layer in fitting[:3] for word in layer]  # hard, yet done by hand
        for goal in _shuffled(goals, rng):
            rated = goal in fit and rating(wider.shortest(start, goal)) == difficulty
            if rated and fit.issuperset(graph.shortest_moves(start, goal)):
                return WordLadderPuzzle(start, goal, WordSet(known))
    raise Refusal(f"The list has no {difficulty} ladder among its words of {length} letters.")


def _why_not(answer: str, n: int | None, own: OwnWords) -> str:
    """What keeps `answer` from being hidden, and a way on that has been tried."""
    if word := capitals(answer):
        obstacle = _by_letter(own, len(word)).obstacle
        if n and (k := _fewest_corners(word, own)):
            reason = f"{word} cannot be hidden on {n} corners: {obstacle(word, n)}"
            return f"{reason}; {k} corners would work."
        reason = f"{word} cannot be hidden on any polygon: {obstacle(word, SIZES[-1])}"
    else:
        odd = next(x for x in unicodedata.normalize("NFC", answer) if not capitals(x))
        kind = "letters that have a capital" if odd.isalpha() else "letters only"
        reason = f"The hidden word must be made of {kind}, and {answer!r} has {odd!r}"
    bare = "".join(filter(str.isalnum, unicodedata.normalize("NFD", answer)))
    for other in filter(None, (capitals(form.format(bare)) for form in OFFERS if bare)):
        if k := _fewest_corners(other, own):
            return f"{reason}; {other} would work, on {k} corners."
    return f"{reason}; try another spelling, word or word list."


def _fewest_corners(word: str, own: OwnWords) -> int | None:
    puzzle = _by_letter(own, len(word)).hide(word, SIZES, random.Random(0))
    return len(puzzle.words) if puzzle else None


@lru_cache(maxsize=4)
def _by_appeal(own: OwnWords) -> tuple[list[str], list[str]]:
    """The words that may be picked as answers: the pleasant ones, and the rest."""
    words = sorted(word for word in (plain() if own is None else own) if isinstance(word, str))
    pleasant = {word for word in words if 6 <= len(word) <= 9}
    if own is None:
        pleasant = {w for w in pleasant & shipped(20) if not w.endswith(("s", "ed", "ing", "ly"))}
    return [w for w in words if w in pleasant], [w for w in words if w not in pleasant]


@lru_cache(maxsize=64)
def _by_letter(own: OwnWords, length: int) -> WordsByLetter:
    known = shipped(FAMILIAR) if own is None else own
    return WordsByLetter(known, length, unfit=known - plain() if own is None else set())


def _shuffled(items: list[str], rng: random.Random) -> Iterator[str]:
    """Every item in a random order, after a few quick picks that mostly save the shuffle."""
    yield from rng.choices(items, k=min(len(items), 8))
    yield from rng.sample(items, len(items))


_graph = lru_cache(maxsize=4)(WordGraph)
