"""Run an exercise's cases on one answer, a stage at a time, and find how far it gets."""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any, NamedTuple

from ..running import guard
from ..running.leftovers import Leftovers
from ..running.source_lines import error_lines
from .exercise import Case, Exercise, Failure, Trial, crashed

CALLS_OF_TIME = 8  # all of an attempt's calls together get this many times one call's limit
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
    """Tries cases on one answer. With `forget`, its default values are empty at each first call."""

    def __init__(self, exercise: Exercise, answer: Any, forget: bool = False) -> None:
        self.exercise, self.answer, self.forget = exercise, answer, forget
        self.leftovers = Leftovers(answer)
        self.seconds = guard.CALL_SECONDS
        self.outcomes: dict[int, guard.Outcome] = {}  # by the id of their case

    @property
    def spent(self) -> float:
        """The seconds that the calls have taken."""
        return sum(outcome.seconds for outcome in self.outcomes.values())

    def attempt(self, hasty: bool = False) -> Attempt:
        """Run the stages to the end of the first that fails, or if `hasty`, to its first fault."""
        for number, cases in enumerate(self.exercise.cases.values()):
            piling_up = number == self.exercise.required - 1  # the one stage that shows leftovers
            cases = [*cases, *cases[:REPEATED]] if piling_up else cases
            findings = []
            for n, case in enumerate(cases):
                later = piling_up and n > 0
                found = self._later_call(case, cases[n - 1]) if later else self.finding(case)
                findings.append(found)
                settled = found and found.failure.telling and not any(findings[:-1])
                if found and (hasty or settled or isinstance(found.outcome.error, guard.Halt)):
                    break
            if any(findings):
                return Attempt(number, findings)
        return Attempt(len(self.exercise.cases))

    def finding(self, case: Case, fresh: bool = True) -> Finding | None:
        """What is wrong with one case, tried as a first call unless `fresh` is False."""
        if fresh:
            self.leftovers.restore(self.forget)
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
    tester = Tester(exercise, answer, forget)
    with tester.leftovers:
        tried = tester.attempt()
        if tried.signature in ("endless", "slow"):
            fair = 5 * tested_model(exercise).spent
            if fair > 4 * tester.seconds:
                tester.seconds, tester.outcomes = fair, {}
                return tester.attempt()
        return tried


@cache
def tested_model(exercise: Exercise) -> Tester:
    """The model's own calls, which show how much work is reasonable."""
    tester = Tester(exercise, exercise.model)
    tester.seconds = guard.CELL_SECONDS
    with tester.leftovers:
        tester.attempt()
    return tester
