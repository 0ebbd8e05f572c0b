"""A walkthrough as a few lines of plain text."""

from ..wording import clipped, counted
from .clipping import clipped_to_change
from .steps import Step
from .walkthrough import Walkthrough, selection

FIRST, LAST = 7, 4
LONGEST_CODE = 60
LONGEST_VALUE = 40
LONGEST_LINE = 160


def outline(walkthrough: Walkthrough) -> str:
    """The first and the last steps, each with what it changed, and how the run ended."""
    trace, marked = walkthrough.trace, walkthrough.marked
    steps = [step for step in trace.moments if step.finished] or trace.steps
    last = 0 if walkthrough.ending else LAST
    lines = []
    for each in selection(steps, FIRST, last, [marked.step] if marked else []):
        if isinstance(each, int):
            lines.append("…" if not trace.is_whole else f"… {counted(each, 'more step')}")
            continue
        lines.append(clipped(_line(each), LONGEST_LINE))
        if marked and each is marked.step:
            lines.append(f"  ↑ {marked.note}")
    call = trace.calls[-1]
    ending = walkthrough.ending or f"{call.name} {call.ending}"
    return "\n".join([*lines, clipped(ending, LONGEST_LINE)])


def _line(step: Step) -> str:
    earlier = step.call.steps[: step.call.steps.index(step)]
    before = earlier[-1].values if earlier else step.call.at_first
    effects = [step.way] if step.way else []
    for name, text in step.values.items():
        if name in step.changed:
            effects.append(
                f"{name} = {clipped_to_change(text, before.get(name, ''), LONGEST_VALUE)}"
            )
    code = clipped(step.statement.text, LONGEST_CODE)
    inside = f"in {step.call.name}, " if step.call.caller else ""
    return f"{inside}line {step.number}: {code}" + (f"  → {', '.join(effects)}" if effects else "")
