"""Find the line to look at: one where a single small edit gets the answer further."""

import ast
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from ..running.functions import own_functions
from ..running.source_lines import definition
from ..running.stand_ins import swapped
from ..running.watch import slowness
from .answers import work_in
from .attempt import Attempt, Tester, model_outcomes
from .edits import Edit, edits
from .exercise import EXERCISES, Exercise

CHECK_SECONDS = 1.8  # the search ends when the whole check has taken this long,
LEAST_SECONDS = 0.7  # but gets this much in any case


class Suspect(NamedTuple):
    """A line of a function, and the kind of thing that the edit changed there."""

    function: FunctionType
    line: int
    kind: str


def find_suspect(exercise: Exercise, answer: Any, tried: Attempt, began: float) -> Suspect | None:
    """The line of the edit that gets furthest, if one gets through the stage that failed."""
    assert tried.first
    deadline = began + CHECK_SECONDS * slowness()
    deadline = max(deadline, time.process_time() + LEAST_SECONDS * slowness())
    tester = Tester(exercise, answer)
    tester.steps = 3000 + 10 * max(outcome.steps for outcome in model_outcomes(exercise))
    furthest, suspects = tried.passed + 1, list[Suspect]()
    with tester.leftovers, warnings.catch_warnings(action="ignore"):
        for function, tree, edit in _candidates(exercise, answer):
            if time.process_time() > deadline:
                break
            with _edited(function, tree, edit) as compiled:
                deadline -= sum(outcome.waited for outcome in tester.outcomes)
                tester.outcomes.clear()
                if not compiled or tester.finding(tried.first.trial.case):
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
    found = [
        (function, tree, edit)
        for function in own_functions(answer)
        if (function in work or function.__name__ not in EXERCISES.keys() - {exercise.name})
        and (tree := definition(function.__code__))
        for edit in edits(tree, function.__globals__)
    ]
    return sorted(found, key=lambda candidate: candidate[2].rank)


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
    module.body[0].body = [ast.Expr(tree) if isinstance(tree, ast.Lambda) else tree]
    code = compile(ast.fix_missing_locations(module), like.co_filename, "exec")
    for _ in "outer", "inner":
        code = [constant for constant in code.co_consts if isinstance(constant, CodeType)][-1]
    return code
