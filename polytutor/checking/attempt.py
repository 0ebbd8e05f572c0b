"""Run an exercise's cases on one answer, a stage at a time, and find how far it gets."""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any, NamedTuple

from ..running import guard
from ..running.snapshot import Snapshot
from ..running.source_lines import error_lines
from .exercise import Case, Exercise, Failure, Trial, crashed

CALLS_OF_TIME = 8  # all of an attempt's calls together get this many times one call's limit
TIMES_THE_MODEL = 5  # where the model is slow, one call may take this many times all of its calls,
WORTH_A_SECOND_TRY = 4  # if that comes to this many times the usual limit
REPEATED = 5  # calls of the last stage that are made twice, for code that remembers its arguments


class Finding(NamedTuple):
    """A failed trial, with what the guard saw of it."""

    trial: Trial
    failure: Failure
    outcome: guard.Outcome


class Attempt(NamedTuple):
    """How far an answer got: the stages passed, and the next one's findings (None for a pass)."""

    passed: int
    findings: Sequence[Finding | None] = ()

    @property
    def first(self) -> Finding | None:
        return next(filter(None, self.findings), None)

    @property
    def signature(self) -> Hashable:
        """What two answers with the same first fault have in common."""
        if self.first and self.first.failure.telling:
            return self.first.failure.symptom
        return self.passed, tuple(f and f.failure.symptom for f in self.findings)


class Tester:
    """Tries cases on one answer, inside the `with` block of its snapshot.

    With `forget`, the answer's default values are empty at each first call.
    """

    def __init__(self, exercise: Exercise, snapshot: Snapshot, forget: bool = False) -> None:
        self.exercise, self.snapshot, self.forget = exercise, snapshot, forget
        self.answer = snapshot.answer
        self.seconds = guard.CALL_SECONDS
        self.outcomes: dict[int, guard.Outcome] = {}  # by the id of their case

    @property
    def spent(self) -> float:
        """The seconds that the calls have taken."""
        return sum(outcome.seconds for outcome in self.outcomes.values())

    def attempt(self, hasty: bool = False) -> Attempt:
        """Run the stages to the end of the first that fails.

        If `hasty`, stop at the very first fault, and leave out the optional stages.
        """
        stages = list(self.exercise.cases.values())
        if hasty:
            stages = stages[: self.exercise.required]
        for number, cases in enumerate(stages):
            findings = self._findings(cases, number == self.exercise.required - 1, hasty)
            if any(findings):
                return Attempt(number, findings)
        return Attempt(len(stages))

    def _findings(self, cases: Sequence[Case], is_last: bool, hasty: bool) -> list[Finding | None]:
        """The last required stage is the one in which calls leave things behind for the next."""
        if is_last:
            cases = [*cases, *cases[:REPEATED]]
        findings: list[Finding | None] = []
        for place, case in enumerate(cases):
            if is_last and place > 0:
                found = self._later_call(case, cases[place - 1])
            else:
                found = self.finding(case)
            is_first_fault = not any(findings)
            findings.append(found)
            if found is None:
                continue
            was_halted = isinstance(found.outcome.error, guard.Halt)
            if hasty or was_halted or (is_first_fault and found.failure.telling):
                break
        return findings

    def finding(self, case: Case, fresh: bool = True) -> Finding | None:
        """What is wrong with one case, tried as a first call unless `fresh` is False."""
        if fresh:
            self.snapshot.restore(self.forget)
        trial = Trial(self.exercise, case, self.answer)
        if self.spent > CALLS_OF_TIME * self.seconds:
            outcome = guard.Outcome(error=guard.Halt("slow"))
        else:
            outcome = guard.run(lambda: self.exercise.judge(trial.run()), self.seconds)
        self.outcomes[id(case)] = outcome
        failure: Failure | None = outcome.value
        if outcome.error:  # it escaped from the trial, or from the judge's look at the value
            trial.error = error = outcome.error
            if not self.exercise.is_value:
                failure = guard.run(lambda: self.exercise.judge(trial)).value
            failure = failure or crashed(error, "")
        elif failure and trial.error:
            outcome.lines = error_lines(trial.error)
        return Finding(trial, failure, outcome) if failure else None

    def _later_call(self, case: Case, before: Case) -> Finding | None:
        found = self.finding(case, fresh=False)
        if found and not found.outcome.error and self.finding(case) is None:
            remark = (
                "As a first call this is right. It went wrong after other calls, of which "
                f"the last was `{before.text(self.exercise.holder)}`."
            )
            failure = found.failure._replace(symptom="remembers", remark=remark, telling=True)
            return found._replace(failure=failure)
        return found


def attempt(exercise: Exercise, answer: Any, forget: bool = False) -> Attempt:
    """How far an answer gets. Where the model itself is slow, the time limit grows to match."""
    tester = Tester(exercise, Snapshot(answer), forget)
    with tester.snapshot:
        tried = tester.attempt()
        if tried.signature in ("endless", "slow"):
            fair = TIMES_THE_MODEL * tested_model(exercise).spent
            if fair > WORTH_A_SECOND_TRY * tester.seconds:
                tester.seconds, tester.outcomes = fair, {}
                return tester.attempt()
        return tried


@cache
def tested_model(exercise: Exercise) -> Tester:
    """The model's own calls, which show how much work is reasonable."""
    tester = Tester(exercise, Snapshot(exercise.model))
    tester.seconds = guard.CELL_SECONDS
    with tester.snapshot:
        tester.attempt()
    return tester
