"""Ask an object for its own text, in such a way that a student's `__repr__` can do no harm."""

import dis
import sys
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from ..running.source_lines import is_students

MOST_CALLS = 60
MOST_INSTRUCTIONS = 3000
HARMLESS_NAMES = {
    *("str", "repr", "format", "int", "float", "bool", "list", "tuple", "set", "dict", "type"),
    *("len", "sorted", "reversed", "range", "enumerate", "zip", "map", "isinstance", "super"),
    *("abs", "round", "min", "max", "sum", "any", "all", "chr", "ord"),
}
# Given a range, these loop where no instruction is counted and nothing can stop them.
CONSUMERS = {"sum", "min", "max", "any", "all", "sorted", "list", "tuple", "set", "dict", "map"}
CHANGING_METHODS = {
    *("append", "appendleft", "extend", "extendleft", "insert", "add", "update", "setdefault"),
    *("pop", "popleft", "popitem", "remove", "discard", "clear", "sort", "reverse", "rotate"),
    *("read", "readline", "readlines", "write", "close", "send", "put", "random", "shuffle"),
}
CHANGING_INSTRUCTIONS = {
    *("STORE_ATTR", "STORE_GLOBAL", "STORE_SUBSCR", "STORE_SLICE", "STORE_DEREF"),
    *("DELETE_ATTR", "DELETE_GLOBAL", "DELETE_SUBSCR", "IMPORT_NAME", "PUSH_EXC_INFO"),
}


class _Unsafe(BaseException):
    """The student's code might change something, or is taking too long."""


def own_text(ask: Callable[[Any], str], value: object) -> str | None:
    """`ask(value)`, where `ask` is `repr` or `str`. None if that fails or might have effects."""
    calls = instructions = 0

    def check(frame: FrameType, event: str, _: object) -> Any:
        nonlocal calls, instructions
        if event == "call":
            if not is_students(frame.f_code) or _is_a_named_tuples(frame):
                return None
            calls += 1
            frame.f_trace = check
            frame.f_trace_opcodes = True
        instructions += 1
        if calls > MOST_CALLS or instructions > MOST_INSTRUCTIONS or not _only_looks(frame.f_code):
            raise _Unsafe
        return check

    def checked() -> str:
        sys.settrace(check)
        return ask(value)

    tracer = sys.gettrace()
    try:
        return str(sys.call_tracing(checked, ()))
    except (Exception, _Unsafe):
        return None
    finally:
        sys.settrace(tracer)


def _is_a_named_tuples(frame: FrameType) -> bool:
    """Python writes such code itself. The guard's alarm may run some at any moment."""
    return str(frame.f_globals.get("__name__")).startswith("namedtuple_")


@lru_cache(maxsize=256)
def _only_looks(code: CodeType) -> bool:
    """Does it store nothing outside itself, catch nothing, and use only harmless built-ins?"""
    for instruction in dis.get_instructions(code):
        if instruction.opname in CHANGING_INSTRUCTIONS:
            return False
        if instruction.opname == "LOAD_GLOBAL" and instruction.argval not in HARMLESS_NAMES:
            return False
    if "range" in code.co_names and not CONSUMERS.isdisjoint(code.co_names):
        return False
    return CHANGING_METHODS.isdisjoint(code.co_names)
