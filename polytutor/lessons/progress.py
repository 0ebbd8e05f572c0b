"""Where a student stands in a lesson, and where to go next."""

from collections.abc import Mapping
from typing import Any

from ..checking.answers import Answer
from ..checking.examine import examine, unchecked
from ..checking.exercise import Exercise
from ..checking.report import FAILED, NOT_STARTED, PASSED, SIGNS, Advice, Report
from ..course import Course
from ..errors import Refusal

HEADINGS = {PASSED: "Passed", FAILED: "Failed", NOT_STARTED: "Open"}


def lesson_progress(course: Course, number: int, variables: Mapping[str, Any]) -> Advice:
    """Check each answer that the variables hold."""
    if number not in course.numbers:
        raise Refusal(_how_to_ask(course.numbers, number))
    exercises = course.exercises_in(number)
    reports = [_report(course, each, variables.get(each.holder, ...)) for each in exercises]
    main = [report for report in reports if course.is_main(report.name)]
    rows = []
    for status, heading in HEADINGS.items():
        names = [_label(report, report in main) for report in reports if report.status == status]
        if names:
            sign, _ = SIGNS[status]
            rows.append((f"{sign} {heading}", ", ".join(names), False))
    left = [report.name for report in main if not report.passed]
    if left:
        advice = f"Go back to `{left[0]}`. Run its cell and then its check, to see what it needs."
    else:
        advice = _what_follows(course, number)
        if not all(report.passed for report in reports):
            advice += " The extras are there if you want more."
    title = f"Lesson {number}: {len(main) - len(left)} of {len(main)} main exercises pass"
    return Advice(title, (*rows, ("Next", advice, False)))


def _how_to_ask(numbers: list[int], given: object) -> str:
    if not numbers:
        return "There is no numbered lesson here. Run this in the folder that has the lessons."
    if len(numbers) == 1:
        return f"The only lesson here is number {numbers[0]}. Write progress({numbers[0]})."
    has_no_gap = numbers[-1] - numbers[0] == len(numbers) - 1
    if has_no_gap and len(numbers) > 2:
        choices = f"from {numbers[0]} to {numbers[-1]}"
    else:
        choices = " or ".join(map(str, numbers))
    return f"Give the number of a lesson, {choices}, not {given!r}."


def _what_follows(course: Course, number: int) -> str:
    for lesson in course.lessons:
        if lesson.number is not None and lesson.number > number:
            return f"Go on to `{lesson.name}`."
    if course.base and course.lessons == course.base.lessons:
        return "That is the whole course."
    return "That is the last lesson in this folder."


def _label(report: Report, is_main: bool) -> str:
    label = f"`{report.name}`"
    if not is_main:
        label += " (extra)"
    if report.cell_error:
        label += " (its cell has an error)"
    if report.passed and report.stand_ins:
        label += " (with the kit's help)"
    return label


def _report(course: Course, exercise: Exercise, answer: Any) -> Report:
    """What a lesson imports from its course is not the student's answer."""
    is_given = answer is exercise.model or all(map(course.provides, Answer(exercise, answer).work))
    if is_given and not exercise.is_value:
        answer = ...
    report = unchecked(exercise, answer)
    return examine(exercise, answer, locate=False) if report is None else report
