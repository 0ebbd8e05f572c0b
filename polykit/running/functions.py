"""Look at a student's functions without running them: which are theirs, and are they begun?"""

import dis
import inspect
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from .source_lines import is_students

IDLE_OPERATIONS = {"RESUME", "NOP", "POP_TOP", "RETURN_VALUE", "COPY_FREE_VARS", "MAKE_CELL"}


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
            waiting += named_globals(thing).values()
    return list(found)


def named_globals(function: FunctionType) -> dict[str, Any]:
    def names(code: CodeType) -> Iterator[str]:
        yield from code.co_names
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from names(constant)

    scope = function.__globals__
    return {name: scope[name] for name in names(function.__code__) if name in scope}
