"""`load_words`: from a path to a set of words, or to one sentence on why not."""

import warnings
from itertools import filterfalse
from os import PathLike
from pathlib import Path

from ..errors import Refusal
from ..wording import clipped, counted
from .common import MissingWordListError, SkippedWordsWarning, WordListError, normalize
from .scowl import shipped
from .word_set import WordSet

EXAMPLES = 3  # of what was skipped, in the warning


def load_words(
    path: str | PathLike[str] | None = None,
    *,
    column: str | int | None = None,
    encoding: str | None = None,
    skip_capitals: bool = False,
) -> set[str]:
    """Return a new set of the words in a file, in lowercase; with no path, the shipped list.

    `column` says where a table keeps its words: a header name, a number from 1, or "all".
    `encoding` is for text that is not Unicode. `skip_capitals` leaves out entries with a capital,
    such as names. One SkippedWordsWarning tells what else was skipped.
    A file that is missing, empty, ambiguous or not a word list raises WordListError.
    """
    if path is None:
        if column is not None or encoding is not None:
            raise WordListError("A column or encoding was given, but no file of words.")
        return WordSet(shipped())
    if not isinstance(path, str | PathLike):
        raise WordListError(f"load_words needs a file's name, not {clipped(repr(path), 40)}.")
    if isinstance(column, str):
        column = int(column) if column.strip().isdecimal() else normalize(column)
    skipped: list[str] = []
    try:
        entries = _read(Path(path).expanduser(), column, encoding, skipped)
    except FileNotFoundError:
        raise MissingWordListError(f"Cannot read {path}: there is no such file.") from None
    except (OSError, Refusal) as cause:
        raise WordListError(f"Cannot read {path}: {getattr(cause, 'strerror', cause)}.") from None
    single = list(filter(str.isalpha, entries))
    if skip_capitals and single:
        single = [entry for entry in single if entry == entry.lower()]
        if not single:
            raise WordListError(f"Every word in {path} has a capital, so all would be left out.")
    words = WordSet(normalize(" ".join(single)).split())
    skipped += filterfalse(str.isalpha, entries)
    skipped = [text.strip() for text in skipped if any(map(str.isalpha, text))]
    some = ", ".join(repr(clipped(text, 40)) for text in skipped[:EXAMPLES])
    if len(skipped) > EXAMPLES:
        some += ", …"
    if not words:
        only = f", only {some}" if skipped else ""
        raise WordListError(f"Cannot read {path}: it has no single words{only}.")
    if skipped:
        why = "as a title or header, as outside the list, or as not all letters"
        message = f"Skipped {counted(len(skipped), 'item')} of {path} {why}: {some}."
        warnings.warn(message, SkippedWordsWarning, stacklevel=2)
    return words


def _read(
    path: Path, column: str | int | None, encoding: str | None, skipped: list[str]
) -> list[str]:
    # Imported here so that a notebook on the shipped list never waits for the file readers.
    from . import files, lines

    data = files.read_bytes(path)
    sheet = data.startswith(b"PK\x03\x04")
    text = files.sheet_text(data, column, skipped) if sheet else files.text_of(data, encoding, path)
    sheet |= path.name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
    return lines.entries(files.tidy(text), column, sheet, skipped)
