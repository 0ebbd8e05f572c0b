"""Write the results of grading: the spreadsheet, a page for each student, and one for the class."""

import csv
import io
import re
import warnings
from collections import Counter, defaultdict
from html import escape
from pathlib import Path
from urllib.parse import quote

from ...checking.exercise import EXERCISES
from ...checking.report import FAILED, NOT_STARTED, PASSED, SIGNS, card, prose
from ..files import write_text
from .results import Mark, Result, report_html

STYLE = """
:root { color-scheme: light dark }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 62em; margin: 2em auto; padding: 0 1em }
.polykit-report { margin: 1.2em 0 }
table { border-collapse: collapse }
th, td { text-align: left; vertical-align: top; padding: .3em 1.2em .3em 0 }
td { border-top: 1px solid #8884 }
"""


def write_pages(out: Path, results: list[Result], columns: list[str]) -> None:
    """Write everything. The spreadsheet comes last, so it marks a finished run."""
    files = _file_names(results)
    for result, name in zip(results, files, strict=True):
        write_text(out / "feedback" / name, _feedback(result, columns))
    if older := {page.name for page in (out / "feedback").glob("*.html")} - set(files):
        warnings.warn(
            f"Left in feedback/ from an earlier run: {', '.join(sorted(older))}.", stacklevel=1
        )
    write_text(out / "class.html", _class_page(results, columns, files))
    write_text(out / "grades.csv", _spreadsheet(results, columns), "utf-8-sig")


def _spreadsheet(results: list[Result], columns: list[str]) -> str:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["student", *columns, "total", "note"])
    for result in results:
        scores = [*(result.mark(name).score for name in columns), result.total(columns)]
        table.writerow([_as_text(result.student), *scores, _as_text(result.note(columns))])
    return text.getvalue()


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


def _feedback(result: Result, columns: list[str]) -> str:
    total = result.total(columns)
    summary = "No total yet." if total is None else f"{total} of {len(columns)} exercises pass."
    cards = [_card(name, result.mark(name)) for name in columns]
    body = f"<p>{summary}</p><p>{escape(result.note(columns))}</p>{''.join(cards)}"
    return _page(f"Feedback for {result.student}", body)


def _card(name: str, mark: Mark) -> str:
    sign, gray = SIGNS[NOT_STARTED]
    if mark.reason:
        return card(f"? {name}: could not be graded", gray, [("", mark.reason, True)])
    if mark.report:
        return report_html(mark.report)
    return card(f"{sign} {name}: {NOT_STARTED}", gray, [])


def _class_page(results: list[Result], columns: list[str], files: list[str]) -> str:
    links = [
        f'<a href="feedback/{quote(file)}">{escape(result.student)}</a>'
        for result, file in zip(results, files, strict=True)
    ]
    who: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    counts: dict[str, Counter[str]] = {name: Counter() for name in columns}
    for result, link in zip(results, links, strict=True):
        for name in columns:
            mark = result.mark(name)
            counts[name][mark.status] += 1
            if mark.mistake and not _repeats_a_part(name, mark, result, columns):
                who[name, mark.mistake, mark.nudge].append(link)
    mistakes = [
        [
            len(names),
            f"<code>{name}</code>",
            f"<b>{escape(mistake)}</b><br>{prose(nudge)}",
            ", ".join(names),
        ]
        for (name, mistake, nudge), names in sorted(who.items(), key=lambda item: -len(item[1]))
    ]
    exercises = [
        [
            f"<code>{name}</code>",
            f'<meter max="{len(results)}" value="{count[PASSED]}"></meter> {count[PASSED]}',
            *(count[status] for status in (FAILED, NOT_STARTED, "")),
        ]
        for name, count in sorted(counts.items(), key=lambda item: item[1][PASSED])
    ]
    students: list[list[object]] = [
        [link, "" if (total := r.total(columns)) is None else total, escape(r.note(columns))]
        for r, link in zip(results, links, strict=True)
    ]
    return _page(
        "What to teach again",
        "<h2>Misconceptions, the commonest first</h2>"
        + _table(["Students", "Exercise", "What the tutor told them", "Who"], mistakes)
        + "<h2>Exercises, the fewest passes first</h2>"
        + _table(["Exercise", "Passed", "Failed", "Not started", "Not graded"], exercises)
        + "<h2>Students</h2>"
        + _table(["Feedback page", f"Total of {len(columns)}", "Note"], students),
    )


def _repeats_a_part(name: str, mark: Mark, result: Result, columns: list[str]) -> bool:
    """A class checked whole has the same mistake as the method that is to blame."""
    parts = [part for part in EXERCISES[name].parts if part in columns]
    return any(result.mark(part).mistake == mark.mistake for part in parts)


def _table(headings: list[str], rows: list[list[object]]) -> str:
    if not rows:
        return "<p>None.</p>"
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><tr>{head}</tr>{body}</table>"


def _page(title: str, body: str) -> str:
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>{escape(title)}'
        f'</title><meta name="viewport" content="width=device-width"><style>{STYLE}</style></head>'
        f"<body><h1>{escape(title)}</h1>{body}</body></html>\n"
    )
