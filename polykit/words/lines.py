"""The entries of a text: drop comments and headings, and find how the lines are laid out."""

import csv
import re
from collections import Counter

from . import tables
from .common import Unreadable
from .tables import most, sample

# "#," starts the header of a numbered table.
COMMENT = re.compile(r"#(?![,;\t])|//|%|--|sep=.$")
_END_COMMENT = re.compile(r"\s(#\s*[^\W\d]|//)[^\t\"]*$")
_RULE = re.compile(r"[-=_*~+|: ]{3,}")
_BULLET = re.compile(r"\s*(\(?\d+[.):](?!\d)|\d+ +[-–]|[a-zA-Z][.)]\s|[-–*+]\s|[•·◦▪●☐])\s*")
_GLOSS = re.compile(r" +[-–—]+ +|- +|[–—]|(?<!\d):| *(?:=>?|->|→)")
_SEPARATOR = re.compile(rf"[\t;|]|(?<!\d),|,(?!\d)|{_GLOSS.pattern}")
_ASIDE = re.compile(r'"[^"]*"|\([^()]*\)')
_KNUTH = re.compile(r"[a-z]{5}([*+ ][\d,]*)?")
_ALIGNED = re.compile(r"[^\W\d_]+  +[^\W\d_]+ [^\W\d_]")
_PHRASE_AND_COUNT = re.compile(r"\D+ \D+ [\d.,]+")
_FLAGGED = re.compile(r"[^\s,;/]+/\w")
_DEFINED = re.compile(r"([^\W\d_]+)( +[-–—=] |\t)")
_TITLE_WORD = re.compile(r"(?i)\b(my|our|words|list|spelling|vocabulary|week|unit|lesson|grade)\b")
_SECTION = re.compile(r"(?i)(week|unit|lesson|list|grade|level|chapter) \d+")
_FILLERS = {"a", "an", "the", "of", "to", "that", "or", "de", "een", "un", "une", "ein", "eine"}


def entries(text: str, column: str | int | None, *, spreadsheet: bool) -> list[str]:
    """Return what a text offers as words. In a `spreadsheet`, a header is to be expected."""
    lines = _without_comments(text.splitlines())
    filled = [line for line in lines if line]
    if not filled:
        return []
    if text.startswith("*") and all(map(_KNUTH.fullmatch, filled)):
        return [line[:5] for line in filled]  # Knuth's words.dat: "aback*2,2,3"
    if filled[0].isdecimal() and any(map(_FLAGGED.match, sample(filled))):
        return _hunspell(filled[1:])
    if filled[0] == str(len(filled) - 1):
        lines.remove(filled[0])  # a count of the words below

    if not isinstance(column, str) or column == "all":
        lines = _without_title(lines)
    if not isinstance(column, int) or not _separator(lines):  # numbers are a column to count
        lines = _without_bullets(lines)
    lines = _join_definitions(lines)
    separator = _separator(lines)
    if separator == "gloss":
        return _glossary(lines, column)
    if separator:
        return tables.entries(_split(lines, separator), column, spreadsheet=spreadsheet)
    if most([len(_ASIDE.sub("", line).split()) < 2 for line in sample(lines)]):
        return _one_to_a_line(lines, column, spreadsheet)
    return _spaced(lines, column)


def _without_comments(lines: list[str]) -> list[str]:
    """Remove comments and headings. Blank lines stay, because they set a title apart."""
    seen = sample(lines)
    # In most lines, a star is a bullet and a semicolon divides cells.
    marks: tuple[str, ...] = ("; ",) if most([";" in line for line in seen]) else (";",)
    if not most([line.lstrip().startswith("*") for line in seen]):
        marks += ("*",)
    counted = most([line[-1].isdigit() for line in seen])  # then "week 2" is a word and count
    kept: list[str] = []
    for line in lines:
        if line.isalpha():
            kept.append(line)
            continue
        bare = line.strip()
        heading = bare.endswith(":") and not _SEPARATOR.search(bare[:-1])
        if _RULE.fullmatch(bare):
            if len(kept) == 1 and kept[0][:1].isupper() and not _SEPARATOR.search(kept[0]):
                kept.clear()  # an underlined title
        elif not bare or heading or (not counted and _SECTION.fullmatch(bare)):
            kept.append("")
        elif not (COMMENT.match(bare) or bare.startswith(marks)):
            kept.append(_END_COMMENT.sub("", line).rstrip(" "))
    return kept


def _without_title(lines: list[str]) -> list[str]:
    """Remove a first line that is set apart or reads like "Week 3 spelling words"."""
    start = next((number for number, line in enumerate(lines) if line), None)
    if start is None or not lines[start][0].isupper() or re.search("[\t,;|]", lines[start]):
        return lines
    title, rest = lines[start], lines[start + 1 :]
    set_apart = len(rest) > 2 and not rest[0] and bool(rest[1] and rest[2])
    telling = bool(_TITLE_WORD.search(_GLOSS.split(title)[0]))
    signs = [set_apart, telling and " " in title, tables.stands_out(title, sample(rest))]
    if sum(signs) < 2 or tables.is_label_row(title.split()):
        return lines
    return _without_title(rest) if start < tables.TOP and " " in title else rest


def _without_bullets(lines: list[str]) -> list[str]:
    """Remove the numbers or bullets of a list, and the title above its first item."""
    if not most([bool(_BULLET.match(line)) for line in sample(lines)]):
        return lines
    found = [_BULLET.match(line) for line in lines]
    start = next(number for number, match in enumerate(found) if match)
    return [
        # A line with no number is a heading or a definition that ran over; show it as skipped.
        line[match.end() :] if match else line and f"{line}…"
        for line, match in zip(lines[start:], found[start:], strict=True)
    ]


def _join_definitions(lines: list[str]) -> list[str]:
    """Put a definition that only white space sets apart after its word and a tab."""
    if most([bool(_ALIGNED.match(line)) for line in sample(lines)]):
        return [re.sub(r"(?<=\S)  +", "\t", line, count=1) for line in lines]
    top = [line for line in lines[:200] if line]
    indented = [line.startswith(("  ", "\t")) for line in top]
    if not any(indented) or indented[0]:
        return lines
    heads = [line for line, inset in zip(top, indented, strict=True) if not inset]
    if most([bool(_GLOSS.search(line)) for line in heads]):  # a definition that ran over
        return [line for line in lines if _GLOSS.search(line) or not line[:1].isspace()]
    if len(top) > 3 and all(indented[1::2]) and not any(indented[::2]):
        return re.sub(r"\n[ \t]+", "\t", "\n".join(lines)).split("\n")
    return lines


def _separator(lines: list[str]) -> str:
    """Return what first divides most lines: a character, "gloss" for a dash or colon, or ""."""
    seen = [_ASIDE.sub("", line) for line in sample(lines)]
    if most(["\t" in line.strip() for line in seen]) and not most(
        [bool(_GLOSS.search(line.partition("\t")[0] + " ")) for line in seen]
    ):
        return "\t"
    found = [match[0] for line in seen if (match := _SEPARATOR.search(line))]
    votes = Counter(mark if mark in "\t,;|" else "gloss" for mark in found)
    if not votes:
        return ""
    separator = votes.most_common(1)[0][0]
    # Under a header, most rows may leave their other cells out.
    headed = any(
        len(cells := line.split(separator)) > 1 and tables.is_label_row(cells) for line in seen[:3]
    )
    return separator if headed or len(found) * 2 >= len(seen) else ""


def _split(lines: list[str], separator: str) -> list[tables.Row]:
    spaced = (f"{line}\n" for line in lines)
    try:
        rows = list(csv.reader(spaced, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # a stray quotation mark, which must not swallow the lines after it
        rows = [line.split(separator) for line in lines]
    return [[" ".join(cell.split()) for cell in row] for row in rows]


def _hunspell(lines: list[str]) -> list[str]:
    """Return the stems of a .dic file, without their flags and notes: "cat/S po:noun"."""
    stems = (re.split(r"[/\t]| +\w\w:", line, maxsplit=1)[0].strip() for line in lines)
    return [stem for stem in stems if stem]


def _one_to_a_line(lines: list[str], column: str | int | None, spreadsheet: bool) -> list[str]:
    # Only the top can hold a header, so the rest of a long list need not become a table.
    top = [[line.strip()] for line in lines[: tables.TOP]]
    found = []
    for entry in tables.entries(top, column, spreadsheet=spreadsheet) + lines[tables.TOP :]:
        if entry.isalpha():
            found.append(entry)
        elif entry:
            # The odd word has a definition. Above the first word, it is more likely a title.
            defined = _DEFINED.match(entry) if found else None
            found += [defined[1]] if defined else tables.cell_entries(entry.strip())
    return found


def _glossary(lines: list[str], column: str | int | None) -> list[str]:
    """Read "word - definition" or "word: definition"."""
    rows = [[part.strip() for part in _GLOSS.split(line, maxsplit=1)] for line in lines]
    # In "pets: cat, dog, hen" the words could be on either side.
    lists = [len(tables.cell_entries(row[-1])) > 2 for row in sample(rows)]
    if column is None and most(lists):
        first = next(row for row in rows if len(tables.cell_entries(row[-1])) > 2)
        raise Unreadable(
            f"the words could be like {first[0][:30]!r} or like {first[-1][:30]!r}; "
            "choose column 1 or column 2"
        )
    return tables.entries(rows, 1 if column is None else column, spreadsheet=False)


def _spaced(lines: list[str], column: str | int | None) -> list[str]:
    """Read lines that only spaces divide: many words, or words with counts."""
    rows = [re.sub(r"\([^()]*\)", " ", line).split() for line in lines]
    seen = sample(rows)
    if most([len(row) > 1 and sum(cell[0].isalpha() for cell in row) == 1 for row in seen]):
        # One word and its numbers: "ice cream 3" is then a phrase, but "word count" a header.
        rows = [
            [" ".join(row[:-1]), row[-1]] if _PHRASE_AND_COUNT.fullmatch(" ".join(row)) else row
            for row in rows
        ]
    fillers = Counter(word for row in seen for word in _FILLERS.intersection(row[1:]))
    repeats = sum(count for count in fillers.values() if count > 1)
    openers = [len(row) > 2 and row[1] in _FILLERS for row in seen]
    if column is None and (repeats * 4 > len(seen) or (len(seen) > 1 and most(openers))):
        raise Unreadable(
            "its lines read like sentences or definitions; "
            "choose column 1 for the first word of each line, or column 'all' for every word"
        )
    return tables.entries(rows, column, spreadsheet=False, spaced=True)
