"""Look at an answer from outside: is it begun, what does it lean on, what does it remember?"""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from ..running.functions import is_stub, named_globals, own_functions
from .exercise import EXERCISES, Exercise

MAX_REMEMBERED = 2000  # a larger container is data, such as a word list, not a leftover


def is_started(exercise: Exercise, answer: Any) -> bool:
    """Is there more to the answer than the lesson's dots, or a stub of another common kind?"""
    if exercise.is_value:
        return answer is not ... and answer is not None
    if not isinstance(answer, type):
        return answer is not ... and not is_stub(answer)
    methods = [getattr(answer, name, None) for name in exercise.methods]
    return not methods or any(inspect.isfunction(m) and not is_stub(m) for m in methods)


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
            kept += _containers(list(named_globals(function).values()))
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
        for name, value in named_globals(function).items()
        if name in exercise.uses and value is not answer and own_functions(value)
    ]


def _with_keywords_of(theirs: Any, model: Any) -> Callable[..., Any] | Any:
    """The model, answering to the parameter names that the student chose."""
    if not inspect.isfunction(theirs):
        return model
    names = (inspect.signature(function).parameters for function in (theirs, model))
    renamed = dict(zip(*names, strict=False))
    return lambda *args, **kw: model(*args, **{renamed.get(k, k): v for k, v in kw.items()})


def _containers(values: list[Any]) -> list[Any]:
    return [v for v in values if type(v) in (list, set, dict) and len(v) <= MAX_REMEMBERED]
