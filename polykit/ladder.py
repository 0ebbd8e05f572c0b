"""The word ladder as a puzzle: change one letter at a time, through words of a list."""

from collections.abc import Sequence, Set
from string import ascii_lowercase
from typing import Self

from .engines.word_graph import alphabet_of, as_word_set, differences, one_letter_away, require_ends
from .search import BfsSolver, Puzzle
from .words import load_words

LETTERS = ascii_lowercase
TRIVIAL = "trivial"
EASY = "easy"
MEDIUM = "medium"
HARD = "hard"
IMPOSSIBLE = "impossible"
RATINGS = (TRIVIAL, EASY, MEDIUM, HARD, IMPOSSIBLE)


class WordLadderPuzzle(Puzzle):
    """Standing on `from_word`, with `to_word` to reach through the words of `word_set`."""

    _handed_down: tuple[Set[str], int, str] | None = None  # a set, its size and its alphabet

    def __init__(self, from_word: str, to_word: str, word_set: Set[str] | None = None) -> None:
        Puzzle.__init__(self)
        self.from_word = from_word
        self.to_word = to_word
        self.word_set = load_words() if word_set is None else as_word_set(word_set)
        require_ends(from_word, to_word, self.word_set)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, WordLadderPuzzle)
            and (self.from_word, self.to_word) == (other.from_word, other.to_word)
            and (self.word_set is other.word_set or self.word_set == other.word_set)
        )

    def __str__(self) -> str:
        return f"{self.from_word} -> {self.to_word}"

    def __repr__(self) -> str:
        return f"<{self}>"

    def is_solved(self) -> bool:
        return self.from_word == self.to_word

    def extensions(self) -> list[Self]:
        """One puzzle for each word one letter away, in alphabetical order."""
        alphabet = self._alphabet()
        words = one_letter_away(self.from_word, self.word_set, alphabet)
        return [self._moved_to(word, alphabet) for word in words]

    def get_difficulty(self) -> str:
        """The rating of a shortest ladder."""
        return rating(BfsSolver().solve(self))

    def _moved_to(self, word: str, alphabet: str) -> Self:
        state = object.__new__(type(self))
        vars(state).update(vars(self), from_word=word)
        state._handed_down = self.word_set, len(self.word_set), alphabet
        return state

    def _alphabet(self) -> str:
        """The letters worth trying, such as é where the set has one.

        Finding them means reading the whole set, too slow for every state of a search. So
        a state made by `extensions` uses its parent's, once, unless the set's size changed.
        """
        words, size, alphabet = self._handed_down or (None, 0, "")
        self._handed_down = None
        fresh = words is self.word_set and size == len(self.word_set)
        return alphabet if fresh else alphabet_of(self.word_set)


def rating(shortest: Sequence[object]) -> str:
    """How hard a puzzle is, given a shortest path through it ([] for none)."""
    if not shortest:
        return IMPOSSIBLE
    moves = len(shortest) - 1
    if moves <= 1:
        return TRIVIAL
    if moves == 2:
        return EASY
    return MEDIUM if moves <= 4 else HARD


def illegal_move(word: str, next_word: str, words: Set[str]) -> str | None:
    """Why `next_word` cannot follow `word` on a ladder, or None if it can."""
    if len(next_word) != len(word):
        return f"{next_word!r} does not have {len(word)} letters."
    if (changed := len(differences(word, next_word))) != 1:
        return f"From {word!r} to {next_word!r}, {changed} letters change. A move changes one."
    if next_word not in words:
        return f"{next_word!r} is not in the word list."
    return None


def word_of(state: object) -> str:
    """The part of a state's text that changes: `cold` for `cold -> warm`."""
    return str(state).partition(" -> ")[0]
