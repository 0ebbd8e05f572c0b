"""What the parts of polykit.words share: how a word is spelled, and how trouble is told."""

import unicodedata

from ..errors import Refusal


class WordListError(Refusal):
    """A word list cannot be read. The message names the file and the cause."""


class MissingWordListError(WordListError, FileNotFoundError):
    """There is no such word list."""


class SkippedWordsWarning(UserWarning):
    """Some entries of a word list were left out."""


def normalize(text: str) -> str:
    """Spell a typed word as the word lists do: stripped, lowercase, with accents composed."""
    # Not casefold(), which would turn the German ß into ss and change the word's length.
    # lower() leaves the dot of the Turkish İ as a mark of its own.
    return unicodedata.normalize("NFC", text.strip().lower().replace("i\u0307", "i"))
