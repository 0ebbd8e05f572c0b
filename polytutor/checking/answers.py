"""Look at an answer from outside: is it begun, and which other answers does it lean on?"""

import inspect
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from ..running.functions import is_stub, named_globals, own_functions
from ..running.stand_ins import swapped
from .attempt import Attempt, attempt
from .exercise import Exercise


def is_started(exercise: Exercise, answer: Any) -> bool:
    """Is there more to the answer than the lesson's dots, or a stub of another common kind?"""
    if exercise.is_value:
        return answer is not ... and answer is not None
    return any(work not in (None, ...) and not is_stub(work) for work in work_in(exercise, answer))


def work_in(exercise: Exercise, answer: Any) -> list[Any]:
    """What the exercise asks the student to write: some methods of the answer, or else itself."""
    if not (isinstance(answer, type) and exercise.methods):
        return [answer]
    return [
        work for name in exercise.methods if inspect.isfunction(work := getattr(answer, name, 0))
    ]


def leaned_on(exercise: Exercise, answer: Any) -> dict[str, Any]:
    """The student's answers to other exercises that this answer uses, the earliest first."""
    used = {name: scope[name] for scope, name in _uses(exercise.uses, answer)}
    if isinstance(answer, type):
        own = own_functions(answer)
        used |= {name: answer for name in exercise.uses if getattr(answer, name, None) in own}
    return {name: used[name] for name in exercise.uses if name in used}


def attempt_with_help(
    exercise: Exercise, answer: Any, tried: Attempt
) -> tuple[Attempt, list[str]] | None:
    """A second attempt with models in place of broken helpers, and their names, if it is fairer."""
    broken = [
        name
        for name, helper in leaned_on(exercise, answer).items()
        if not _passes(exercise.sibling(name), helper)
    ]
    if not broken:
        return None
    with standing_in(exercise, broken, answer):
        again = attempt(exercise, answer)
    if again.passed >= tried.passed and again.signature != tried.signature:
        return again, broken
    return None


def _passes(exercise: Exercise, answer: Any) -> bool:
    return attempt(exercise, answer).passed >= exercise.required


def standing_in(
    exercise: Exercise, names: Sequence[str], answer: Any
) -> AbstractContextManager[None]:
    """Put the kit's versions of these exercises in place of those that the answer uses."""
    methods = [name for name in names if isinstance(answer, type) and hasattr(answer, name)]
    return swapped(
        *((answer, name, getattr(exercise.sibling(name).model, name)) for name in methods),
        *(
            (scope, name, _with_keywords_of(scope[name], exercise.sibling(name).model))
            for scope, name in _uses(names, answer)
        ),
    )


def _uses(names: Sequence[str], answer: Any) -> list[tuple[dict[str, Any], str]]:
    return [
        (function.__globals__, name)
        for function in own_functions(answer)
        for name, value in named_globals(function).items()
        if name in names and value is not answer and own_functions(value)
    ]


def _with_keywords_of(theirs: Any, model: Any) -> Any:
    """The model, answering to the parameter names that the student chose."""
    if not inspect.isfunction(theirs):
        return model
    names = (inspect.signature(function).parameters for function in (theirs, model))
    renamed = dict(zip(*names, strict=False))
    return lambda *args, **kw: model(*args, **{renamed.get(k, k): v for k, v in kw.items()})
