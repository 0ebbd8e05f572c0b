"""Check an answer, name the likely mistake, and give hints one at a time."""

import inspect
import sys
from collections import Counter
from contextlib import suppress
from typing import Any

from . import course
from .checking.examine import examine
from .checking.exercise import Case, Exercise, call, exercise
from .checking.report import Advice, Report
from .course.notebooks import model_source
from .errors import Refusal
from .running.values import literal
from .wording import kind_of

__all__ = [
    "Case",
    "Exercise",
    "Report",
    "call",
    "check",
    "course",
    "exercise",
    "hint",
    "model_answer",
]

# Release 0.1.0 had the course as a package inside this module, and its imports still work.
sys.modules[f"{__name__}.course"] = course
sys.modules.update({f"{__name__}.course.{name}": getattr(course, name) for name in course.__all__})

_hints_given: Counter[str] = Counter()


def check(answer: Any, name: str | None = None) -> Report:
    """Judge an answer. The exercise is `name`, or else goes by the function's or class's name."""
    found = exercise(name or _name_of(answer))
    if isinstance(found.model, type) and not found.is_value and answer is not ...:
        answer = _class_of(answer, found)
    elif not (found.is_value or callable(answer) or answer is ...):
        raise Refusal(
            f"check needs your function itself, and got {kind_of(answer)}. "
            f"Write check({found.name}), with no quotes and no arguments of its own."
        )
    return examine(found, answer)


def hint(which: Any, number: int | None = None) -> Advice:
    """One more hint each time, for an exercise given by name or by its function or class."""
    if not (isinstance(which, str) or callable(which)):
        raise Refusal('Put the name of the exercise in quotes, as in hint("trace").')
    found = exercise(which if isinstance(which, str) else _name_of(which))
    total = len(found.hints)
    if number is None:
        number = _hints_given[found.name] = min(_hints_given[found.name] + 1, total)
    elif number not in range(1, total + 1):
        raise Refusal(f"{found.name} has hints 1 to {total}, not {number!r}.")
    more = "Run this again for another hint."
    last = f'There are no more hints. model_answer("{found.name}") shows one way to do it.'
    rows = [(f"Hint {n}", text, "\n" in text) for n, text in enumerate(found.hints[:number], 1)]
    closing = "", more if number < total else last, False
    return Advice(f"{found.name}: hint {number} of {total}", (*rows, closing))


def model_answer(name: str) -> Advice:
    """One right answer to the exercise with this name."""
    found = exercise(name if isinstance(name, str) else _name_of(name))
    if found.lesson:
        source = model_source(found.lesson, found.name)
    else:
        source = literal(found.model)
        with suppress(OSError, TypeError):
            source = inspect.getsource(found.model)
    return Advice(f"{found.name}: a model answer", (("", source, True),))


def _name_of(answer: Any) -> str:
    if hasattr(answer, "solve") or hasattr(answer, "extensions"):
        answer = answer if isinstance(answer, type) else type(answer)
    name: str | None = getattr(answer, "__qualname__", None)
    if name is None:
        raise Refusal(
            f"check cannot tell which exercise {literal(answer)} answers. Give it a function, "
            'as in check(solution), or add the name, as in check(trace, "trace").'
        )
    return name.rpartition("<locals>.")[2]


def _class_of(answer: Any, found: Exercise) -> type:
    """The class to check, given it, an instance of it, or one of its methods."""
    if isinstance(answer, type):
        return answer
    if inspect.ismethod(answer):
        return type(answer.__self__)
    if not inspect.isroutine(answer):
        return type(answer)
    owner = getattr(answer, "__globals__", {}).get(answer.__qualname__.partition(".")[0])
    if isinstance(owner, type) and getattr(owner, answer.__name__, None) is answer:
        return owner
    return type(found.model.__name__, (found.model,), {found.methods[0]: answer})
