"""Look at an answer from outside: is it begun, and which other answers does it lean on?"""

import inspect
import traceback
from collections.abc import Sequence
from contextlib import AbstractContextManager
from types import CellType, FunctionType
from typing import Any

from ..running.functions import global_names, is_stub, named_globals, own_functions
from ..running.source_lines import is_students
from ..running.swapping import swapped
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
    helpers = leaned_on(exercise, answer)
    broken = [name for name in helpers if not _passes(exercise.sibling(name), helpers[name])]
    if not broken:
        return None
    with standing_in(exercise, broken, answer):
        # The model's method may not suit this class, as when its attributes have other names.
        methods = [name for name in broken if helpers[name] is answer]
        if not all(_passes(exercise.sibling(name), answer) for name in methods):
            return None
        again = attempt(exercise, answer)
    if again.passed > tried.passed:
        return again, broken
    differs = again.passed == tried.passed and again.signature != tried.signature
    if differs and not _raised_in_a_stand_in(again):
        return again, broken
    return None


def _raised_in_a_stand_in(tried: Attempt) -> bool:
    """If so, the student's helper has other parameters, and the error is none of theirs."""
    error = tried.first.trial.error if tried.first else None
    if not isinstance(error, Exception):
        return False
    codes = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
    return any(code.co_name == "stand_in" and not is_students(code) for code in codes)


def _passes(exercise: Exercise, answer: Any) -> bool:
    return attempt(exercise, answer).passed >= exercise.required


def standing_in(
    exercise: Exercise, names: Sequence[str], answer: Any
) -> AbstractContextManager[None]:
    """Put the models of these exercises in place of the helpers that the answer uses."""
    changes: list[tuple[Any, str, Any]] = []
    for name in names:
        if isinstance(answer, type) and hasattr(answer, name):
            members = _method_and_its_needs(exercise.sibling(name).model, name, answer)
            changes += [(answer, member, value) for member, value in members.items()]
    for scope, name in _uses(names, answer):
        changes.append((scope, name, _with_keywords_of(scope[name], exercise.sibling(name).model)))
    return swapped(*changes)


def _method_and_its_needs(model: type, name: str, theirs: type) -> dict[str, Any]:
    """A model's method for a student's class, with the members that it uses and the class lacks."""
    members: dict[str, Any] = {}
    waiting = [name]
    while waiting:
        name = waiting.pop()
        member = inspect.getattr_static(model, name)
        members[name] = member
        if isinstance(member, FunctionType):
            members[name] = _as_if_written_in(theirs, member, model)
            for used in set(global_names(member.__code__)) - members.keys():
                if hasattr(model, used) and not hasattr(theirs, used):
                    waiting.append(used)
    return members


def _as_if_written_in(theirs: type, method: FunctionType, model: type) -> FunctionType:
    """A copy of a model's method, in which the name of its class means the student's class."""
    if issubclass(theirs, model):
        return method
    code = method.__code__
    scope = {**method.__globals__, model.__name__: theirs}
    cells = tuple(
        CellType(theirs) if name in ("__class__", model.__name__) else cell
        for name, cell in zip(code.co_freevars, method.__closure__ or (), strict=True)
    )
    copy = FunctionType(code, scope, method.__name__, method.__defaults__, cells)
    copy.__kwdefaults__ = method.__kwdefaults__
    return copy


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

    def stand_in(*args: Any, **keywords: Any) -> Any:
        return model(*args, **{renamed.get(name, name): keywords[name] for name in keywords})

    return stand_in
