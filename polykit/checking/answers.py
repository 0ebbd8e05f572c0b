"""Look at an answer from outside: is it begun, what does it lean on, what does it remember?"""

import dis
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from types import CodeType, FunctionType
from typing import Any

from ..running.source_lines import is_students
from .exercise import EXERCISES, Exercise

IDLE_OPERATIONS = {"RESUME", "NOP", "POP_TOP", "RETURN_VALUE", "COPY_FREE_VARS", "MAKE_CELL"}
MAX_REMEMBERED = 2000  # a larger container is data, such as a word list, not a leftover


def is_started(exercise: Exercise, answer: Any) -> bool:
    """Is there more to the answer than the lesson's dots, or a stub of another common kind?"""
    if exercise.is_value:
        return answer is not ... and answer is not None
    if not isinstance(answer, type):
        return answer is not ... and not is_stub(answer)
    methods = [getattr(answer, name, None) for name in exercise.methods]
    return not methods or any(inspect.isfunction(m) and not is_stub(m) for m in methods)


def is_stub(function: Any) -> bool:
    """Does the function only pass, return None or `...`, or raise NotImplementedError?"""
    if not inspect.isfunction(function):
        return False
    steps = list(dis.get_instructions(function))
    if function.__code__.co_names == ("NotImplementedError",):
        return not any("JUMP" in step.opname for step in steps)
    return all(
        step.opname in IDLE_OPERATIONS
        or (step.opcode in dis.hasconst and step.argval in (None, ...))
        for step in steps
    )


def own_functions(answer: Any) -> list[FunctionType]:
    """The student's functions that make up an answer: itself or its methods, and their helpers."""
    found: dict[FunctionType, None] = {}
    waiting = [answer]
    classes = set()
    while waiting:
        thing = waiting.pop()
        if isinstance(thing, type) and thing not in classes:
            classes.add(thing)
            waiting += [m for cls in thing.__mro__ for m in vars(cls).values() if callable(m)]
        elif inspect.isfunction(thing) and thing not in found and is_students(thing.__code__):
            found[thing] = None
            waiting += _named_globals(thing).values()
    return list(found)


class Memory:
    """The lists, sets and dicts that an answer keeps between calls.

    Putting them back before each case makes every case a first call, so that a report is
    the same on every run and the student's own data is left as it was.
    """

    def __init__(self, answer: Any) -> None:
        functions: list[Any] = own_functions(answer) or [answer, getattr(answer, "solve", None)]
        kept = list(vars(answer).values()) if isinstance(answer, type) else []
        for function in filter(inspect.isfunction, functions):
            kept += [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        self._defaults = len(kept := _containers(kept))
        for function in own_functions(answer):
            kept += _containers(list(_named_globals(function).values()))
        self._kept = [(container, copy(container)) for container in kept]

    @property
    def has_leftovers(self) -> bool:
        """Does a default value or class attribute hold anything, perhaps from earlier calls?"""
        return any(before for _, before in self._kept[: self._defaults])

    def restore(self, forget: bool = False) -> None:
        """Put everything back as it was, or with `forget`, leave the default values empty."""
        for i, (container, before) in reversed(list(enumerate(self._kept))):
            container.clear()
            if not (forget and i < self._defaults):
                (container.extend if isinstance(container, list) else container.update)(before)


def leaned_on(exercise: Exercise, answer: Any) -> dict[str, Any]:
    """The student's answers to other exercises that this answer uses, the earliest first."""
    used = {name: scope[name] for scope, name in _uses(exercise, answer)}
    if isinstance(answer, type):
        own = own_functions(answer)
        used |= {name: answer for name in exercise.uses if getattr(answer, name, None) in own}
    return {name: used[name] for name in exercise.uses if name in used}


@contextmanager
def standing_in(exercise: Exercise, answer: Any) -> Iterator[Any]:
    """The answer, with the kit's versions in place of the other exercises that it uses."""
    before = [(scope, name, scope[name]) for scope, name in _uses(exercise, answer)]
    for scope, name, theirs in before:
        scope[name] = _with_keywords_of(theirs, EXERCISES[name].model)
    try:
        if isinstance(answer, type) and any(hasattr(answer, name) for name in exercise.uses):
            kits = exercise.model
            bases = (answer,) if issubclass(answer, kits) else (kits, answer)
            methods = {name: getattr(kits, name) for name in exercise.uses if hasattr(kits, name)}
            methods |= {name: getattr(answer, name) for name in ("__init__", *exercise.methods)}
            answer = type(answer.__name__, bases, methods)
        yield answer
    finally:
        for scope, name, theirs in before:
            scope[name] = theirs


def _uses(exercise: Exercise, answer: Any) -> list[tuple[dict[str, Any], str]]:
    return [
        (function.__globals__, name)
        for function in own_functions(answer)
        for name, value in _named_globals(function).items()
        if name in exercise.uses and value is not answer and own_functions(value)
    ]


def _with_keywords_of(theirs: Any, model: Any) -> Callable[..., Any] | Any:
    """The model, answering to the parameter names that the student chose."""
    if not inspect.isfunction(theirs):
        return model
    names = (inspect.signature(function).parameters for function in (theirs, model))
    renamed = dict(zip(*names, strict=False))
    return lambda *args, **kw: model(*args, **{renamed.get(k, k): v for k, v in kw.items()})


def _named_globals(function: FunctionType) -> dict[str, Any]:
    def names(code: CodeType) -> Iterator[str]:
        yield from code.co_names
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from names(constant)

    scope = function.__globals__
    return {name: scope[name] for name in names(function.__code__) if name in scope}


def _containers(values: list[Any]) -> list[Any]:
    return [v for v in values if type(v) in (list, set, dict) and len(v) <= MAX_REMEMBERED]
