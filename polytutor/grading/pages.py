"""Write the results of grading: the spreadsheet, a page for each student, and one for the class."""

import csv
import io
import re
import warnings
from collections import Counter, defaultdict
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..checking.catalog import SESSION
from ..checking.report import prose
from ..files import write_text
from .results import Result

TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
)


def write_pages(out: Path, results: list[Result], columns: list[str]) -> None:
    """Write class.html and the pages in feedback/."""
    pages = list(zip(results, _file_names(results), strict=True))
    mistakes = defaultdict(list)
    for result, file in pages:
        page = TEMPLATES.get_template("student.html").render(result=result, columns=columns)
        write_text(out / "feedback" / file, page)
        for name in columns:
            mistake = result.mark(name).mistake
            # A class checked whole has the same mistake as the method that is to blame.
            parts = [result.mark(part).mistake for part in SESSION[name].parts if part in columns]
            if mistake and mistake not in parts and not result.mark(name).score:
                mistakes[name, mistake].append((result, file))
    if older := {page.name for page in (out / "feedback").glob("*.html")} - {f for _, f in pages}:
        warnings.warn(f"Left in feedback/ from before: {', '.join(sorted(older))}.", stacklevel=1)
    counts = {name: Counter(result.mark(name).status for result in results) for name in columns}
    commonest = sorted(mistakes.items(), key=lambda item: -len(item[1]))
    page = TEMPLATES.get_template("class.html").render(
        pages=pages, columns=columns, counts=counts, mistakes=commonest, prose=prose
    )
    write_text(out / "class.html", page)


def spreadsheet(results: list[Result], columns: list[str]) -> bytes:
    """The content of grades.csv."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["student", *columns, "total", "note"])
    for result in results:
        scores = [*(result.mark(name).score for name in columns), result.total(columns)]
        table.writerow([_as_text(result.student), *scores, _as_text(result.note(columns))])
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _file_names(results: list[Result]) -> list[str]:
    """A name for each student's page that is legal, and distinct, on every system."""
    used: Counter[str] = Counter()
    names = []
    for result in results:
        stem = re.sub(r"[^\w-]+", "_", result.student).strip("_")[:60] or "student"
        stem += "_" * bool(re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem.lower()))
        used[stem.casefold()] += 1
        again = used[stem.casefold()]
        names.append(f"{stem}.{again}.html" if again > 1 else f"{stem}.html")
    return names
