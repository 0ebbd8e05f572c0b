"""Short ways to write a lesson's exercises and their mistakes."""

from collections.abc import Callable
from typing import Any

from polytutor.checking.exercise import Exercise

Mistakes = dict[str, tuple[Any, ...]]  # for each name: a message, and then wrong answers


def exercises_of(lesson: int) -> Callable[..., Exercise]:
    """A maker of exercises, to be given a name, a model, stages (None for a value) and hints."""

    def define(name: str, model: Any, stages: Any, *hints: str, **more: Any) -> Exercise:
        return Exercise(name, model, stages, hints, lesson=lesson, **more)

    return define


def add_mistakes(each: Exercise, table: Mistakes, adapt: Callable[..., Any] = lambda x: x) -> None:
    """Record mistakes that exercises share. `adapt` gives an example the form of this one."""
    for name, (message, *examples) in table.items():
        each.wrong(name, message, *map(adapt, examples))
