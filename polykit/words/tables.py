"""From rows to cells of words: leave out the titles and totals, and choose a column."""

import re
from collections.abc import Sequence

from ..errors import Refusal
from ..wording import clipped
from .cells import (
    DEFINITION,
    Column,
    Row,
    cells_in_column,
    columns_of_words,
    entries_in,
    most,
    named_columns,
)
from .titles import find_header

TOP = 1000  # this many rows decide how all are read
SEVERAL = 3  # the fewest rows, columns or entries that show a pattern
MAX_LISTED = 8  # the columns that a message names


def cells_of_words(
    rows: list[Row], column: Column, separator: str, sheet: bool, skipped: list[str]
) -> list[str]:
    """The cells of the column of words. What is left out is added to `skipped`.

    A `sheet` is a file that a spreadsheet saved.
    """
    header, start = find_header(rows[:TOP], column, separator, sheet)
    body = [row for row in rows[start:] if any(row) and not _repeats_header(row, header)]
    named = named_columns(header, column)
    for row in rows[:start]:
        if not (named and row is header):  # a header that names the words is no loss
            skipped.append(" ".join(row))
    if named and column is None:
        others = [i for i in columns_of_words(header, body[:TOP]) if i not in named]
        skipped += [f"column {i + 1}" for i in others]
    if len(body) >= SEVERAL and _is_totals(body[-1]):
        skipped.append(" ".join(body.pop()))
    if not body:
        return []
    index = _choose_column(header, body[:TOP], column, separator, sheet)
    if index is None:
        return [cell for row in body for cell in row]
    skipped += [" ".join(row) for row in body if index >= len(row) or not row[index]]
    return cells_in_column(index, body)


def _repeats_header(row: Row, header: Row) -> bool:
    """As at the top of each page. Under a lone "word", though, "word" is a word."""
    return row == header and len(row) > 1


def _is_totals(row: Row) -> bool:
    return bool(re.fullmatch(r"Total( [\d.,]*)+", " ".join(row).strip().title()))


def _choose_column(
    header: Row, body: list[Row], column: Column, separator: str, sheet: bool
) -> int | None:
    """The index of the column of words, or None for every cell."""
    width = max(len(row) for row in [header, *body])
    named = named_columns(header, column)
    if column == "all":
        return None
    if isinstance(column, int) and 1 <= column <= width:
        return column - 1
    if isinstance(column, int) or (isinstance(column, str) and not named):
        raise Refusal(f"it has no column {column!r}, only {_listed(range(width), header, body)}")
    if separator == DEFINITION and not column and not _lists_its_members(body):
        return named[0] if named else 0
    if width == 1:
        return None
    if header:
        choices = named or columns_of_words(header, body)
    elif _is_lines_of_words(body, separator, sheet):
        return None
    else:
        choices = _choices_without_header(body)
    choices = choices or list(range(width))
    if len(choices) > 1:
        raise Refusal(
            f"the words could be in column {_listed(choices, header, body)}; "
            "choose a column by its header or number, or column 'all' for every cell"
        )
    return choices[0]


def _lists_its_members(body: list[Row]) -> bool:
    """In "pets: cat, dog, hen", the right side is no definition, and either side may be meant."""
    return most(len(entries_in(row[-1])) >= SEVERAL for row in body)


def _is_lines_of_words(body: list[Row], separator: str, sheet: bool) -> bool:
    """Are these rows, which have no header, just many words on a line?"""
    if separator == " " or len(body) == 1:
        return True
    columns = columns_of_words([], body)
    if sheet or len(columns) < SEVERAL:
        return False
    return not any(_holds_categories(cells_in_column(index, body)) for index in columns)


def _holds_categories(cells: list[str]) -> bool:
    """Do the cells repeat themselves, so that at most half of them differ?"""
    return len(cells) >= SEVERAL and len(set(cells)) <= len(cells) / 2


def _choices_without_header(body: list[Row]) -> list[int]:
    """The columns of words. In "der Hund, dog", the one with the articles may be meant too."""
    columns = columns_of_words([], body)
    if not columns:
        return []
    with_articles = [
        index
        for index in range(columns[0])
        if most(cell.count(" ") == 1 for cell in cells_in_column(index, body))
    ]
    return with_articles + columns


def _listed(columns: Sequence[int], header: Row, body: list[Row]) -> str:
    """Columns by their numbers and first cells: 1 ('English') or 2 ('French')."""
    names = []
    for index in columns[:MAX_LISTED]:
        cells = cells_in_column(index, [header, *body])
        first = cells[0] if cells else ""
        names.append(f"{index + 1} ({clipped(first, 20)!r})")
    return " or ".join(names)
