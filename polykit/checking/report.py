"""What the tutor says, as plain text and as HTML."""

import re
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

from ..draw.deferred import Drawing

PASSED, FAILED, NOT_STARTED = "passed", "failed", "not started"
SIGNS = {PASSED: ("✓", "#2e9e5b"), FAILED: ("✗", "#e0533d"), NOT_STARTED: ("○", "#8a93a0")}
RECENT = 4  # a failed report lists this many of the stages that pass

Row = tuple[str, str, bool]  # a heading, its text, and whether that text is code


@dataclass(frozen=True, repr=False)
class Report:
    """The result of a check. `str(report)` holds all that its display says."""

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

    @property
    def passed(self) -> bool:
        """Did every case pass?"""
        return self.status == PASSED

    @cached_property
    def picture(self) -> Any:
        """The student's own answer drawn on the puzzle, or None."""
        return self.drawing.picture() if self.drawing else None

    def __repr__(self) -> str:
        rows = self._rows()
        if self.drawing and (alt := self.drawing.alt):
            rows.insert(-1, ("Picture", alt, False))
        lines = [f"{self.name}: {self.status}"]
        for heading, text, _ in rows:
            start = f"  {heading + ':':<15}" if heading else "  "
            lines.append(start + text.replace("\n", "\n" + " " * len(start)))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        sign, color = SIGNS[self.status]
        picture = self.drawing.html(height=300) if self.drawing else ""
        return card(f"{sign} {self.name}: {self.status}", color, self._rows(), picture)

    def _rows(self) -> list[Row]:
        if self.status == NOT_STARTED:
            return [
                (
                    "",
                    "Put your answer in place of the dots, run its cell, then check again.",
                    False,
                ),
                ("Stuck?", f'hint("{self.name}")', True),
            ]
        if self.passed:
            checked = f"Tried {self.calls} calls. Your code {_listed(self.works)}."
            rows = [
                ("", checked if self.calls else "That is right.", False),
                ("", self.note, False),
            ]
            return [row for row in rows if row[1]]
        works = _listed(self.works[-RECENT:])
        if len(self.works) > RECENT:
            works += f" (and {len(self.works) - RECENT} more)"
        rows = [
            ("Works so far", works and f"Your code {works}.", False),
            ("Next goal", self.stage and f"It {self.stage}.", False),
            ("This call", self.call, True),
            ("Gave" if self.call else "You wrote", self.got, True),
            ("Expected", self.expected, True),
            ("Stopped at", "\n".join(self.lines), True),
            ("Printed", self.printed, True),
            ("Notice", self.remark, False),
            ("Likely cause", self.nudge, False),
            ("Note", self.note, False),
            ("Stuck?", f'hint("{self.part or self.name}")', True),
        ]
        return [row for row in rows if row[1]]


@dataclass(frozen=True, repr=False)
class Advice:
    """Hints, or a model answer."""

    title: str
    rows: tuple[Row, ...]

    def __repr__(self) -> str:
        texts = [f"{heading}: {text}" if heading else text for heading, text, _ in self.rows]
        return "\n".join([self.title, *texts])

    def _repr_html_(self) -> str:
        return card(self.title, "#3b82d6", list(self.rows))


def card(title: str, color: str, rows: list[Row], picture: str = "") -> str:
    """A box whose text takes the page's own colors, so that it suits light and dark themes."""
    body = ""
    for heading, text, is_code in rows:
        label = f'<div style="width:7.5em;flex:none;opacity:0.8">{escape(heading)}</div>'
        content = f'<div style="min-width:0">{_code(text) if is_code else prose(text)}</div>'
        body += f'<div style="display:flex;margin-top:4px">{label * bool(heading)}{content}</div>'
    return (
        f'<div class="polykit-report tex2jax_ignore mathjax_ignore" style="max-width:62em;'
        f'border-left:5px solid {color};padding:6px 12px;line-height:1.4">'
        f"<strong>{escape(title)}</strong>{body}"
        + (f'<div style="margin-top:8px">{picture}</div>' if picture else "")
        + "</div>"
    )


def prose(text: str) -> str:
    """Text as HTML, with `backticks` as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text, quote=False))


def _code(text: str) -> str:
    wrap = "white-space:pre-wrap;word-break:normal;overflow-wrap:break-word"
    style = f"margin:0;padding:0;line-height:1.4;{wrap}"
    return f'<pre style="{style}">{escape(text, quote=False)}</pre>'


def _listed(items: tuple[str, ...]) -> str:
    return "; ".join(items)
