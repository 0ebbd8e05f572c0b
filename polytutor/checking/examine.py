"""From an answer to its report: try it, let the kit stand in for broken helpers, and diagnose."""

import builtins
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..running import guard
from ..running.functions import named_globals, own_functions
from ..running.leftovers import Leftovers
from ..running.source_lines import listing
from ..wording import clipped
from .answers import attempt_with_help, is_started, standing_in, work_in
from .attempt import Attempt, attempt
from .diagnosis import diagnose
from .exercise import Exercise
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
        if report.passed or exercise.is_value:
            return report
        with standing_in(exercise, stand_ins, answer):
            suspect = find_suspect(exercise, answer, tried, began) if locate else None
    if suspect is None:
        return replace(report, code=listing(work_in(exercise, answer)))
    code = listing([*work_in(exercise, answer), suspect.function], suspect.function, suspect.line)
    return replace(report, code=code, look_at=suspect.kind)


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
    works: list[str] = []
    calls, stand_ins = 0, list[str]()
    for name in exercise.parts:
        report = examine(exercise.sibling(name), answer, locate)
        if report.status == NOT_STARTED and name in exercise.methods:
            report = replace(
                report, status=FAILED, remark=report.remark or f"`{name}` is not written yet."
            )
        if report.status == FAILED:
            return replace(report, name=exercise.name, part=name, works=(*works, *report.works))
        works += [f"has a working {name}"] * (report.passed and not report.stand_ins)
        calls += report.calls
        stand_ins += [helper for helper in report.stand_ins if helper not in stand_ins]
    return _with_stand_ins(Report(exercise.name, PASSED, tuple(works), calls), stand_ins)
