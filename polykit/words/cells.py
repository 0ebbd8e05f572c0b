"""What one cell of a table holds: words, or a heading."""

import re
from collections.abc import Iterable

Row = list[str]
Column = str | int | None  # a header's name, a number from 1, "all", or no choice

# What may stand between a word and its definition.
DEFINITION = "|".join(
    [
        r" +[-–—]+ +",  # cat - a pet
        r"- +",  # cat- a pet
        r"[–—→]",  # cat–a pet
        r"(?<!\d):",  # cat: a pet, but not 10:30
        r"=>?",
        r"->",
        r" # ",
        r" // ",
        r"(?<=[^\W\d])  +(?=[^\W\d]+ [^\W\d])",  # two spaces, if several words follow
    ]
)
QUOTES = '"“”„«»'
APOSTROPHES = "'‘’"  # these are quotation marks only at both ends of a word
_WORD_HEADING = re.compile(
    r"(\w+ |head|key)?words?|word ?list|terms?|lemmas?|vocab(ulary)?|spellings?"
    "|woord(en)?|mots?|wort|wörter|begriff|palabras?"
)
_OTHER_HEADING = re.compile(
    "#|(id|no|number|rank|count|freq|frequency|level|week|unit|definition|meaning|translation"
    "|example|hint|clue|note|pos|part of speech|type|category|topic|synonym|antonym)s?"
)


def entries_in(cell: str) -> list[str]:
    """The word in `cat - a pet`, the words in `cat, dog`, none in `12`, or else the cell."""
    if cell.isalpha():
        return [cell]
    before_definition = re.split(rf"\t|{DEFINITION}", cell.strip())[0]
    pieces = re.split("[,;]", before_definition)
    parts = [_unquoted(piece) for piece in pieces if piece.strip()]
    if parts and all(part.isalpha() for part in parts):
        return parts
    has_a_letter = any(char.isalpha() for char in cell)
    return [cell.strip()] if has_a_letter else []


def holds_words(cell: str) -> bool:
    """Does the cell offer single words, and nothing else?"""
    entries = entries_in(cell)
    return bool(entries) and all(entry.isalpha() for entry in entries)


def cells_in_column(index: int, rows: list[Row]) -> list[str]:
    """The cells of a column that are not empty."""
    return [row[index] for row in rows if index < len(row) and row[index]]


def named_columns(row: Row, column: Column) -> list[int]:
    """The positions of the cells with the name asked for, or else with one like "word"."""
    if not isinstance(column, str):
        return [i for i, cell in enumerate(row) if _WORD_HEADING.fullmatch(_name(cell))]
    if _name(column) == "all":
        return []
    return [i for i, cell in enumerate(row) if _name(cell) == _name(column)]


def is_other_heading(cell: str) -> bool:
    """Is this a usual heading for what goes beside words, such as "meaning" or "count"?"""
    return bool(_OTHER_HEADING.fullmatch(_name(cell)))


def columns_of_words(header: Row, body: list[Row]) -> list[int]:
    """The columns that are at least half single words, and have no header like "meaning"."""
    found = []
    for index in range(max(map(len, body), default=0)):
        if index < len(header) and is_other_heading(header[index]):
            continue
        cells = cells_in_column(index, body)
        if cells and not most(not holds_words(cell) for cell in cells):
            found.append(index)
    return found


def most(facts: Iterable[object]) -> bool:
    """Are more than half of these true?"""
    truths = [bool(fact) for fact in facts]
    return truths.count(True) > truths.count(False)


def _unquoted(text: str) -> str:
    """The text without quotation marks. The apostrophe of `'ll` or `goin'` is part of it."""
    text = text.strip(" " + QUOTES)
    if text.startswith(tuple(APOSTROPHES)) and text.endswith(tuple(APOSTROPHES)):
        return text.strip(" " + APOSTROPHES)
    return text


def _name(heading: str) -> str:
    """A heading without its decoration: `Head_word (noun):` is "head word"."""
    return heading.lower().replace("_", " ").partition("(")[0].strip(' ":.*')
