"""Say which variables in the condition of an endless loop never changed."""

from collections.abc import Sequence

from ..running.source_lines import SourceLine
from .steps import Call, Step, Trace

LEAST_ROUNDS = 3


def stuck_loop(trace: Trace, busy: Sequence[SourceLine]) -> str:
    """A sentence on the `while` loop that kept the code `busy`, or nothing if none is known."""
    for call, last_look in trace.last_looks.items():
        for place in busy:
            rounds = [s for s in call.steps if s.number == place.number and s.line == place.text]
            if len(rounds) < LEAST_ROUNDS or rounds[0].statement.kind != "while":
                continue
            if names := _unchanged(call, _latest_run(rounds), last_look):
                listed = " and ".join(f"`{name}`" for name in names)
                return f"In the condition on line {place.number}, {listed} never changed."
    return ""


def _latest_run(rounds: list[Step]) -> list[Step]:
    """The rounds since the loop last ended. An inner loop may have ended before."""
    ends = [k for k, step in enumerate(rounds) if step.went is False]
    return rounds[ends[-1] + 1 :] if ends else rounds


def _unchanged(call: Call, rounds: list[Step], last_look: Step) -> list[str]:
    if len(rounds) < LEAST_ROUNDS:
        return []
    first = rounds[0]
    later = [*call.steps[call.steps.index(first) + 1 :], last_look]
    doubtful = {name for step in later for name in step.changed | step.inexact}
    return [name for name in first.statement.names if name in first.values.keys() - doubtful]
