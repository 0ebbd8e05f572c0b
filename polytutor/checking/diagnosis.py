"""Name the mistake in a failed answer."""

from collections.abc import Hashable
from functools import cache
from typing import Any

from ..running import guard
from .attempt import Attempt, attempt
from .exercise import Exercise
from .general_mistakes import GENERAL


def diagnose(exercise: Exercise, answer: Any, tried: Attempt) -> tuple[str | None, str]:
    """The name and message of the one known mistake that behaves like this, if there is one."""
    assert tried.first
    trial, failure, outcome = tried.first
    if not isinstance(trial.error, guard.Halt) or failure.symptom not in GENERAL:
        alike = {
            mistake.name: mistake.message
            for number, mistake in enumerate(exercise.mistakes)
            if _signature(exercise, number) == tried.signature
        }
        if len(alike) == 1:
            return alike.popitem()
    if isinstance(trial.error, TypeError) and not outcome.lines and "argument" in failure.got:
        return GENERAL["refused the call"]
    return GENERAL.get(failure.symptom, (None, "")) if failure.telling else (None, "")


@cache
def _signature(exercise: Exercise, number: int) -> Hashable:
    return attempt(exercise, exercise.mistakes[number].example).signature
