"""The edits that keep an expression, and add what it lacks.

In a template, X is the expression that is there now, and Y is another value to hand.
"""

import ast
import builtins
from collections.abc import Callable, Iterable, Sized
from itertools import product
from typing import Any

from .kinds import COLLECTION, SEQUENCE, methods_of
from .places import Edits, Place
from .trees import altered, attribute, constant

# What a value of some kind may lack.
USUAL_STEPS: list[tuple[tuple[Any, ...], list[str]]] = [
    ((int,), ["X + 1", "X - 1", "range(X)", "str(X)", "abs(X)"]),
    ((str,), ["X.lower()", "X.upper()", "X.strip()", "int(X)"]),
    ((Sized,), ["len(X)", "range(len(X))", "set(X)", "list(X)"]),
    (SEQUENCE, ["X[0]", "X[-1]", "X[::-1]", "X[1:]", "X[:-1]"]),
    ((Iterable,), ["''.join(X)", "sorted(X)", "list(X)"]),
    ((type(None),), ["X or []", "X or set()"]),
    ((), ["[X]", "str(X)"]),
]
RARER_STEPS: list[tuple[tuple[Any, ...], list[str]]] = [
    ((int,), ["-X", "X // 2", "X * 2", "max(X, 0)"]),
    ((float,), ["int(X)", "round(X)", "abs(X)"]),
    ((str,), ["X.split()", "X + ' '", "' ' + X", "X.isupper()", "X.isalpha()", "repr(X)"]),
    ((dict,), ["X.items()", "X.values()", "dict(X)"]),
    ((Iterable,), ["tuple(X)", "enumerate(X)", "' '.join(X)", "sum(X)", "min(X)", "max(X)"]),
    (SEQUENCE, ["X[1]", "X[2]"]),
    (COLLECTION, ["X.copy()"]),
    ((), ["{X}", "(X,)", "type(X)", "set(X or [])", "bool(X)"]),
]
# The same with a second value: the kinds of X, those of Y, and the templates.
STEPS_WITH_ANOTHER: list[tuple[tuple[Any, ...], tuple[Any, ...], list[str]]] = [
    ((int,), SEQUENCE, ["X % len(Y)", "Y[X]", "len(Y) + X"]),
    ((int,), (int,), ["X % Y", "X + Y", "X - Y", "X * Y"]),
    (SEQUENCE, (int,), ["X[Y]", "X[:Y]", "X[Y:]"]),
    ((str,), (str,), ["Y + X", "X + Y"]),
    ((list,), (list,), ["Y + X", "X + Y"]),
    ((list,), (), ["X + [Y]", "[Y] + X"]),
    ((dict,), (), ["X[Y]"]),
]


def usual_step_missing(place: Place) -> Edits:
    """`i` for `i + 1`, `path` for `path[::-1]`, or `state` for `str(state)`."""
    return _with_steps(place, USUAL_STEPS)


def rarer_step_missing(place: Place) -> Edits:
    """The same, with more steps, and with the attributes and methods of an object."""
    yield from _with_steps(place, RARER_STEPS)
    if place.is_value:
        for name in place.scene.attributes_of(place.term.kinds):
            yield place.edit(attribute(place.node, name))
        for name in methods_of(place.term.kinds):
            yield place.rewritten("Y()", Y=attribute(place.node, name))


def _can_take_a_step(place: Place) -> bool:
    """A value that could not be worked out is no better with a further step."""
    is_worked_out = place.is_value and bool(place.term.kinds)
    return is_worked_out and not isinstance(place.node, ast.Constant | ast.Compare | ast.Lambda)


def _with_steps(place: Place, steps: list[tuple[tuple[Any, ...], list[str]]]) -> Edits:
    if _can_take_a_step(place) and not place.term.may_be(Callable):
        fitting = [each for kinds, each in steps if place.term.may_be(*kinds)]
        for template in dict.fromkeys(template for each in fitting for template in each):
            yield place.rewritten(template)


def second_value_missing(place: Place) -> Edits:
    """`i` for `i % len(polygon)`, or `letter` for `word + letter`."""
    if _can_take_a_step(place):
        for kinds, other_kinds, templates in STEPS_WITH_ANOTHER:
            if place.term.may_be(*kinds):
                for other, template in product(place.variables(*other_kinds), templates):
                    yield place.rewritten(template, Y=other)


def argument_missing(place: Place) -> Edits:
    """A call, or a list or tuple, with a value too few."""
    node = place.node
    field = "args" if isinstance(node, ast.Call) else "elts"
    items = getattr(node, field, None)
    if not isinstance(items, list) or place.is_target:
        return
    function = getattr(node, "func", None)
    is_builtin = function and place.kinds_of(function).kinds <= {type(len), type}
    if is_builtin and place.term.kinds and items and getattr(function, "id", "") in vars(builtins):
        return  # Python took it as it is, and `other_call` tries what else it may take
    for other in [*place.variables(), constant(0), constant(True), constant(False)]:
        for i in reversed(range(len(items) + 1)):
            yield place.edit(altered(node, **{field: [*items[:i], other, *items[i:]]}))
