"""From rows to cells of words: the rule for titles and headers, and the choice of a column."""

import re
from collections.abc import Iterable, Sequence

from ..errors import Refusal
from ..wording import clipped

Row = list[str]
Column = str | int | None

TOP = 1000  # this many rows decide how all are read
DEFINITION = r" +[-–—]+ +|- +|[–—→]|(?<!\d):|=>?|->| # | // |(?<=[^\W\d])  +(?=[^\W\d]+ [^\W\d])"
_WORD_HEADING = re.compile(
    r"(\w+ |head|key)?words?|word ?list|terms?|lemmas?|vocab(ulary)?|spellings?"
    "|woord(en)?|mots?|wort|wörter|begriff|palabras?"
)
_OTHER_HEADING = re.compile(
    "#|(id|no|number|rank|count|freq|frequency|level|week|unit|definition|meaning|translation"
    "|example|hint|clue|note|pos|part of speech|type|category|topic|synonym|antonym)s?"
)


def cells_of_words(
    rows: list[Row], column: Column, separator: str, sheet: bool, skipped: list[str]
) -> list[str]:
    """The cells of the column of words. A `sheet` is a file that a spreadsheet saved."""
    header, start = find_header(rows[:TOP], column, separator, sheet)
    body = [row for row in rows[start:] if any(row) and (row != header or len(row) == 1)]
    named = headed(header, column)
    skipped += [" ".join(row) for row in rows[:start] if not (row is header and named)]
    if named and column is None:
        skipped += [f"column {i + 1}" for i in _wordy(header, body[:TOP]) if i not in named]
    if body[2:] and re.fullmatch(r"Total( [\d.,]*)+", " ".join(body[-1]).strip().title()):
        skipped.append(" ".join(body.pop()))
    if not body or (index := _choose(header, body[:TOP], column, separator, sheet)) is None:
        return [cell for row in body for cell in row]
    skipped += [" ".join(row) for row in body if not any(row[index : index + 1])]
    return _cells(index, body)


def find_header(rows: list[Row], column: Column, separator: str, sheet: bool) -> tuple[Row, int]:
    """The header, or [] for none, and the number of the first row below it and any titles."""
    table = separator != " " and bool(separator or sheet)
    for n, row in enumerate(rows[:30]):
        if is_header(row, column) and (table or isinstance(column, str)):
            return row, n + 1
    header: Row = []
    for n, row in enumerate(rows[:30]):
        several = sum(map(bool, row)) > 1
        if sheet and (named := headed(row, None)):
            wordy = _wordy([], rows[n + 1 :])
            is_title = " " in "".join(row) or wordy and not set(named) & set(wordy)
            if several or not is_title:
                return row, n + 1
        if sheet and any(map(_is_other_heading, row[1:])):
            return row, n + 1
        if not _is_unlike(row, rows[n + 1 :], table):
            return header, n
        header = row if several and table else header
    return [], 0


def _is_unlike(row: Row, below: list[Row], table: bool) -> bool:
    """Has the row no word, a word above numbers, or capitals above small letters?"""
    cells = [(cell, _cells(i, below)) for i, cell in enumerate(row) if cell]
    filled = any(map(any, below))
    words = [(cell, others) for cell, others in cells if _is_word(cell)]
    if not words or any(most(other[0].isdigit() for other in others) for _, others in words):
        return True
    if len(cells) == 1 and (re.match(r"[A-Z]\w*:", cells[0][0]) or filled and not cells[0][1]):
        return True  # "Class: 4b" over another layout, or a title beside the table's columns
    set_apart = bool(below) and not any(below[0]) or len(row) == 1 and bool(headed(row, None))
    return (set_apart or table and not any(cell[0].islower() for cell, _ in cells)) and any(
        cell[0].isupper() and sum(other[0].islower() for other in others) >= 0.9 * len(others) > 0
        for cell, others in cells
    )


def _choose(
    header: Row, body: list[Row], column: Column, separator: str, sheet: bool
) -> int | None:
    """The index of the column of words, or None for every cell."""
    width = max(map(len, [header, *body]))
    named = headed(header, column)
    if isinstance(column, int) and 1 <= column <= width:
        return column - 1
    if column not in (None, "all") and (isinstance(column, int) or not named):
        raise Refusal(f"it has no column {column!r}, only {_listed(range(width), header, body)}")
    if separator == DEFINITION and not column and not most(entries_in(r[-1])[2:] for r in body):
        return named[0] if named else 0  # but in "pets: cat, dog, hen" either side may be meant
    if column == "all" or width == 1 or not header and (separator == " " or len(body) == 1):
        return None
    wordy = _wordy(header, body)
    repeats = any(len(set(cells := _cells(i, body))) * 2 <= len(cells) > 2 for i in wordy)
    if len(wordy) > 2 and not (header or sheet or repeats):
        return None  # many words on a line, since no column holds categories
    if wordy and not header:  # in "der Hund, dog", the words may be the ones with an article
        wordy[:0] = [i for i in range(wordy[0]) if most(c.count(" ") == 1 for c in _cells(i, body))]
    if len(choices := named or wordy or range(width)) > 1:
        raise Refusal(
            f"the words could be in column {_listed(choices, header, body)}; "
            "choose a column by its header or number, or column 'all' for every cell"
        )
    return choices[0]


def _wordy(header: Row, body: list[Row]) -> list[int]:
    """The columns that are at least half single words, and have no header like "meaning"."""
    return [
        i
        for i in range(max(map(len, body), default=0))
        if _cells(i, body) and not most(not _is_word(cell) for cell in _cells(i, body))
        if not any(map(_is_other_heading, header[i : i + 1]))
    ]


def _listed(columns: Sequence[int], header: Row, body: list[Row]) -> str:
    tops = {i: "".join(_cells(i, [header, *body])[:1]) for i in columns[:8]}
    return " or ".join(f"{i + 1} ({clipped(top, 20)!r})" for i, top in tops.items())


def entries_in(cell: str) -> list[str]:
    """The word in `cat - a pet`, the words in `cat, dog`, none in `12`, or else the cell."""
    if cell.isalpha():
        return [cell]
    bare = re.split(rf"\t|{DEFINITION}", cell.strip())[0]
    parts = [part.strip(" \"'“”„«»‘’") for part in re.split("[,;]", bare) if part.strip()]
    if parts and all(map(str.isalpha, parts)):
        return parts
    return [cell.strip()] if any(map(str.isalpha, cell)) else []


def is_header(row: Row, column: Column) -> bool:
    """Has the row the name asked for, or else a cell like "word" beside one like "meaning"?"""
    asked = isinstance(column, str)
    return bool(headed(row, column)) and (asked or any(map(_is_other_heading, row)))


def headed(row: Row, column: Column) -> list[int]:
    """The positions of the cells with the name asked for, or else with one like "word"."""
    if isinstance(column, str):
        return [i for i, cell in enumerate(row) if _name(cell) == _name(column) != "all"]
    return [i for i, cell in enumerate(row) if _WORD_HEADING.fullmatch(_name(cell))]


def most(facts: Iterable[object]) -> bool:
    return sum(1 if fact else -1 for fact in facts) > 0


def _cells(index: int, rows: list[Row]) -> list[str]:
    return [row[index] for row in rows if index < len(row) and row[index]]


def _name(cell: str) -> str:
    return cell.lower().replace("_", " ").partition("(")[0].strip(' ":.*')


def _is_other_heading(cell: str) -> bool:
    return bool(_OTHER_HEADING.fullmatch(_name(cell)))


def _is_word(cell: str) -> bool:
    return all(map(str.isalpha, entries_in(cell) or [""]))
