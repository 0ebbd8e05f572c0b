"""One moment of a run as HTML: the code, the variables, the calls and what was printed."""

import linecache
import re
from collections.abc import Collection, Mapping
from html import escape
from itertools import islice
from types import CodeType

from polytutor.running.source_lines import definition
from polytutor.tracing.clipping import shortened
from polytutor.tracing.steps import Call, Step
from polytutor.wording import clipped

from .panel import PLAIN

SHOWN_LINES = 15
SHOWN_CALLS = 4
SHOWN_PRINTING = 4  # lines
LONGEST_LINE = 200
LONGEST_CALL = 70
LONGEST_UNWRAPPED = 16
PIECE = "display:inline-block;text-indent:0;background:inherit"
LIT = "background:#ffe9a3;color:#1b2430"
CODE = "font-family:monospace;font-size:13px;line-height:1.35"
WRAPPED = "white-space:pre-wrap;overflow-wrap:anywhere"


def view(
    call: Call, step: Step | None, values: Mapping[str, str], changed: Collection[str], printed: str
) -> str:
    """The code beside the rest, or above it where there is no room."""
    code = _section(f"Code of {call.name}", _code(call.code, step))
    state = _section("Variables", _variables(values, changed))
    if step and call.caller:
        state += _section("Calls under way", _calls(call))
    if printed:
        lines = printed.removesuffix("\n").split("\n")
        shown = ["…", *lines[-SHOWN_PRINTING:]] if len(lines) > SHOWN_PRINTING else lines
        state += _section("Printed", _lines([clipped(line, LONGEST_LINE) for line in shown]))
    return (
        f'<div {PLAIN} style="display:flex;flex-wrap:wrap;gap:0 16px;line-height:1.35">'
        f'<div style="flex:3 1 26em;min-width:0">{code}</div>'
        f'<div style="flex:2 1 14em;min-width:0">{state}</div></div>'
    )


def _section(title: str, body: str) -> str:
    heading = f'<div style="font-weight:bold;margin-bottom:2px">{escape(title)}</div>'
    return f'<div style="margin-bottom:8px">{heading}{body}</div>'


def _code(code: CodeType, step: Step | None) -> str:
    """The function, or of a long one the part round the step."""
    tree = definition(code)
    first = tree.lineno if tree else code.co_firstlineno
    last = (tree.end_lineno if tree else max(n or 0 for *_, n in code.co_lines())) or first
    lit = range(step.statement.first, step.statement.last + 1) if step else range(0)
    centered = (step.number if step else first) - SHOWN_LINES // 2
    top = max(first, min(centered, last - SHOWN_LINES + 1))
    numbers = range(top, min(top + SHOWN_LINES, last + 1))
    header = linecache.getline(code.co_filename, first).expandtabs(4)
    margin = " " * (len(header) - len(header.lstrip()))
    rows = []
    for number in numbers:
        text = linecache.getline(code.co_filename, number).rstrip().expandtabs(4)
        text = clipped(text.removeprefix(margin), LONGEST_LINE)
        hang = 9 + len(text) - len(text.lstrip())
        style = f"display:block;{WRAPPED};padding-left:{hang}ch;text-indent:-{hang}ch"
        if number in lit:
            rows.append(f'<mark style="{style};{LIT}">→{number:>3} {escape(text)}</mark>')
        else:
            rows.append(f'<span style="{style}"> {number:>3} {escape(text)}</span>')
    more = "<div>   …</div>".replace(" ", "&nbsp;")
    above, below = more if top > first else "", more if numbers[-1] < last else ""
    return f'<div style="{CODE}">{above}{"".join(rows)}{below}</div>'


def _variables(values: Mapping[str, str], changed: Collection[str]) -> str:
    rows = []
    for name, text in values.items():
        value = _in_pieces(text)
        if name in changed:
            value = f'<mark style="{LIT};font-weight:bold">{value}</mark>'
        style = f"{WRAPPED};padding-left:2ch;text-indent:-2ch"
        rows.append(f'<div style="{style}">{escape(name)} = {value}</div>')
    return f'<div style="{CODE}">{"".join(rows)}</div>' if rows else "None yet."


def _in_pieces(text: str) -> str:
    """A long value wraps between its items."""
    pieces = (f'<span style="{PIECE}">{escape(each)}</span>' for each in re.split("(?<=,) ", text))
    return " ".join(pieces) if len(text) > LONGEST_UNWRAPPED else escape(text)


def _calls(innermost: Call) -> str:
    """From the first call down to the one that is running."""
    calls = list(islice(innermost.under_way(), SHOWN_CALLS))
    lines = []
    waits_at = 0
    for call in calls:
        arguments = shortened(", ".join(call.arguments.values()), LONGEST_CALL)
        where = f" waits at line {waits_at}" if waits_at else ""
        lines.append(f"{call.name}({arguments}){where}")
        waits_at = call.called_at
    if earlier := calls[-1].depth:
        lines.append(f"… {earlier:,} earlier")
    return _lines(lines[::-1])


def _lines(lines: list[str]) -> str:
    style = f"{WRAPPED};padding-left:2ch;text-indent:-2ch;min-height:1.35em"
    rows = "".join(f'<div style="{style}">{escape(line)}</div>' for line in lines)
    return f'<div style="{CODE}">{rows}</div>'
