"""Lesson 4: every solution."""

import random
from typing import Any

from ..checking.exercise import Exercise, Failure, Stages, Trial, call, same_as_model
from ..draw.deferred import drawing
from ..examples import HEXAGON
from ..polygon import Polygon, ispolygon, solution, solutions
from ..running.values import literal
from .invalid_polygons import refusal_mistakes, refusals
from .lesson1_find import hidden_word
from .samples import lettered, random_polygons

FALSE_IS_NOT_NONE = (
    "`False` is being treated like `None`. Both count as false in an `if`, but here they mean "
    "different things. Which test tells them apart?"
)
NONE_IS_NOT_FALSE = "`None` asks for both directions, and gets one. Is it handled before the rest?"

Exercise(
    "bug",
    (False, 2),
    lesson=4,
    judge=lambda trial: _exposes_bug(trial.value),
    hints=[
        "There are only three values to try. For each, work out the right count first.",
        "The square has 4 walks in one direction, and 8 in both.",
        "`not clockwise` is true for two of the three values. Should it be?",
    ],
)


def _exposes_bug(value: Any) -> Failure | None:
    if not (isinstance(value, tuple | list) and len(value) == 2):
        return Failure("type", literal(value), "a value and a line number, such as (True, 5)")
    if value[0] is not False:
        remark = f"Is {literal(value[0])} the value of `clockwise` that gets a wrong count?"
        return Failure("value", literal(value), "", remark)
    if value[1] != 2:
        remark = "The value is right. On which line does the call take the wrong turn?"
        return Failure("line", literal(value), "", remark)
    return None


def directions(clockwise: bool | None) -> list[bool]:
    """The model for `directions`."""
    return [True, False] if clockwise is None else [clockwise]


def _directions_judge(trial: Trial) -> Failure | None:
    if isinstance(trial.value, list) and trial.value == [False, True]:
        trial.value = [True, False]  # the lesson does not ask for an order
    return same_as_model(trial)


DIRECTIONS = Exercise(
    "directions",
    directions,
    {
        "handles True": [call(True)],
        "handles False": [call(False)],
        "handles None": [call(None)],
    },
    judge=_directions_judge,
    lesson=4,
    hints=[
        "One of the three values is special. Deal with it first.",
        "`clockwise is None` is true for None and for nothing else.",
        "For None, return a list of both. Otherwise return a list with only `clockwise` in it.",
    ],
)
DIRECTIONS.wrong("false-means-both", FALSE_IS_NOT_NONE, lambda way: directions(way or None))
DIRECTIONS.wrong(
    "none-means-one", NONE_IS_NOT_FALSE, lambda way: [bool(way)], lambda way: [way is not False]
)


def _stages() -> Stages:
    rng = random.Random(7)
    even = [lettered(n, n) for n in (3, 4, 5)]
    return {
        "finds every clockwise candidate": [call(p, True) for p in even],
        "finds every counterclockwise one": [call(p, False) for p in even],
        "finds both for None": [call(p, None) for p in even],
        "finds both by default": [call(even[0])],
        "takes `clockwise` by name": [call(even[0], clockwise=False)],
        "handles words of any length": [
            call(lettered(n, m), way) for n, m in [(3, 2), (3, 1), (3, 7)] for way in (True, False)
        ],
        "takes a tuple, and repeated words": [call(tuple(even[0])), call(["AB", "CD", "AB", "ÉF"])],
        **refusals(),
        "handles random polygons": [
            call(p, rng.choice([True, False, None])) for p in random_polygons(rng)
        ],
    }


def _judge(trial: Trial) -> Failure | None:
    """Judge as usual, and draw the walks that are missing or were not asked for."""
    failure = same_as_model(trial)
    polygon, *way = trial.case.args
    if failure and not ispolygon(polygon):
        return failure._replace(picture=drawing("fault", polygon))
    if not failure or not isinstance(trial.value, set):
        return failure
    right = solutions(polygon, *way)
    missing, extra = right - trial.value, trial.value - right
    notes = dict.fromkeys(sorted(missing), "missing from yours")
    notes |= dict.fromkeys(sorted(solutions(polygon) & extra), "not asked for")
    parts = [("Missing", missing), ("Should not be there", extra)]
    remark = " ".join(f"{heading}: {literal(words)}." for heading, words in parts if words)
    shown = None if solutions(polygon) & extra or not way else way[0]
    return failure._replace(
        remark=remark, picture=drawing("candidates", polygon, shown, notes=notes)
    )


SOLUTIONS = Exercise(
    "solutions",
    solutions,
    _stages,
    judge=_judge,
    lesson=4,
    uses=["ispolygon", "solution", "directions", "corner_at", "walk_from"],
    hints=[
        "`solution` gives one candidate. Which calls of it do you need?",
        "Use two loops, one inside the other: over `directions(clockwise)`, and over the corners.",
        "Assert that it is a polygon. Begin with `set()`. For each direction and each start, "
        "`add` that candidate. Return the set.",
    ],
)


def _from(p: Polygon, starts: range, clockwise: bool | None) -> set[str]:
    return {solution(p, start, way) for start in starts for way in directions(clockwise)}


wrong = SOLUTIONS.wrong
wrong(
    "wrong-container",
    "The exercise asks for a set: no order, and no repeats.",
    lambda p, way: sorted(solutions(p, way)),
)
wrong(
    "one-start-only",
    "Only one start corner is tried. Is the start passed on to `solution`, and does the loop "
    "get to finish and keep what it found?",
    lambda p, way: {solution(p, 0, way)},
    lambda p, way: {solution(p, -1, way)},
)
wrong(
    "misses-a-start",
    "One start corner is left out. `range(n)` gives all n of them, from 0 to n - 1.",
    lambda p, way: _from(p, range(len(p) - 1), way),
    lambda p, way: _from(p, range(1, len(p)), way),
)
wrong(
    "starts-from-letters",
    "The number of starts follows the length of the words. What is it that a walk starts at?",
    lambda p, clockwise=None: _from(p, range(len(p[0])), clockwise),
)
wrong(
    "set-of-letters",
    "The set holds single letters. `update` and `set(word)` take a string apart; "
    "another method puts it in whole.",
    lambda p, way: set("".join(solutions(p, way))),
)
wrong(
    "ignores-direction",
    "The candidates do not depend on `clockwise`. Is the direction passed on to `solution`?",
    lambda p, way: solutions(p),
    lambda p, way: solutions(p, True),
)
wrong(
    "wrong-way",
    "Those are the candidates for the other direction.",
    lambda p, way: solutions(p, not way),
)
wrong("false-means-both", FALSE_IS_NOT_NONE, lambda p, way: solutions(p, way or None))
wrong(
    "none-means-one",
    NONE_IS_NOT_FALSE,
    lambda p, way: solutions(p, bool(way)),
    lambda p, way: solutions(p, way is not False),
)
wrong(
    "wrong-default",
    "With nothing said about the direction, both are wanted. See your `def` line.",
    lambda p, clockwise=True: solutions(p, clockwise),
    lambda p, clockwise=False: solutions(p, clockwise),
)
refusal_mistakes(SOLUTIONS, lambda p: {p[0]})
wrong(
    "no-validation",
    "`solution` refuses a bad polygon only if your loop gets as far as calling it. "
    "This function needs an assertion of its own, before anything else.",
    lambda p, clockwise=None: _from(p, range(len(p)), clockwise),
)


def real_ones(candidates: set[str], dictionary: set[str]) -> set[str]:
    """The model for `real_ones`."""
    return {word for word in candidates if word.lower() in dictionary}


REAL_ONES = Exercise(
    "real_ones",
    real_ones,
    lambda: {
        "finds a real word": [call({"CAT"}, {"cat"}), call({"DOG"}, {"cat", "dog"})],
        "leaves out the rest": [call({"CAT", "XQZ"}, {"cat", "dog"}), call({"CA"}, {"cat"})],
        "finds several, or none": [call({"AT", "IT", "XX"}, {"at", "it"}), call(set(), {"at"})],
        "handles random candidates": [
            call(set(p), {word.lower() for word in p[::2]})
            for p in random_polygons(random.Random(8), 15)
        ],
    },
    lesson=4,
    hints=[
        "Look at each candidate in turn, and keep it or not.",
        "The candidates are in capitals and `words` is in lowercase. Strings have `lower()`.",
        "Begin with `set()`, and add each candidate whose lowercase form is `in words`.",
    ],
)
REAL_ONES.wrong("case-mismatch", 'To Python, "CAT" and "cat" are different.', lambda c, d: c & d)
REAL_ONES.wrong(
    "returns-lowercase",
    "Look a candidate up in lowercase, but keep it as it came.",
    lambda c, d: {word.lower() for word in c} & d,
)

hidden_word(
    "hexagon_word",
    4,
    HEXAGON,
    4,
    False,
    "Let your `solutions` do the walking.",
    "The tip rules out half of the walks. Which value of `clockwise` says so?",
    "Sort `solutions(HEXAGON, clockwise=False)`, and read the six candidates.",
)
