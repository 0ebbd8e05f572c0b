"""Hand marks back: from the teacher's table to the pages, their zip, and the gradebook."""

import math
import sys
from pathlib import Path

from ..files import write_bytes, write_unless_edited
from . import grades
from .feedback_zip import feedback_zip
from .final import Final, final_marks
from .gradebook import Gradebook
from .pages import FOLDER, pages_of, write_pages
from .record import FILE, Grading, Record, load_record
from .results import number_text

TABLE_ENDINGS = {".csv", ".xlsx", ".xls", ".ods", ".numbers"}


def hand_back(
    out: Path,
    *,
    gradebook: Path | None = None,
    into: str | None = None,
    scale: float | None = None,
) -> list[Path]:
    """Finish what `grade` began in `out`, and return the files written. No student's code runs."""
    check_options(gradebook, into, scale)
    record, table = _open_results(out)
    grading = record.grading
    reading = grades.read_edits(grades.open_grades(table), record.sheet_of(table))
    if reading.problems:
        first, *others = reading.problems
        raise ValueError(f"{first} There are {len(others)} more such cells." if others else first)
    finals = final_marks(grading, reading.edits)
    pages = pages_of(grading, finals, scale)
    with_a_row = [page for page in pages if page.final.result.student in reading.edits]
    returned = [page.final for page in with_a_row]
    book = Gradebook(gradebook, into, grading.layout) if gradebook and into else None
    about_the_book = book.fill(grading, returned, scale) if book else []
    archive, left_out = feedback_zip(with_a_row, grading.layout)

    tell(f"Read {table}. The totals are out of {number_text(grading.maximum)}.")
    _tell_of_later_tables(table)
    if reading.other_columns:
        tell(f"These columns stay with you: {', '.join(reading.other_columns)}.")
    if rowless := [each.student for each in grading.results if each.student not in reading.edits]:
        tell(f"No row in the table, so nothing is handed back: {'; '.join(rowless)}.")
    if unusual := [text for final in returned for text in _out_of_range(grading, final)]:
        tell(f"Warning: below 0 or above the maximum: {'; '.join(unusual)}.")
    if left_out:
        files = ", ".join(f"{FOLDER}/{page.file}" for page in left_out)
        tell(f"The platform cannot take these from a zip, so hand them back yourself: {files}.")
    for remark in about_the_book:
        tell(remark)

    write_pages(out, grading, pages)
    write_bytes(out / "feedback.zip", archive)
    return [out / "feedback.zip", *([save_gradebook(out, book)] if book else [])]


def check_options(gradebook: Path | None, into: str | None, scale: float | None) -> None:
    if bool(gradebook) != bool(into):
        raise ValueError("--gradebook and --into go together.")
    if scale is not None and not 0 < scale < math.inf:
        raise ValueError(f"--scale needs a number above 0, not {scale:g}.")


def save_gradebook(out: Path, book: Gradebook) -> Path:
    usual = out / "gradebook.csv"
    saved = write_unless_edited(usual, book.content())
    if saved != usual:
        tell(f"Kept {usual}, which is edited or open. The new marks are in {saved.name}.")
    return saved


def tell(text: str) -> None:
    """Say something that is not a result."""
    print(text, file=sys.stderr)


def _open_results(out: Path) -> tuple[Record, Path]:
    """A folder's record, and its table with the highest number."""
    tables = grades.tables_in(out)
    if not tables:
        raise ValueError(f"There is no {grades.FILE} in {out}. Name a folder of results.")
    record, table = load_record(out), tables[max(tables)]
    if record is None:
        raise ValueError(
            f"{out} has no {FILE}, so it is from an earlier release. Run grade once more with "
            "the same --out; that keeps your table and carries your comments over."
        )
    if record.sheet_of(table) != record.sheets[record.latest]:
        raise ValueError(
            f"The last grading wrote {record.latest}, which is gone, and {table} is from an "
            "earlier one. Put that table back under its name, or grade again."
        )
    return record, table


def _tell_of_later_tables(table: Path) -> None:
    """The teacher may have gone on in an older table, or saved hers as a workbook."""
    for other in sorted(table.parent.glob("grades*")):
        if other.suffix in TABLE_ENDINGS and other.stat().st_mtime > table.stat().st_mtime:
            tell(f"Warning: {other.name} was saved later than {table.name}, and is not read.")


def _out_of_range(grading: Grading, final: Final) -> list[str]:
    """A bonus or a penalty is allowed, but it may be a slip."""
    marks = [(name, score, grading.points[name]) for name, score in final.edits.scores.items()]
    marks.append(("total", final.total, grading.maximum))
    return [
        f"{final.result.student}, {name} {number_text(mark)} of {number_text(most)}"
        for name, mark, most in marks
        if mark is not None and not 0 <= mark <= most
    ]
