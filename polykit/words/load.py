"""`load_words`: from a path to a set of words, or to one sentence on why not."""

import warnings
from itertools import filterfalse
from os import PathLike
from pathlib import Path

from .common import MissingWordListError, SkippedWordsWarning, Unreadable, WordListError, normalize
from .scowl import shipped
from .word_set import WordSet


def load_words(
    path: str | PathLike[str] | None = None, *, column: str | int | None = None
) -> set[str]:
    """Return a new set of the words in a file, in lowercase; with no path, the shipped list.

    `column` says where a table keeps its words: a header name, a number from 1, or "all".
    Entries that are not all letters are left out, with one SkippedWordsWarning.
    A file that is missing, empty, ambiguous or not a word list raises WordListError.
    """
    if path is None:
        if column is not None:
            raise WordListError("A column was given, but no file of words to find it in.")
        return WordSet(shipped())
    if isinstance(column, str):
        column = int(column) if column.strip().isdecimal() else normalize(column)
    try:
        entries = _read_entries(Path(path).expanduser(), column)
    except FileNotFoundError:
        raise MissingWordListError(f"Cannot read {path}: there is no such file.") from None
    except OSError as error:
        raise WordListError(f"Cannot read {path}: {error.strerror or error}.") from None
    except Unreadable as cause:
        raise WordListError(f"Cannot read {path}: {cause}.") from None

    # The entries are stripped and composed already, so lower() is all of normalize() they need.
    lowered = list(map(str.lower, entries))
    skipped = list(filterfalse(str.isalpha, lowered))
    words = WordSet(lowered)
    words.difference_update(skipped)
    example = repr(skipped[0][:40]) if skipped else ""
    if not words:
        detail = f", only entries that are not all letters, such as {example}" if skipped else ""
        raise WordListError(f"Cannot read {path}: it has no words{detail}.")
    if skipped:
        count = f"{len(skipped):,} entries" if len(skipped) > 1 else "1 entry"
        which = "are not all letters, such as" if len(skipped) > 1 else "is not all letters:"
        message = f"Skipped {count} of {path} that {which} {example}."
        warnings.warn(message, SkippedWordsWarning, stacklevel=2)
    return words


def _read_entries(path: Path, column: str | int | None) -> list[str]:
    # Imported here so that a notebook on the shipped list never pays for the file readers.
    from . import files, lines, workbook

    data = files.read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        return workbook.entries(data, column)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    return lines.entries(files.decode(data), column, spreadsheet=suffix in (".csv", ".tsv"))
