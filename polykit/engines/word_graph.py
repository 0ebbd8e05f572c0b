"""Fast answers about ladders in one word list.

`shortest_ladder` answers one question with no preparation. `WordGraph` builds an index
first, and repays it when there are many questions.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Set
from difflib import get_close_matches
from itertools import takewhile
from typing import Any, TypeVar

from ..errors import Refusal
from ..wording import clipped, counted
from ..words import shipped
from ..words.word_set import WordSet, alphabet_of
from .layering import layers_from
from .word_index import Index

Node = TypeVar("Node", str, int)


def one_letter_away(word: str, words: Set[str], alphabet: str) -> list[str]:
    """The words that differ from `word` in exactly one place, in alphabetical order."""
    gaps = (_filling(word[:i], word[i + 1 :], words, alphabet) for i in range(len(word)))
    return sorted(other for gap in gaps for other in gap if other != word)


def _filling(left: str, right: str, words: Set[str], alphabet: str) -> Iterator[str]:
    """The words with one letter between `left` and `right`. A join and a split beat a loop."""
    tries = (left + f"{right}\0{left}".join(alphabet) + right).split("\0")
    return filter(words.__contains__, tries)


def differences(a: str, b: str) -> list[int]:
    """The positions at which two words differ, as far as the shorter one goes."""
    return [i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y]


def require_ends(from_word: str, to_word: str, words: Collection[str]) -> None:
    """Refuse, with the cause, unless both are words of the list, of one length."""
    for word in from_word, to_word:
        if not isinstance(word, str):
            raise Refusal(f"A ladder joins two strings, but {word!r} is not a string.")
    if len(from_word) != len(to_word):
        raise Refusal(
            f"A ladder joins words of one length, but {from_word!r} has {len(from_word)} "
            f"letters and {to_word!r} has {len(to_word)}."
        )
    for word in from_word, to_word:
        if word not in words:
            raise Refusal(unknown_word(word, words))


def unknown_word(word: str, words: Iterable[str]) -> str:
    """A sentence that says `word` is not in the list, with the nearest words that are."""
    near = [w for w in words if isinstance(w, str) and abs(len(w) - len(word)) <= 1]
    suggestions = get_close_matches(word.lower(), near, n=3, cutoff=0.6)
    advice = f" (nearest: {', '.join(suggestions)})" if suggestions else ""
    return f"{word!r} is not in the word list{advice}."


def shortest_ladder(from_word: str, to_word: str, words: Iterable[str] | None = None) -> list[str]:
    """A ladder with the fewest moves, both ends included, or [] if there is none."""
    known = as_word_set(words)
    require_ends(from_word, to_word, known)
    alphabet = alphabet_of(known)
    tried: set[tuple[str, str]] = set()

    def fresh_neighbors(word: str) -> list[str]:
        """Skips a gap that a word before it shared, since all that fills it has been found."""
        found: list[str] = []
        for i in range(len(word)):
            if (gap := (word[:i], word[i + 1 :])) not in tried:
                tried.add(gap)
                found += _filling(*gap, known, alphabet)
        return found

    return meet_in_the_middle(from_word, to_word, fresh_neighbors, lambda: defaultdict(type(None)))


def as_word_set(words: Iterable[str] | None) -> Set[str]:
    """The caller's words as a set, not copied if they are one; the shipped list for None."""
    if words is None:
        return shipped()
    if isinstance(words, str) or not isinstance(words, Iterable):
        shown = clipped(repr(words), 40)
        raise Refusal(f"Expected a set of words, not {shown}: load_words(file) gives one.")
    return words if isinstance(words, Set) else WordSet(words)


def meet_in_the_middle(
    start: Node, goal: Node, neighbors: Callable[[Node], Iterable[Node]], blank: Callable[[], Any]
) -> list[Node]:
    """A shortest path, found by growing the smaller of two frontiers, one from each end.

    Each side notes where it came to a node from, in a table made by `blank`: None if not yet.
    """
    if start == goal:
        return [start]
    ours, theirs = blank(), blank()
    ours[start], theirs[goal] = start, goal
    frontier, other_frontier = [start], [goal]
    while frontier:
        if len(frontier) > len(other_frontier):
            frontier, other_frontier, ours, theirs = other_frontier, frontier, theirs, ours
        layer = []
        for node in frontier:
            for neighbor in neighbors(node):
                if ours[neighbor] is None:
                    if theirs[neighbor] is not None:
                        path = _trail(node, ours)[::-1] + _trail(neighbor, theirs)
                        return path if path[0] == start else path[::-1]
                    ours[neighbor] = node
                    layer.append(neighbor)
        frontier = layer
    return []


def _trail(node: Node, came_from: Any) -> list[Node]:
    trail = [node]
    while came_from[node] != node:
        trail.append(node := came_from[node])
    return trail


class WordGraph:
    """An index of a word list as it is now. Each length is indexed when first asked about."""

    def __init__(self, words: Iterable[str] | None = None) -> None:
        self.words = frozenset(as_word_set(words))
        self._indexes: dict[int, Index] = {}

    def neighbors(self, word: str) -> list[str]:
        """The words one move away, in alphabetical order."""
        index, node, _ = self._find(word, word)
        return index.names(index.links[node])

    def shortest(self, a: str, b: str) -> list[str]:
        """A ladder with the fewest moves, or []."""
        index, start, goal = self._find(a, b)
        if index.island[start] is not index.island[goal]:
            return []
        neighbors, size = index.links.__getitem__, len(index.words)
        return index.names(meet_in_the_middle(start, goal, neighbors, lambda: [None] * size))

    def layers(self, word: str) -> list[list[str]]:
        """All that `word` can reach, by distance: itself, its neighbors, theirs, and so on."""
        index, node, _ = self._find(word, word)
        return [index.names(sorted(layer)) for layer in layers_from(node, index.links.__getitem__)]

    def shortest_moves(self, a: str, b: str) -> dict[str, list[str]]:
        """For each word on a shortest ladder, the words that can follow it. Nearest to b first."""
        index, start, goal = self._find(a, b)
        if index.island[start] is not index.island[goal]:
            return {}
        moves: dict[str, list[str]] = {b: []}
        ahead = {goal}
        layers = layers_from(start, index.links.__getitem__)
        for layer in reversed(list(takewhile(ahead.isdisjoint, layers))):
            behind = sorted(node for node in layer if not ahead.isdisjoint(index.links[node]))
            for node in behind:
                moves[index.words[node]] = index.names(n for n in index.links[node] if n in ahead)
            ahead = set(behind)
        return moves

    def count_shortest(self, a: str, b: str) -> int:
        """How many different ladders have the fewest moves."""
        ways: dict[str, int] = {}
        for word, following in self.shortest_moves(a, b).items():
            ways[word] = sum(ways[other] for other in following) if following else 1
        return ways.get(a, 0)

    def all_shortest(self, a: str, b: str) -> Iterator[list[str]]:
        """Every ladder with the fewest moves, one at a time, in alphabetical order."""
        moves = self.shortest_moves(a, b)

        def ladders() -> Iterator[list[str]]:
            stack = [[a]] if moves else []
            while stack:
                ladder = stack.pop()
                if ladder[-1] == b:
                    yield ladder
                stack.extend([*ladder, word] for word in reversed(moves[ladder[-1]]))

        return ladders()

    def components(self, length: int) -> list[set[str]]:
        """The islands: groups of words of this length that ladders connect, largest first."""
        index = self._index(length)
        return [set(index.names(island)) for island in index.islands]

    def hardest(self, length: int) -> list[str]:
        """A longest shortest ladder among the words of this length, or [] if there are none."""
        index = self._index(length)
        return self.shortest(*index.names(index.farthest_pair())) if index.words else []

    def why_impossible(self, a: str, b: str) -> str:
        """A sentence on why no ladder joins two words, or that one does."""
        if ladder := self.shortest(a, b):
            return f"A ladder does join {a} and {b}, in {counted(len(ladder) - 1, 'move')}."
        index, start, goal = self._find(a, b)
        return (
            f"No ladder joins {a} and {b}: {a} is on an island of "
            f"{counted(len(index.island[start]), 'word')}, "
            f"and {b} is on another of {len(index.island[goal]):,}."
        )

    def _index(self, length: int) -> Index:
        if length not in self._indexes:
            words = [w for w in self.words if isinstance(w, str) and len(w) == length]
            self._indexes[length] = Index(words)
        return self._indexes[length]

    def _find(self, a: str, b: str) -> tuple[Index, int, int]:
        try:
            index = self._indexes[len(a)]
            return index, index.number[a], index.number[b]
        except (KeyError, TypeError):
            pass
        require_ends(a, b, self.words)
        self._index(len(a))
        return self._find(a, b)
