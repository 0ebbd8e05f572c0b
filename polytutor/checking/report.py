"""What the tutor says, as plain text and as HTML."""

import sys
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from ..tracing.outline import outline
from ..tracing.steps import Step
from ..tracing.table import table
from ..tracing.walkthrough import Walkthrough
from ..wording import counted
from .card import Row, as_text, card, fold
from .listing import ListedLine

PASSED, FAILED, NOT_STARTED = "passed", "failed", "not started"
PLAIN_SIGNS = str.maketrans({"→": ">", "…": "..."})
SIGNS = {PASSED: ("✓", "#2e9e5b"), FAILED: ("✗", "#e0533d"), NOT_STARTED: ("○", "#8a93a0")}
RECENT = 3  # a failed report lists this many of the stages that pass
MOST_TEXT_LINES = 90
STEPS = "Step by step"
PASTE = "To go through it with a slider, paste this into a new cell:"
NO_ANSWER = (
    "Python has no answer from you yet. Write yours in place of the dots, "
    "run its cell, and then check again."
)


class Drawing(Protocol):
    """A picture that a course's judge gives, and that is drawn only when it is shown."""

    @property
    def alt(self) -> str:
        """The text alternative."""

    def html(self, height: int | None = None) -> str:
        """The picture for a page."""

    def picture(self) -> Any:
        """The picture as an object, for `Report.picture`."""


@dataclass(frozen=True, repr=False)
class Report:
    """The result of a check. It is true if it passed, and `str(report)` gives it as text."""

    name: str
    status: str
    works: tuple[str, ...] = ()
    calls: int = 0
    part: str = ""
    stage: str = ""
    call: str = ""
    got: str = ""
    expected: str = ""
    remark: str = ""
    lines: tuple[str, ...] = ()
    printed: str = ""
    mistake: str | None = None
    nudge: str = ""
    note: str = ""
    drawing: Drawing | None = None
    stand_ins: tuple[str, ...] = ()  # the student's broken helpers, which the kit's replaced
    code: str = ""  # the `listing`, as text
    look_at: str = ""  # what is known of the marked lines
    cell_error: str = ""  # how the answer's cell failed when it was last run
    has_hints: bool = True
    listing: tuple[ListedLine, ...] = ()  # what was checked, with its marks
    suspects: tuple[str, ...] = ()  # the text of each marked line, the likeliest first
    stages: tuple[tuple[str, bool], ...] = ()  # each required stage tried, and whether it passed
    required: int = 0  # how many stages decide the verdict
    walkthrough: Walkthrough | None = field(default=None, compare=False)
    to_paste: str = ""  # code that opens the call in a stepper

    @property
    def passed(self) -> bool:
        """Did every case pass that decides the verdict?"""
        return self.status == PASSED

    @property
    def suspect(self) -> str | None:
        """The likeliest of the `suspects`, if there is one."""
        return self.suspects[0] if self.suspects else None

    @property
    def trace(self) -> tuple[Step, ...]:
        """The steps of the call that failed, in the order in which they began."""
        return tuple(self.walkthrough.trace.steps) if self.walkthrough else ()

    @cached_property
    def picture(self) -> Any:
        """The student's own answer as a picture, or None."""
        return self.drawing.picture() if self.drawing else None

    @property
    def heading(self) -> str:
        """The verdict in one line."""
        if self.status == NOT_STARTED and self.cell_error:
            return f"{self.name}: nothing to check, because its cell has an error"
        if self.stand_ins:
            helpers = " and ".join(self.stand_ins)
            return f"{self.name}: {self.status}, with the kit's {helpers} in place of yours"
        return f"{self.name}: {self.status}"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        rows = self._rows(self._steps_as_text())
        if self.drawing and (alt := self.drawing.alt):
            rows.insert(-1, Row("Picture", alt))
        return as_text(self.heading, _shortened(rows) if self.walkthrough else rows)

    def __str__(self) -> str:
        """For a pipe, Windows gives `print` a code page that has no arrow."""
        has_room = (getattr(sys.stdout, "encoding", None) or "utf").lower().startswith("utf")
        return repr(self) if has_room else repr(self).translate(PLAIN_SIGNS)

    def _repr_html_(self) -> str:
        sign, color = SIGNS[NOT_STARTED if self.passed and self.stand_ins else self.status]
        picture = self.drawing.html(height=300) if self.drawing else ""
        tried = f"Tried {counted(self.calls, 'call')}. {self._praise(self.works)}"
        folded = tried if self.passed and self.calls else ""
        return card(
            f"{sign} {self.heading}", color, self._rows(self._steps_as_html()), picture, folded
        )

    def _steps_as_text(self) -> list[Row]:
        steps = outline(self.walkthrough) if self.walkthrough else ""
        return [Row(STEPS, steps), Row("To watch it", self.to_paste)]

    def _steps_as_html(self) -> list[Row]:
        paste = [Row("", PASTE), Row("", self.to_paste, is_code=True)] if self.to_paste else []
        if self.walkthrough:
            html = fold(f"{STEPS}: what your code did in this call", table(self.walkthrough), paste)
        else:
            html = fold(STEPS, "", paste) if paste else ""
        return [Row("", STEPS, html=html)] if html else []

    def _rows(self, steps: list[Row]) -> list[Row]:
        rows = [
            Row("", self._why_no_verdict()),
            Row("Works so far", "" if self.passed else self._praise(self.works[-RECENT:])),
            Row("Next goal", f"It {self.stage}." if self.stage else ""),
            Row("This call", self.call, is_code=True),
            Row("Gave" if self.call else "You wrote", self.got, is_code=True),
            Row("Expected", self.expected, is_code=True),
            Row("Stopped at", "\n".join(self.lines), is_code=True),
            Row("The loop", self.walkthrough.stuck if self.walkthrough else ""),
            Row("Printed", self.printed, is_code=True),
            Row("Notice", self.remark),
            Row("Think about", self.nudge),
            Row("Code checked", self.code, is_code=True, lines=self.listing),
            Row("Where", self.look_at),
            Row("Note", self.note),
            *steps,
            Row("Stuck?", self._way_out(), is_code=True),
        ]
        return [row for row in rows if row.text]

    def _why_no_verdict(self) -> str:
        if self.cell_error:
            return (
                "The last time that you ran the cell with your answer, it stopped with "
                f"{self.cell_error}. Mend it, run it again, and then check again."
            )
        if self.status == NOT_STARTED and not self.remark:
            return NO_ANSWER
        return ""

    def _way_out(self) -> str:
        if self.passed:
            return ""
        return f'{"hint" if self.has_hints else "model_answer"}("{self.part or self.name}")'

    def _praise(self, works: tuple[str, ...]) -> str:
        if not works:
            return ""
        who = "With the kit's help, your code" if self.stand_ins else "Your code"
        unnamed = len(self.works) - len(works)
        more = f" (and {unnamed} more)" if unnamed else ""
        return f"{who} {'; '.join(works)}{more}."


def _shortened(rows: list[Row]) -> list[Row]:
    """A report that is too long as text keeps, of its longest row, the part round its mark."""
    excess = 1 + sum(row.text.count("\n") + 1 for row in rows) - MOST_TEXT_LINES
    if excess <= 0:
        return rows
    longest = max(rows, key=lambda row: row.text.count("\n"))
    lines = longest.text.split("\n")
    room = max(len(lines) - excess - 2, 1)  # two lines may go to the dots
    marked = next((k for k, line in enumerate(longest.lines) if line.marked), 0)
    first = max(0, min(marked - room // 2, len(lines) - room))
    above, below = ["…"] if first else [], ["…"] if lines[first + room :] else []
    text = "\n".join([*above, *lines[first : first + room], *below])
    return [row._replace(text=text) if row is longest else row for row in rows]


@dataclass(frozen=True, repr=False)
class Advice:
    """Hints, a model answer, or where a student stands."""

    title: str
    rows: tuple[tuple[str, str, bool], ...]  # a heading, its text, and whether that text is code

    def __repr__(self) -> str:
        texts = [f"{heading}: {text}" if heading else text for heading, text, _ in self.rows]
        return "\n".join([self.title, *texts])

    def _repr_html_(self) -> str:
        return card(self.title, "#3b82d6", [Row(*row) for row in self.rows])
