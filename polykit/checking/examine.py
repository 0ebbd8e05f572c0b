"""Try an answer stage by stage, and recognize a mistake by how the first stage to fail fails."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from ..running import guard
from ..running.source_lines import error_lines
from ..wording import clipped
from .answers import Memory, is_started, leaned_on, standing_in
from .exercise import EXERCISES, Exercise, Failure, Mistake, Trial, crashed
from .general_mistakes import GENERAL
from .report import FAILED, NOT_STARTED, PASSED, Report


class Finding(NamedTuple):
    """A failed trial, with what the guard saw of it."""

    trial: Trial
    failure: Failure
    outcome: guard.Outcome


class Attempt(NamedTuple):
    """How far an answer got: the stages passed, and the next one's findings (None for a pass)."""

    passed: int
    findings: list[Finding | None]

    @property
    def first(self) -> Finding | None:
        return next(filter(None, self.findings), None)

    @property
    def signature(self) -> Hashable:
        """What two answers with the same first fault have in common."""
        if self.first and self.first.failure.telling:
            return self.first.failure.symptom
        return self.passed, tuple(f and f.failure.symptom for f in self.findings)


def examine(exercise: Exercise, answer: Any) -> Report:
    """Judge an answer, and say what a student needs to know about it."""
    if not is_started(exercise, answer):
        return Report(exercise.name, NOT_STARTED)
    if exercise.parts:
        return _examine_parts(exercise, answer)
    best, note = attempt(exercise, answer), ""
    if best.first and (helpers := leaned_on(exercise, answer)):
        with standing_in(exercise, answer) as propped:
            again = attempt(exercise, propped)
        broken = (name for name, it in helpers.items() if attempt(EXERCISES[name], it).first)
        helped = again.passed >= best.passed and again.signature != best.signature
        if helped and (culprit := next(broken, None)):
            best = again
            note = (
                f"Your `{culprit}` does not pass its own check yet. So that it does not count "
                "against you twice, the kit's version stood in for it here."
            )
    if best.first and Memory(answer).has_leftovers:
        again = attempt(exercise, answer, forget=True)
        best = again if again.first and again.passed > best.passed else best
    return _report(exercise, answer, best, note)


def attempt(exercise: Exercise, answer: Any, forget: bool = False) -> Attempt:
    """Run the stages in order, to the end of the first that has a failure."""
    memory = Memory(answer)
    stages = list(exercise.cases.values())
    last = len(stages) - 1
    trials: list[tuple[int, Trial]] = []
    clean: set[int] = set()

    def judged() -> Failure | None:
        number, trial = trials[-1]
        if (failure := exercise.judge(trial.run())) is None:
            clean.add(len(trials))
        elif number == last and not exercise.is_value:
            memory.restore(forget)
            if exercise.judge(Trial(exercise, trial.case, answer).run()) is None:
                remark = "As a first call this is right. It goes wrong after other calls."
                return failure._replace(symptom="remembers", remark=remark, telling=True)
        return failure

    def calls() -> Iterator[Callable[[], Failure | None]]:
        for number, cases in enumerate(stages):
            if len(clean) < len(trials):
                return
            for case in cases:
                if number < last or case is cases[0]:  # the last stage lets leftovers pile up
                    memory.restore(forget)
                trials.append((number, Trial(exercise, case, answer)))
                yield judged

    try:
        outcomes = guard.run_each(calls())
    finally:
        memory.restore()
    findings = [_finding(trial, o) for (_, trial), o in zip(trials, outcomes, strict=False)]
    stage = next((n for (n, _), f in zip(trials, findings, strict=False) if f), len(stages))
    return Attempt(stage, [f for (n, _), f in zip(trials, findings, strict=False) if n == stage])


def _finding(trial: Trial, outcome: guard.Outcome) -> Finding | None:
    failure: Failure | None = outcome.value
    if outcome.error:  # it escaped from the trial, or from the judge's look at the value
        trial.error = outcome.error
        failure = None if trial.exercise.is_value else trial.exercise.judge(trial)
        failure = failure or crashed(outcome.error, "")
    elif failure and trial.error:
        outcome.lines = error_lines(trial.error)
    if failure and (printed := outcome.printed.strip()):
        only_the_path = failure.symptom == "empty" and failure.expected.endswith(f"as {printed}")
        if failure.symptom == "no-return" or only_the_path:
            failure = failure._replace(symptom="printed", telling=True)
    return Finding(trial, failure, outcome) if failure else None


def _diagnose(exercise: Exercise, tried: Attempt, finding: Finding) -> tuple[str | None, str]:
    """The name and message of the one known mistake that behaves like this, if there is one."""
    symptom = finding.failure.symptom
    if not isinstance(finding.trial.error, guard.Halt) or symptom not in GENERAL:
        alike = {
            mistake.name: mistake.message
            for number, mistake in enumerate(exercise.mistakes)
            if _signature(exercise, number) == tried.signature
        }
        if len(alike) == 1:
            return alike.popitem()
    if isinstance(finding.trial.error, TypeError) and _refused_the_call(finding):
        return "wrong-parameters", (
            "Python could not fit this call to your parameters. Compare your `def` line with "
            "the exercise: the names, their order, and which of them have default values."
        )
    return GENERAL.get(symptom, (None, "")) if finding.failure.telling else (None, "")


def _refused_the_call(finding: Finding) -> bool:
    return not finding.outcome.lines and "argument" in finding.failure.got


@cache
def _signature(exercise: Exercise, number: int) -> Hashable:
    mistake: Mistake = exercise.mistakes[number]
    return attempt(exercise, mistake.example).signature


def _report(exercise: Exercise, answer: Any, tried: Attempt, note: str) -> Report:
    titles = tuple(exercise.cases)
    works = () if exercise.is_value else titles[: tried.passed]
    if (finding := tried.first) is None:
        calls = 0 if exercise.is_value else sum(map(len, exercise.cases.values()))
        return Report(
            exercise.name, PASSED, works, calls=calls, note=note or exercise.aside(answer)
        )
    mistake, nudge = _diagnose(exercise, tried, finding)
    name = getattr(answer, "__name__", "")
    name = name if name.isidentifier() else exercise.name
    return Report(
        exercise.name,
        FAILED,
        works,
        stage="" if exercise.is_value else titles[tried.passed],
        call="" if exercise.is_value else finding.trial.case.text(name),
        got=clipped(finding.failure.got, 600),
        expected=finding.failure.expected,
        remark=finding.failure.remark,
        lines=tuple(map(str, finding.outcome.lines)),
        printed=clipped("\n".join(finding.outcome.printed.strip().split("\n")[:3]), 200),
        mistake=mistake,
        nudge=nudge,
        note=note,
        drawing=finding.failure.picture,
    )


def _examine_parts(exercise: Exercise, answer: Any) -> Report:
    """A class, one method at a time. A part that is not in `methods` may be left out."""
    works: list[str] = []
    calls = 0
    for name in exercise.parts:
        report = examine(EXERCISES[name], answer)
        if report.status == FAILED:
            return replace(report, name=exercise.name, part=name, works=(*works, *report.works))
        if report.passed:
            works.append(f"has a working {name}")
            calls += report.calls
        elif name in exercise.methods:
            remark = f"The method {name} is not written yet."
            return Report(exercise.name, FAILED, tuple(works), part=name, remark=remark)
    return Report(exercise.name, PASSED, tuple(works), calls=calls)
