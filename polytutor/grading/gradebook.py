"""Put totals into a copy of Canvas's gradebook export, or of Moodle's grading worksheet."""

import csv
import io
import re
from collections import defaultdict
from pathlib import Path

from polykit.words import decode

from .results import Result


class Gradebook:
    """A platform's table, and the column to fill. `layout` is that of the submissions."""

    def __init__(self, path: Path, column: str, layout: str) -> None:
        try:
            text, self.encoding = decode(path.read_bytes())
            first = text.splitlines()[:1] or [""]
            self.delimiter = max(",;\t", key=lambda d: len(next(csv.reader(first, delimiter=d))))
            self.rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=self.delimiter))
        except (ValueError, csv.Error) as error:
            raise ValueError(f"{path} cannot be read as a CSV file: {error}.") from None
        self.layout = layout
        self.newline = "\r\n" if "\r\n" in text else "\n"
        header, *body = self.rows or [[]]
        self.platform = "Canvas" if "ID" in header[1:3] else "Moodle"
        # Moodle's headings and its "Participant 123" are in the site's language.
        at, form = (header.index("ID"), r"(\d+)") if self.platform == "Canvas" else (0, r"\D+(\d+)")
        whole = [row for row in body if len(row) == len(header) > at]
        self.students = {m[1]: row for row in whole if (m := re.fullmatch(form, row[at].strip()))}
        if not self.students:
            raise ValueError(
                f"{path} needs headings in its first row, and students under ID as Canvas "
                "exports them, or like Participant 123 in the first column as Moodle does."
            )
        if layout in {"Canvas", "Moodle", "Brightspace"} - {self.platform}:
            raise ValueError(f"{path} is from {self.platform}, but the work is from {layout}.")
        short = [re.sub(r" \(\d+\)$", "", title) for title in header]  # Canvas adds a number
        titles = header if column in header else short
        if titles.count(column) != 1 or titles.index(column) <= at:
            choice = ", ".join(f'"{title}"' for title in header[at + 1 :])
            raise ValueError(f"--into needs one of the columns of {path}: {choice}.")
        self.column = titles.index(column)

    def fill(self, results: list[Result], columns: list[str]) -> list[str]:
        """Put in the totals, and return what the teacher should know."""
        listed = defaultdict(list)
        absent = dict(self.students)
        for result in results:
            total, numbers = result.total(columns), self._numbers(result)
            for number in numbers:
                absent.pop(number, None)
                if total is not None:
                    self.students[number][self.column] = str(total)
            if not numbers:
                listed["Matched nobody in the gradebook"].append(result.student)
            elif total is None:
                listed["Not graded, so left as they were"].append(result.student)
            elif any(result.mark(name).score is None for name in columns):
                listed["Given the total of what could be graded"].append(result.student)
        for number, row in absent.items():
            name = row[self.platform == "Moodle"]
            listed["No submission, so left as they were"].append(f"{name} ({number})")
        remarks = [f"{topic}: {'; '.join(names)}." for topic, names in listed.items()]
        return [f"The totals are out of {len(columns)}, and are not scaled.", *remarks]

    def _numbers(self, result: Result) -> set[str]:
        """Whose rows these are. A Moodle group's number is nobody's, but its members name it."""
        group = {number for number, row in self.students.items() if result.student in row[2:]}
        own = self.students.keys() & {result.id or result.student}
        return group if group and self.layout == "Moodle" else own

    def content(self) -> bytes:
        """The table as a file. Both platforms read UTF-8."""
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.newline).writerows(self.rows)
        return text.getvalue().encode("utf-8" if self.encoding == "utf_8" else "utf-8-sig")
