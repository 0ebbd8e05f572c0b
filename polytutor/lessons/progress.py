"""Where a student stands in a lesson, and where to go next."""

from collections.abc import Mapping
from typing import Any

from ..checking.answers import work_in
from ..checking.examine import examine
from ..checking.exercise import EXERCISES, Exercise
from ..checking.report import FAILED, NOT_STARTED, PASSED, SIGNS, Advice, Report
from ..errors import Refusal
from . import notebooks

HEADINGS = {PASSED: "Passed", FAILED: "Failed", NOT_STARTED: "Open"}


def lesson_progress(lesson: int, variables: Mapping[str, Any]) -> Advice:
    """Check each answer that the variables hold."""
    masters = notebooks.masters()
    if lesson not in range(1, len(masters) + 1):
        raise Refusal(f"Give the number of a lesson, from 1 to {len(masters)}, not {lesson!r}.")
    place = {cell["id"]: n for n, cell in enumerate(notebooks.read(masters[lesson - 1])["cells"])}
    exercises = [each for each in EXERCISES.values() if each.lesson == lesson]
    exercises.sort(key=lambda each: place.get(f"check-{each.name}", len(place)))
    reports = [_report(each, variables.get(each.holder, ...)) for each in exercises]
    # A step on the way may be an extra as far as marks go. The main path ends with its last mark.
    main = reports[: max(n for n, each in enumerate(exercises, 1) if not each.extra)]
    rows = []
    for status, heading in HEADINGS.items():
        names = [_label(report, report in main) for report in reports if report.status == status]
        rows += [(f"{SIGNS[status][0]} {heading}", ", ".join(names), False)] * bool(names)
    if left := [report.name for report in main if not report]:
        advice = f"Go back to `{left[0]}`. Run its cell and then its check, to see what it needs."
    else:
        following = [f"Go on to `{master.name}`." for master in masters[lesson:]]
        advice = following[0] if following else "That is the whole course."
        advice += "" if all(reports) else " The extras are there if you want more."
    title = f"Lesson {lesson}: {len(main) - len(left)} of {len(main)} main exercises pass"
    return Advice(title, (*rows, ("Next", advice, False)))


def _label(report: Report, is_main: bool) -> str:
    helped = " (with the kit's help)" if report and report.stand_ins else ""
    return f"`{report.name}`{'' if is_main else ' (extra)'}{helped}"


def _report(exercise: Exercise, answer: Any) -> Report:
    """What a lesson imports from the kit is not the student's answer."""
    modules = [str(getattr(work, "__module__", "")) for work in work_in(exercise, answer)]
    if not exercise.is_value and all(module.startswith("polykit.") for module in modules):
        answer = ...
    return examine(exercise, answer, locate=False)
