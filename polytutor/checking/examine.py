"""From an answer to its report: try it, let the kit stand in for broken helpers, and diagnose."""

import builtins
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..running import guard
from ..running.functions import named_globals, own_functions
from ..running.history import cell_error
from ..running.leftovers import Leftovers
from ..wording import clipped
from .answers import attempt_with_help, is_started, standing_in, work_in
from .attempt import Attempt, attempt
from .diagnosis import diagnose
from .exercise import Exercise
from .listing import Mark, listing
from .report import FAILED, NOT_STARTED, PASSED, Report
from .suspect import find_suspect


def examine(exercise: Exercise, answer: Any, locate: bool = True) -> Report:
    """Judge an answer, and say what a student needs to know. `locate` looks for the faulty line."""
    if not is_started(exercise, answer):
        remark = _absent_methods(exercise, answer)
        return Report(exercise.name, NOT_STARTED, remark=remark, has_hints=bool(exercise.hints))
    if exercise.parts:
        return _examine_parts(exercise, answer, locate)
    with guard.quarantine():
        began = time.process_time()
        tried, stand_ins = _fairest_attempt(exercise, answer)
        report = _with_stand_ins(_report(exercise, answer, tried), stand_ins)
        report = replace(report, stages=_stages(exercise, tried), required=exercise.required)
        if report.passed or exercise.is_value:
            return report
        with standing_in(exercise, stand_ins, answer):
            suspect = find_suspect(exercise, answer, tried, began) if locate else None
    marks = [Mark(suspect.function, suspect.line)] if suspect else []
    lines = listing(work_in(exercise, answer), marks)
    return replace(
        report,
        listing=lines,
        code="\n".join(map(str, lines)),
        suspects=tuple(mark.text for mark in marks),
        look_at=f"Look at {suspect.kind}." if suspect else "",
    )


def _fairest_attempt(exercise: Exercise, answer: Any) -> tuple[Attempt, list[str]]:
    """An attempt that is not spoiled by faults from elsewhere, and the stand-ins that it took."""
    tried = attempt(exercise, answer)
    if tried.passed >= exercise.required:
        return tried, []
    if helped := attempt_with_help(exercise, answer, tried):
        return helped
    if Leftovers(answer).in_defaults:  # the student's own calls may have filled them
        again = attempt(exercise, answer, forget=True)
        if tried.passed < again.passed < exercise.required:
            return again, []
    return tried, []


def _stages(exercise: Exercise, tried: Attempt) -> tuple[tuple[str, bool], ...]:
    titles = list(exercise.cases)[: min(tried.passed + 1, exercise.required)]
    return tuple((title, number < tried.passed) for number, title in enumerate(titles))


def _with_stand_ins(report: Report, names: Sequence[str]) -> Report:
    if not names:
        return report
    helpers = " and ".join(f"`{name}`" for name in names)
    note = (
        f"The kit's version stood in for your {helpers}, so that one fault does not count twice. "
        "Go back and mend that too."
    )
    return replace(report, stand_ins=tuple(names), note=f"{note} {report.note}".strip())


def _report(exercise: Exercise, answer: Any, tried: Attempt) -> Report:
    titles = () if exercise.is_value else tuple(exercise.cases)
    works = titles[: tried.passed]
    calls = sum(len(exercise.cases[title]) for title in works)
    if (finding := tried.first) is None:
        return Report(exercise.name, PASSED, works, calls, note=exercise.aside(answer))
    name, failure = getattr(answer, "__name__", ""), finding.failure
    call = finding.trial.case.text(name if name.isidentifier() else exercise.name)
    mistake, nudge = diagnose(exercise, answer, tried)
    if tried.passed >= exercise.required:
        note = (
            f"This does not count against you, but `{call}` gave {clipped(failure.got, 100)}, "
            f"where the kit's version gives {failure.expected}. {nudge}"
        )
        return Report(exercise.name, PASSED, works, calls, note=note.strip())
    return Report(
        exercise.name,
        FAILED,
        works,
        stage=titles[tried.passed] if titles else "",
        call=call if titles else "",
        got=clipped(failure.got, 600),
        expected=failure.expected,
        remark=failure.remark or _hidden_builtins(answer),
        lines=tuple(map(str, finding.outcome.lines)),
        printed=clipped("\n".join(finding.trial.printed.strip().split("\n")[:3]), 200),
        mistake=mistake,
        nudge=nudge,
        drawing=failure.picture,
        has_hints=bool(exercise.hints),
    )


def _absent_methods(exercise: Exercise, answer: Any) -> str:
    own, methods = own_functions(answer), exercise.methods if isinstance(answer, type) else ()
    absent = [name for name in methods if getattr(answer, name, None) not in own]
    advice = "If you wrote one, check its spelling, and that it is indented inside the class."
    return f"Your class has no `{absent[0]}` of its own. {advice}" if absent else ""


def _hidden_builtins(answer: Any) -> str:
    used = {name: it for f in own_functions(answer) for name, it in named_globals(f).items()}
    names = [name for name, it in used.items() if name in vars(builtins) and not callable(it)]
    advice = "Rename it, and run `del {0}`."
    return (
        f"Your variable `{names[0]}` hides Python's own. {advice.format(*names)}" if names else ""
    )


def _examine_parts(exercise: Exercise, answer: Any, locate: bool) -> Report:
    """A class, one method at a time. A part that is not in `methods` may be left out."""
    parts = [exercise.sibling(name) for name in exercise.parts]
    parts = [part for part in parts if part.name in exercise.methods or is_started(part, answer)]
    required = sum(part.required for part in parts)
    works: list[str] = []
    stages: list[tuple[str, bool]] = []
    stand_ins: list[str] = []
    calls = 0
    for part in parts:
        report = examine(part, answer, locate)
        stages += [(f"{part.name}: {title}", passed) for title, passed in report.stages]
        if report.status == NOT_STARTED:
            stages.append((f"{part.name}: is written", False))
            remark = report.remark or f"`{part.name}` is not written yet."
            report = replace(report, status=FAILED, remark=remark)
        if report.status == FAILED:
            return replace(
                report,
                name=exercise.name,
                part=part.name,
                works=(*works, *report.works),
                stages=tuple(stages),
                required=required,
            )
        if not report.stand_ins:
            works.append(f"has a working {part.name}")
        calls += report.calls
        stand_ins += [helper for helper in report.stand_ins if helper not in stand_ins]
    whole = Report(
        exercise.name, PASSED, tuple(works), calls, stages=tuple(stages), required=required
    )
    return _with_stand_ins(whole, stand_ins)


def unchecked(exercise: Exercise, answer: Any) -> Report | None:
    """The report for an answer whose cell last failed, so that Python has only older code."""
    if error := cell_error(exercise.holder, answer):
        return Report(exercise.name, NOT_STARTED, cell_error=error, has_hints=bool(exercise.hints))
    return None
