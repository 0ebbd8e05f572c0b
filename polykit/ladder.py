"""The word ladder as a puzzle: change one letter at a time, through words of a list."""

from collections.abc import Sequence, Set
from copy import copy
from string import ascii_lowercase
from typing import Self

from .engines.word_graph import as_word_set, differences, one_letter_away, require_ends
from .search import BfsSolver, Puzzle
from .words import load_words
from .words.word_set import WordSet, alphabet_of

LETTERS = ascii_lowercase
TRIVIAL = "trivial"
EASY = "easy"
MEDIUM = "medium"
HARD = "hard"
IMPOSSIBLE = "impossible"
RATINGS = (TRIVIAL, EASY, MEDIUM, HARD, IMPOSSIBLE)


class WordLadderPuzzle(Puzzle):
    """Standing on `from_word`, with `to_word` to reach through the words of `word_set`."""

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
        words = one_letter_away(self.from_word, self.word_set, alphabet_of(self.word_set))
        return [self._moved_to(word) for word in words]

    def get_difficulty(self) -> str:
        """The rating of a shortest ladder."""
        puzzle = copy(self)
        puzzle.word_set = WordSet(self.word_set)  # quicker to search than a plain set
        return rating(BfsSolver().solve(puzzle))

    def _moved_to(self, word: str) -> Self:
        """The same puzzle, with the same set of words, but standing on `word`."""
        puzzle = copy(self)
        puzzle.from_word = word
        return puzzle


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
