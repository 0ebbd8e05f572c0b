"""Find the line to look at: one where a single small edit gets the answer further."""

import ast
import itertools
import time
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from ..running.functions import named_globals, own_functions
from ..running.leftovers import Leftovers
from ..running.source_lines import definition
from ..running.swapping import swapped
from .answers import work_in
from .attempt import Attempt, Tester, tested_model
from .edits import KINDS, Edit, edits
from .exercise import Exercise

CHECK_SECONDS = 2.0  # the search ends when the whole check has taken this long,
LEAST_SECONDS = 0.7  # but gets this much in any case


class Suspect(NamedTuple):
    """A line of a function, and the kind of thing that the edit changed there."""

    function: FunctionType
    line: int
    kind: str


def find_suspect(exercise: Exercise, answer: Any, tried: Attempt, began: float) -> Suspect | None:
    """The line of the edit that gets furthest, if one gets through the stage that failed."""
    assert tried.first
    if isinstance(error := tried.first.trial.error, NameError) and error.name in exercise.catalog:
        return None  # its cell has not been run, which no edit mends
    deadline = max(began + CHECK_SECONDS, time.process_time() + LEAST_SECONDS)
    case, model = tried.first.trial.case, tested_model(exercise)
    furthest, suspects = tried.passed + 1, list[Suspect]()
    with _watchable(answer), Leftovers(answer), warnings.catch_warnings(action="ignore"):
        tester = Tester(exercise, answer)
        tester.seconds = 0.01 + model.spent
        for function, tree, edit in _candidates(exercise, answer):
            deadline -= sum(outcome.waited for outcome in tester.outcomes.values())
            tester.outcomes.clear()
            if time.process_time() > deadline:
                return None
            with _edited(function, tree, edit) as compiled:
                if not compiled or tester.finding(case):
                    continue
                passed = tester.attempt(hasty=True).passed
            if passed >= exercise.required:
                return Suspect(function, edit.line, edit.kind)
            if passed > furthest:
                furthest, suspects = passed, []
            if passed == furthest:
                suspects.append(Suspect(function, edit.line, edit.kind))
    # Short of a cure, an edit may only dodge the stage. Two lines that do as well prove nothing.
    return suspects[0] if len({suspect[:2] for suspect in suspects}) == 1 else None


def _candidates(exercise: Exercise, answer: Any) -> list[tuple[FunctionType, Any, Edit]]:
    """The edits, the likeliest first. A helper that has a check of its own is left alone."""
    work = work_in(exercise, answer)
    others = exercise.catalog.keys() - {exercise.name}
    others |= {"__init__"} if exercise.methods else set()  # it is handed out with the class
    setup = getattr(getattr(answer, "__init__", None), "__code__", None)
    fields = set(setup.co_names) & set(setup.co_varnames) if setup else set()
    found = [
        (function, tree, edit)
        for function in own_functions(answer)
        if (function in work or function.__name__ not in others)
        and (tree := definition(function.__code__))
        for edit in edits(tree, function.__globals__, fields)
    ]
    return sorted(found, key=lambda candidate: KINDS.index(candidate[2].kind))


def _watchable(answer: Any) -> AbstractContextManager[None]:
    """An edit can make `x in count()` or `list(count())`, a loop inside C that no watch can end.

    So for the search, the endless iterators hand over each item through a call in Python.
    """

    def stepwise(thing: Any) -> Any:
        if isinstance(thing, type):
            return lambda *args, **options: stepwise(thing(*args, **options))
        return iter(lambda: next(thing), StopIteration)

    endless = itertools.count, itertools.cycle, itertools.repeat
    changes: list[Any] = [(itertools, kind.__name__, stepwise(kind)) for kind in endless]
    for function in own_functions(answer):
        for name, value in named_globals(function).items():
            if (value if isinstance(value, type) else type(value)) in endless:
                changes.append((function.__globals__, name, stepwise(value)))
    return swapped(*changes)


@contextmanager
def _edited(function: FunctionType, tree: Any, edit: Edit) -> Iterator[bool]:
    """Give the function the edited code for the length of a `with` block, if that compiles."""
    code, defaults = function.__code__, function.__defaults__
    try:
        try:
            with swapped((edit.parent, edit.field, edit.value)):
                function.__code__ = _compiled(tree, code)
                pairs = zip(tree.args.defaults, defaults or (), strict=False)
                function.__defaults__ = tuple(
                    node.value if isinstance(node, ast.Constant) else old for node, old in pairs
                )
        except (SyntaxError, ValueError):
            yield False
        else:
            yield True
    finally:
        function.__code__, function.__defaults__ = code, defaults


def _compiled(tree: Any, like: CodeType) -> CodeType:
    """The function's code, compiled inside another that holds the variables of its closure."""
    module: Any = ast.parse(f"def outer({', '.join(like.co_freevars)}): pass")
    module.body[0].body = [
        ast.copy_location(ast.Expr(tree), tree) if isinstance(tree, ast.Lambda) else tree
    ]
    code = compile(module, like.co_filename, "exec")
    for _ in "outer", "inner":
        code = [constant for constant in code.co_consts if isinstance(constant, CodeType)][-1]
    return code
