"""What the tutor says, as plain text and as HTML."""

import re
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any, Protocol

from ..running.source_lines import MARK
from ..wording import counted

PASSED, FAILED, NOT_STARTED = "passed", "failed", "not started"
SIGNS = {PASSED: ("✓", "#2e9e5b"), FAILED: ("✗", "#e0533d"), NOT_STARTED: ("○", "#8a93a0")}
RECENT = 3  # a failed report lists this many of the stages that pass
NO_ANSWER = (
    "Python has no answer from you yet. Write yours in place of the dots, "
    "run its cell, and then check again."
)

Row = tuple[str, str, bool]  # a heading, its text, and whether that text is code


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
    code: str = ""  # what was checked, with line numbers and a mark on the suspect
    look_at: str = ""  # the kind of thing to look at on that line
    cell_error: str = ""  # how the answer's cell failed when it was last run
    has_hints: bool = True

    @property
    def passed(self) -> bool:
        """Did every case pass that decides the verdict?"""
        return self.status == PASSED

    @property
    def suspect(self) -> str | None:
        """The student's line to look at, if a small edit there is known to help."""
        marked = re.search(rf"^{MARK} *\d+(.*)", self.code, re.MULTILINE)
        return marked[1].strip() if marked else None

    @cached_property
    def picture(self) -> Any:
        """The student's own answer as a picture, or None."""
        return self.drawing.picture() if self.drawing else None

    @property
    def heading(self) -> str:
        """The verdict in one line."""
        if self.status == NOT_STARTED and self.cell_error:
            return f"{self.name}: nothing to check, because its cell has an error"
        help_given = f", with the kit's {' and '.join(self.stand_ins)} in place of yours"
        return f"{self.name}: {self.status}" + help_given * bool(self.stand_ins)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        rows = self._rows()
        if self.drawing and (alt := self.drawing.alt):
            rows.insert(-1, ("Picture", alt, False))
        return _as_text(self.heading, rows)

    def _repr_html_(self) -> str:
        sign, color = SIGNS[NOT_STARTED if self.passed and self.stand_ins else self.status]
        picture = self.drawing.html(height=300) if self.drawing else ""
        tried = f"Tried {counted(self.calls, 'call')}. {self._praise(self.works)}"
        folded = tried if self.passed and self.calls else ""
        return card(f"{sign} {self.heading}", color, self._rows(), picture, folded)

    def _rows(self) -> list[Row]:
        stale = self.cell_error and (
            f"The last time that you ran the cell with your answer, it stopped with "
            f"{self.cell_error}. Python may not have what you see there. Mend it, and run it again."
        )
        waiting = self.status == NOT_STARTED and not (stale or self.remark)
        look = f"One small change at the line marked {MARK} gets your code to that goal. Look at"
        ask = "hint" if self.has_hints else "model_answer"
        rows = [
            ("", stale or NO_ANSWER * waiting, False),
            ("Works so far", "" if self.passed else self._praise(self.works[-RECENT:]), False),
            ("Next goal", self.stage and f"It {self.stage}.", False),
            ("This call", self.call, True),
            ("Gave" if self.call else "You wrote", self.got, True),
            ("Expected", self.expected, True),
            ("Stopped at", "\n".join(self.lines), True),
            ("Printed", self.printed, True),
            ("Notice", self.remark, False),
            ("Likely cause", self.nudge, False),
            ("Code checked", self.code, True),
            ("Where", self.look_at and f"{look} {self.look_at}.", False),
            ("Note", self.note, False),
            ("Stuck?", "" if self.passed else f'{ask}("{self.part or self.name}")', True),
        ]
        return [row for row in rows if row[1]]

    def _praise(self, works: tuple[str, ...]) -> str:
        who = "With the kit's help, your code" if self.stand_ins else "Your code"
        more = f" (and {len(self.works) - len(works)} more)" * (works != self.works)
        return f"{who} {'; '.join(works)}{more}." if works else ""


@dataclass(frozen=True, repr=False)
class Advice:
    """Hints, a model answer, or where a student stands."""

    title: str
    rows: tuple[Row, ...]

    def __repr__(self) -> str:
        texts = [f"{heading}: {text}" if heading else text for heading, text, _ in self.rows]
        return "\n".join([self.title, *texts])

    def _repr_html_(self) -> str:
        return card(self.title, "#3b82d6", list(self.rows))


def card(title: str, color: str, rows: list[Row], picture: str = "", folded: str = "") -> str:
    """A box whose text takes the page's own colors, so that it suits light and dark themes."""
    body = f"<strong>{escape(title, quote=False)}</strong>"
    if folded:
        body = f'<details><summary style="cursor:pointer">{body}</summary>{prose(folded)}</details>'
    for heading, text, is_code in rows:
        label = f'<div style="width:7.5em;flex:none;opacity:0.8">{escape(heading)}</div>'
        content = f'<div style="min-width:0">{_code(text) if is_code else prose(text)}</div>'
        body += f'<div style="display:flex;margin-top:4px">{label * bool(heading)}{content}</div>'
    return (
        f'<div class="polykit-report tex2jax_ignore mathjax_ignore" style="max-width:62em;'
        f'border-left:5px solid {color};padding:6px 12px;line-height:1.4">{body}'
        + (f'<div style="margin-top:8px">{picture}</div>' if picture else "")
        + "</div>"
    )


def prose(text: str) -> str:
    """Text as HTML, with `backticks` as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text, quote=False)).replace("\n", "<br>")


def _code(text: str) -> str:
    style = "margin:0;padding:0;line-height:1.4;white-space:pre-wrap;word-break:normal"
    marked = r'<mark style="background:#ffe9a3;color:#1b2430">\g<0></mark>'
    content = re.sub(f"^{MARK}.*", marked, escape(text, quote=False), flags=re.MULTILINE)
    return f'<pre style="{style};overflow-wrap:break-word">{content}</pre>'


def _as_text(title: str, rows: list[Row]) -> str:
    lines = [title]
    for heading, text, _ in rows:
        start = f"  {heading + ':':<15}" if heading else "  "
        lines.append(start + text.replace("\n", "\n" + " " * len(start)))
    return "\n".join(lines)
