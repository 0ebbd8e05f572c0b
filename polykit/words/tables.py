"""The entries of a table: find its header, and the column that holds the words."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from .common import Unreadable

Row = list[str]
T = TypeVar("T")

TOP = 30  # a header is looked for in this many rows

# Headers in English, Dutch, French, German and Spanish.
_WORD_LABEL = re.compile(
    "(head|key)?words?|word ?list|terms?|lemmas?|vocab(ulary)?|spellings?"
    "|woord(en)?|mots?|wort|wörter|begriff|palabras?"
)
_OTHER_LABEL = re.compile(
    "#|(id|no|nr|number|rank|index|count|freq|frequency|length|score|level|grade|week|unit"
    "|definition|meaning|description|translation|example|sentence|hint|clue|note|comment"
    "|pos|part of speech|type|category|topic|difficulty|syllable|gloss|synonym|antonym)s?"
    "|aantal|betekenis|définition|fréquence|anzahl|häufigkeit|bedeutung|definición"
)
_LANGUAGE = re.compile("english|dutch|french|german|spanish|italian|latin")
_NO_VALUE = re.compile(r"n/?a|nan|none|null|unknown|[-–?]*")
_PART_OF_SPEECH = re.compile("n|v|adj|adv|noun|verb|adjective|adverb|pronoun|preposition")
_NUMBER = re.compile(r"[-+(]?[\d.,' ]*\d(e[-+]?\d+)?[%.)]?")
_NOTE = re.compile(r"\s*(\(.*\)|\[.*\])$")
_QUOTES = ' "“”„«»'


def sample(items: Sequence[T]) -> list[T]:
    """Return the items that are not blank, thinned out evenly to about a thousand."""
    thinned = [item for item in items[:: len(items) // 1000 | 1] if item and item != [""]]
    return thinned or [item for item in items if item][:1000]


def most(facts: Sequence[bool]) -> bool:
    return sum(facts) * 2 > len(facts)


def stands_out(cell: str, others: Sequence[str]) -> bool:
    """Say whether `cell` has a capital and the others have none, as a title or header does."""
    initials = [match[0] for other in others if (match := re.search(r"[^\W\d_]", other))]
    lower = sum(map(str.islower, initials))
    return cell[:1].isupper() and lower >= 0.9 * len(initials) > 0


def is_label_row(row: Row) -> bool:
    """Say whether a row has a header for words and a usual header for something else."""
    labels = list(map(_label, row))
    if any(map(_NUMBER.fullmatch, labels)):
        return False
    return any(map(_WORD_LABEL.fullmatch, labels)) and any(map(_OTHER_LABEL.fullmatch, labels))


def names_words(rows: list[Row], column: str | int | None) -> bool:
    """Say whether a table has the header asked for, or else one such as "word"."""
    start = _find_header(rows, column, spreadsheet=True)
    return start is not None and bool(_named(rows[start], column))


def cell_entries(cell: str) -> list[str]:
    """Return the word in `"cat"` or `cat (noun)`, the words in `cat, dog`, or the cell as is."""
    if cell.isalpha():
        return [cell]
    bare = re.sub("^['‘](.*)['’]$", r"\1", _NOTE.sub("", cell.strip(_QUOTES)))
    parts = [part.strip() for part in re.split("[,;]", bare) if part.strip()]
    return parts if all(map(str.isalpha, parts)) else [cell]


def entries(
    rows: list[Row], column: str | int | None, *, spreadsheet: bool, spaced: bool = False
) -> list[str]:
    """Return the entries of the chosen column, or of the one that plainly holds the words.

    In a `spreadsheet` a header is likely and columns have a meaning. Where cells were only
    `spaced` apart, they are more likely just many words on a line.
    """
    start = _find_header(rows, column, spreadsheet)
    header = [] if start is None else rows[start]
    body = [row for row in rows[0 if start is None else start + 1 :] if any(row)]
    if _filled(header) > 1:
        body = [row for row in body if row != header]  # repeated on each page
    body = _without_title_and_total(body, titled=start is None)
    if not body:
        return []
    index = _choose(header, body, column, spreadsheet, spaced)
    if index is None:
        cells = [cell for row in body for cell in row if not _NUMBER.fullmatch(cell)]
    else:
        cells = _column(body, index)
    return [entry for cell in cells if cell for entry in cell_entries(cell)]


def _label(cell: str) -> str:
    return _NOTE.sub("", cell.lower().replace("_", " ")).strip(_QUOTES + ":.*")


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _column(rows: list[Row], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row) and row[index]]


def _is_word(cell: str) -> bool:
    return all(map(str.isalpha, cell_entries(cell) or [""]))


def _named(header: Row, column: str | int | None) -> list[int]:
    """Return the columns with the name asked for; or else headed "word", or "... word"."""
    labels = list(map(_label, header))
    if isinstance(column, str) and column != "all":
        return [i for i, label in enumerate(labels) if label == _label(column)]
    exact = [i for i, label in enumerate(labels) if _WORD_LABEL.fullmatch(label)]
    return exact or [i for i, label in enumerate(labels) if re.fullmatch(r"\w+ words?", label)]


def _find_header(rows: list[Row], column: str | int | None, spreadsheet: bool) -> int | None:
    """Return the number of the header row, which may have title rows above it."""
    sizes = Counter(_filled(row) for row in sample(rows) if any(row))
    wide = sum(count for size, count in sizes.items() if size > 1) * 2 >= sizes.total()
    first = True  # whether only titles have come so far
    found = None
    for number, row in enumerate(rows[:TOP]):
        indexed = len(row) == 2 and not row[0]  # ",word", as pandas writes it
        if not any(row) or (wide and _filled(row) < 2 and not indexed):
            continue
        below = sample(rows[number + 1 :])
        named = _named(row, column)
        asked = isinstance(column, str) and column != "all"
        set_apart = first or (_filled(row) > 1 and (spreadsheet or not any(rows[number - 1])))
        if named and (asked or (set_apart and is_label_row(row))):
            return number
        if first and _is_header(row, below, bool(named), spreadsheet):
            found = number
            if named and _WORD_LABEL.fullmatch(_label(row[named[0]])):
                return found
        # In one column, a title is a phrase or has a blank row under it.
        set_apart = number + 1 < len(rows) and not any(rows[number + 1])
        titles = found == number or set_apart or not _is_word("".join(row))
        first = first and _filled(row) == 1 and titles and number < 5
    return found


def _is_header(row: Row, below: list[Row], named: bool, spreadsheet: bool) -> bool:
    cells = [(cell, _column(below, index)) for index, cell in enumerate(row) if cell]
    over_numbers = [
        not (_NUMBER.fullmatch(cell) or _NO_VALUE.fullmatch(cell.lower()))
        for cell, others in cells
        if most([bool(_NUMBER.fullmatch(other)) for other in others])
    ]
    if over_numbers and len(cells) > 1:
        return all(over_numbers)
    if any(len(cell.split()) > 3 or _NUMBER.fullmatch(cell) for cell, _ in cells):
        return False
    if len(cells) > 1 and all(_LANGUAGE.fullmatch(_label(cell)) for cell, _ in cells):
        return True
    capitals = all(cell[0].isupper() for cell, _ in cells) and any(
        stands_out(cell, others) for cell, others in cells
    )
    if spreadsheet:
        labelled = len(cells) > 1 and any(_OTHER_LABEL.fullmatch(_label(c)) for c, _ in cells[1:])
        return named or labelled or (capitals and (len(cells) > 1 or _is_word(cells[0][0])))
    return capitals and (named or (len(cells) > 1 and len(cells) >= max(map(len, below))))


def _without_title_and_total(body: list[Row], titled: bool) -> list[Row]:
    """Remove lone cells above a table with no header, and a last row of totals."""
    while titled and len(body) > 2 and _filled(body[0]) == 1:
        rest = sample(body[1:])
        title = "".join(body[0])
        if not most([_filled(row) > 1 for row in rest]):
            break
        if " " not in title and not stands_out(title, ["".join(row) for row in rest]):
            break
        body = body[1:]
    if len(body) > 2 and any(map(_NUMBER.fullmatch, body[-1])):
        last = next(filter(None, body[-1]))
        others = ["".join(row) for row in sample(body[:-1])]
        if re.fullmatch("(?i)tota+l|sum|summe|gesamt", last) and stands_out(last, others):
            return body[:-1]
    return body


def _choose(
    header: Row, body: list[Row], column: str | int | None, spreadsheet: bool, spaced: bool
) -> int | None:
    """Return the index of the column of words, or None if every cell is one."""
    width = max(len(header), *map(len, body))
    if column == "all":
        return None
    if isinstance(column, int):
        if not 1 <= column <= width:
            raise Unreadable(f"it has no column {column}; they are numbered from 1 to {width}")
        return column - 1
    choices = _named(header, column)
    if column is not None and not choices:
        top = ", ".join(repr(cell[:20]) for cell in (header or body[0])[:8] if cell)
        raise Unreadable(f"it has no column named {column!r}; its first row has {top}")
    if not choices:
        seen = sample(body)
        columns = {
            index: cells for index in range(min(width, 100)) if (cells := _column(seen, index))
        }
        if len(columns) == 1:
            return next(iter(columns))
        wordy = {i: cells for i, cells in columns.items() if _holds_words(cells, header[i : i + 1])}
        if not header and _is_many_words(seen, columns, wordy, spreadsheet, spaced):
            return None
        choices = list(wordy)
        if not choices:
            raise Unreadable("none of its columns is mostly single words; choose a column")
    if len(choices) > 1:
        shown = header or max(body[:TOP], key=_filled)
        listed = " or ".join(f"{i + 1} ({''.join(shown[i : i + 1])[:20]!r})" for i in choices[:6])
        raise Unreadable(
            f"the words could be in column {listed}; "
            "choose a column by its header or number, or column 'all' for every cell"
        )
    return choices[0]


def _holds_words(cells: list[str], header: Row) -> bool:
    if any(_OTHER_LABEL.fullmatch(_label(name)) for name in header):
        return False
    if all(_PART_OF_SPEECH.fullmatch(_label(cell)) for cell in cells):
        return False
    return sum(map(_is_word, cells)) * 2 >= len(cells)


def _is_many_words(
    rows: list[Row],
    columns: dict[int, list[str]],
    wordy: dict[int, list[str]],
    spreadsheet: bool,
    spaced: bool,
) -> bool:
    """Tell many words on a line from words beside their translations or categories."""
    if len(rows) == 1:
        return True
    if len(wordy) < 2:
        return False
    if any(len(set(cells)) * 2 <= len(cells) > 2 for cells in wordy.values()):
        return False  # a column that repeats itself holds categories
    if spaced:
        return True
    full = [index for index, cells in columns.items() if len(cells) * 2 > len(rows)]
    if any(index not in wordy for index in full):
        return False
    ragged = len({_filled(row) for row in rows}) > 1
    return len(wordy) > 2 and (ragged or not spreadsheet)
