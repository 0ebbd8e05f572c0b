"""The edits that add a test which the student left out."""

import ast
from collections import deque
from collections.abc import Iterator, Set
from itertools import product

from .places import Edit, Place, Term
from .trees import altered, expression, names_in

COLLECTIONS = list, tuple, set, frozenset, dict, deque


def clause_missing(place: Place) -> Iterator[Edit]:
    """`new in words` for `new in words and new != word`."""
    if place.is_whole_condition:
        for test in tests_of(place, names_in(place.node)):
            yield place.rewritten("Y and X", Y=test)
            yield place.rewritten("not Y or X", Y=test)


def filter_missing(place: Place) -> Iterator[Edit]:
    """A comprehension that lacks its `if`."""
    loops = getattr(place.node, "generators", None)
    if loops and not loops[-1].ifs:
        inside = Place(place.scene, loops[-1].target)
        for test in tests_of(inside, names_in(place.node, ast.Store)):
            filtered = [*loops[:-1], altered(loops[-1], ifs=[test])]
            yield place.edit(altered(place.node, generators=filtered), line=loops[-1].iter.lineno)


def tests_of(place: Place, about: Set[str] | None = None) -> Iterator[ast.expr]:
    """What beginners forget to make sure of. A test of two values names one of those `about`."""
    for term in place.variable_terms:
        yield from (expression(template, Y=term.node) for template in _tests_of_one(term))
    for first, second in product(place.variable_terms, repeat=2):
        if first is not second and (about is None or names_in(first.node) & about):
            for template in _tests_of_two(first, second):
                yield expression(template, Y=first.node, Z=second.node)


def _tests_of_one(term: Term) -> list[str]:
    tests = ["Y"]
    if not term.kinds:
        return tests
    if term.may_be(type(None)):
        tests.append("Y is not None")
    if term.may_be(str):
        tests += ["Y.isalpha()", "Y.isupper()"]
    if term.may_be(int):
        tests += ["Y >= 0", "Y > 0"]
    if term.may_be(list, tuple):
        tests += ["len(Y) > 1", "len(Y) > 2"]
    if isinstance(term.node, ast.Name) and term.may_be(str, int, type(None), *COLLECTIONS):
        tests += ["isinstance(Y, str)", "isinstance(Y, (list, tuple))"]
    for method in _questions_for(term):
        tests += [f"Y.{method}()", f"not Y.{method}()"]
    return tests


def _questions_for(term: Term) -> list[str]:
    """Its methods that take no arguments, and say that they give True or False."""
    members = [pair for kind in term.kinds for each in kind.__mro__ for pair in vars(each).items()]
    return sorted(
        {
            name
            for name, member in members
            if type(member) is type(tests_of)
            and member.__code__.co_argcount == 1
            and not name.startswith("_")
        }
    )


def _tests_of_two(first: Term, second: Term) -> list[str]:
    tests = []
    if first.kinds & second.kinds:
        tests += ["Y != Z", "Y == Z"]
        if first.may_be(str, list):
            tests.append("len(Y) == len(Z)")
        if first.may_be(int):
            tests.append("Y < Z")
    if second.kinds and second.may_be(*COLLECTIONS) and not first.may_be(*COLLECTIONS):
        tests += ["Y not in Z", "Y in Z"]
        if not first.may_be(str, int):
            tests.append("str(Y) not in Z")
    if first.may_be(int) and second.may_be(str, list):
        tests.append("Y < len(Z)")
    return tests
