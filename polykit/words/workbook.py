"""The entries of an Excel workbook."""

import io
import warnings
import zipfile

from . import files, lines, tables
from .common import Unreadable


def entries(data: bytes, column: str | int | None) -> list[str]:
    """Return the entries of the only sheet with content, or the only one headed "word"."""
    sheets = {name: rows for name, rows in _read_sheets(data).items() if any(map(any, rows))}
    if not sheets:
        raise Unreadable("it is empty")
    if len(sheets) > 1:
        headed = {name: rows for name, rows in sheets.items() if tables.names_words(rows, column)}
        if len(headed) != 1:
            raise Unreadable(
                f"the words could be on any of the sheets {', '.join(map(repr, sheets))}; "
                "save the one you want as a file of its own"
            )
        sheets = headed
    (rows,) = sheets.values()
    if column in (None, 1) and not any(any(row[1:]) for row in rows):
        # A text file pasted into the first column, with whatever it had on each line.
        return lines.entries("\n".join("".join(row) for row in rows), column, spreadsheet=True)
    rows = [row for row in rows if not (row and lines.COMMENT.match(row[0]) and not any(row[1:]))]
    return tables.entries(rows, column, spreadsheet=True)


def _read_sheets(data: bytes) -> dict[str, list[tables.Row]]:
    import openpyxl

    # A workbook spends about 100 bytes of XML on each word.
    limit = 4 * files.MAX_BYTES
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limit:
                raise Unreadable(f"it unpacks to more than the limit of {limit / 1e6:g} MB")
        with warnings.catch_warnings(action="ignore"):  # on styles and the like
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {}
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs record a wrong size
                    sheets[sheet.title] = [list(map(_text, row)) for row in sheet.values]
            return sheets
    except Unreadable:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise Unreadable(
            f"it is a damaged workbook, or another kind of document or archive; {files.SAVE_AS}"
        ) from None


def _text(value: object) -> str:
    if isinstance(value, bool):  # what Excel makes of the words "true" and "false"
        return str(value).lower()
    return "" if value is None else " ".join(files.tidy(str(value)).split())
