"""Lesson 3: walk the polygon."""

import random
from collections.abc import Callable
from typing import Any

from ..checking.exercise import (
    Case,
    Exercise,
    Failure,
    Stages,
    Trial,
    call,
    right_value,
    same_as_model,
)
from ..draw.deferred import drawing
from ..engines.walk_tracing import traced
from ..examples import PENTAGON, TRIANGLE
from ..polygon import Polygon, Walk, ispolygon, solution, walk
from ..running.values import error_text, literal
from .invalid_polygons import refusal_mistakes, refusals
from .samples import lettered, random_polygons

BACKWARD = "The walk goes round the other way. Clockwise, do the corner numbers rise or fall?"
NO_WRAP = (
    "The corner number runs off the end of the list. Is it wrapped round the number of corners, "
    "and is all of it? `%` goes before `+` and `-`, unless parentheses say otherwise."
)
MIRRORED = (
    "The walk begins at the mirror image of the start corner. Corners are always numbered "
    "clockwise. Does a minus sign, or a reversed list, reach `start` too?"
)
NO_START = "Every walk begins at corner 0, whatever `start` is. Where should `start` come in?"
NO_DIRECTION = "The walk is the same in both directions. What should `clockwise=False` change?"


def _trace_judge(trial: Trial) -> Failure | None:
    failure, corners, right = right_value(trial), trial.value, trial.exercise.model
    if failure is None or failure.symptom == "type":
        return failure
    if len(corners) != len(right) or any(type(c) is not int or not 0 <= c < 5 for c in corners):
        return failure._replace(remark="The trace is a list of 7 corner numbers, each from 0 to 4.")
    k = next(i for i, corner in enumerate(corners) if corner != right[i])
    places = tuple((corner, i) for i, corner in enumerate(corners))
    theirs = Walk(PENTAGON, corners[0], False, places, "".join(PENTAGON[c][i] for c, i in places))
    remark = f"The first wrong corner is the one for position {k}."
    return failure._replace(remark=remark, picture=drawing("attempt", theirs, k))


TRACE = Exercise(
    "trace",
    [1, 0, 4, 3, 2, 1, 0],
    judge=_trace_judge,
    lesson=3,
    hints=[
        "Put a finger on corner 1 of the pentagon, and move it against the clock.",
        "Counterclockwise, the numbers go down. Which corner comes after corner 0?",
        "The list begins 1, 0, 4. It has seven numbers, so it goes into a second lap.",
    ],
)
TRACE.wrong("wrong-way", "That trace goes clockwise.", [1, 2, 3, 4, 0, 1, 2])
TRACE.wrong("no-wrap", "No corner has a negative number.", [1, 0, -1, -2, -3, -4, -5])
TRACE.wrong("steps-first", "Position 0 comes from the start corner itself.", [0, 4, 3, 2, 1, 0, 4])

SHUFFLED = {
    "A": "        letters += polygon[corner][position]",
    "B": "    return letters",
    "C": "    for position in range(len(polygon[0])):",
    "D": "def walk_from_top(polygon):",
    "E": "        corner = position % len(polygon)",
    "F": '    letters = ""',
}


def _order_judge(trial: Trial) -> Failure | None:
    """Put the lines in the student's order, and see what Python makes of them."""
    text = "".join(map(str, trial.value)) if isinstance(trial.value, str | list | tuple) else ""
    labels = [char for char in text.upper() if char.isalpha()]
    if sorted(labels) != sorted(SHUFFLED):
        return Failure("labels", literal(trial.value), "the six labels A to F, each once")
    code = "\n".join(SHUFFLED[label] for label in labels)
    scope: dict[str, Any] = {}
    try:
        exec(compile(code, "<polykit lines>", "exec"), scope)
        word = scope["walk_from_top"](TRIANGLE)
    except SyntaxError as error:
        remark = f"Python cannot read line {error.lineno} in that place: {error.msg}."
        return Failure("syntax", code, "", remark)
    except NameError as error:
        return Failure("too early", code, "", f"That raises {error_text(error)}.")
    if word == solution(TRIANGLE):
        return None
    return Failure(literal(word), code, "", f"For the triangle, that returns {literal(word)}.")


LINE_ORDER = Exercise(
    "line_order",
    "DFCEAB",
    judge=_order_judge,
    lesson=3,
    hints=[
        "The indentation is right already. It shows which lines are inside the loop.",
        "A name has to be given a value before it is used. Look at `letters` and `corner`.",
        "The `def`, then the empty string, then the loop with its two lines, then the result.",
    ],
)
LINE_ORDER.wrong("used-too-early", "One line uses a name that a later line sets.", "DFCAEB")
LINE_ORDER.wrong("returns-early", "`return` ends the function. Nothing after it runs.", "DFBCEA")


def _judge(trial: Trial) -> Failure | None:
    """Judge as usual, and draw the student's walk beside the right one."""
    failure = same_as_model(trial)
    polygon, *rest = trial.case.args
    if failure is None:
        return None
    if not ispolygon(polygon):
        return failure._replace(picture=drawing("fault", polygon))
    if failure.symptom == "changed":
        return failure
    right = trial.case.evaluate(walk, trial.case.args, {})
    if trial.error or not isinstance(trial.value, str):
        return failure._replace(picture=drawing("compare", None, right))
    theirs = traced(lambda p: trial.case.evaluate(trial.answer, [p, *rest], {}), trial.value, right)
    return failure._replace(picture=drawing("compare", theirs, right))


def _clockwise_stages(*direction: bool) -> dict[str, list[Case]]:
    def cases(*walks: tuple[int, int, int]) -> list[Case]:
        return [call(lettered(n, m), start, *direction) for n, m, start in walks]

    return {
        "walks one lap from corner 0": cases((3, 3, 0), (4, 4, 0), (5, 5, 0)),
        "starts at any corner": cases((3, 3, 1), (3, 3, 2), (4, 4, 1), (4, 4, 3)),
        "goes round again for longer words": cases((3, 4, 0), (3, 7, 0), (4, 6, 0), (3, 6, 0)),
        "stops early for shorter words": cases((3, 2, 0), (3, 1, 0), (5, 3, 0)),
        "starts anywhere with words of any length": cases((3, 2, 1), (3, 5, 2), (5, 2, 3)),
    }


def _wrapping(*directions: bool) -> list[Case]:
    ways: list[tuple[bool, ...]] = [(way,) for way in directions] or [()]
    return [call(lettered(3, 4), start, *way) for start in (-1, 3, 4, -5, 11) for way in ways]


def _walk_from_stages() -> Stages:
    rng = random.Random(4)
    return _clockwise_stages() | {
        "wraps a start that is too large or negative": _wrapping(),
        "handles random polygons": [call(p, rng.randint(-9, 9)) for p in random_polygons(rng)],
    }


def _solution_stages() -> Stages:
    rng = random.Random(5)
    small = lettered(3, 3)
    return {
        **_clockwise_stages(True),
        "walks counterclockwise": [
            call(lettered(n, n), start, False) for n, start in [(3, 0), (4, 0), (4, 2), (5, 0)]
        ],
        "walks several laps counterclockwise": [call(lettered(3, m), 0, False) for m in (4, 5, 8)],
        "walks counterclockwise from any corner": [
            call(lettered(n, m), start, False) for n, m, start in [(3, 3, 1), (3, 3, 2), (4, 6, 3)]
        ],
        "wraps a start that is too large or negative": _wrapping(True, False),
        "starts at corner 0 and goes clockwise by default": [call(small), call(small, 1)],
        "takes `start` and `clockwise` by name": [
            call(small, start=2),
            call(small, clockwise=False),
        ],
        "takes a tuple, and repeated words": [
            call(p, 1, way)
            for p in (tuple(small), ["AB", "CD", "AB", "ÉF"])
            for way in (True, False)
        ],
        **refusals(),
        "handles random polygons": [
            call(p, rng.randint(-9, 9), rng.random() < 0.5) for p in random_polygons(rng)
        ],
    }


WALK_FROM = Exercise(
    "walk_from",
    lambda polygon, start: straight(polygon, start),
    _walk_from_stages,
    judge=_judge,
    lesson=3,
    uses=["corner_at"],
    hints=[
        "Begin with the six lines that you put in order. Only one of them has to change.",
        "At position 0 the corner is `start`. At position 1 it is one further.",
        "Add `start` to the position, and wrap the sum. Mind the parentheses: `%` goes before `+`.",
    ],
)


def corner_at(n: int, start: int, position: int, clockwise: bool) -> int:
    """The model for `corner_at`."""
    return (start + (position if clockwise else -position)) % n


def _corner_stages() -> Stages:
    rng = random.Random(6)
    return {
        "counts up clockwise": [call(5, 0, 1, True), call(5, 0, 0, True), call(5, 0, 3, True)],
        "begins at the start": [call(5, 2, 0, True), call(5, 2, 1, True)],
        "wraps round clockwise": [call(3, 0, 3, True), call(3, 2, 2, True), call(4, 1, 9, True)],
        "counts down counterclockwise": [call(5, 3, 1, False), call(5, 4, 2, False)],
        "wraps round counterclockwise": [call(3, 0, 1, False), call(4, 1, 7, False)],
        "handles random walks": [
            call(rng.randint(3, 9), rng.randint(-9, 9), position, rng.random() < 0.5)
            for position in range(30)
        ],
    }


CORNER_AT = Exercise(
    "corner_at",
    corner_at,
    _corner_stages,
    lesson=3,
    hints=[
        "You wrote the clockwise half in `walk_from`.",
        "Counterclockwise, each position takes you one corner back from the start.",
        "Choose a step of 1 or -1. Go `position` such steps from `start`, and wrap with `% n`.",
    ],
)
CORNER_AT.wrong("wrong-way", BACKWARD, lambda n, s, i, way: corner_at(n, s, i, not way))
CORNER_AT.wrong("ignores-start", NO_START, lambda n, s, i, way: corner_at(n, 0, i, way))
CORNER_AT.wrong("ignores-direction", NO_DIRECTION, lambda n, s, i, way: corner_at(n, s, i, True))
CORNER_AT.wrong(
    "no-wrap",
    "The result has to be a corner, from 0 to n - 1. Is the whole sum wrapped, both ways?",
    lambda n, s, i, way: s + i,
    lambda n, s, i, way: s + i % n,
    lambda n, s, i, way: (s + i) % n if way else s - i,
)

SOLUTION = Exercise(
    "solution",
    solution,
    _solution_stages,
    judge=_judge,
    lesson=3,
    uses=["ispolygon", "corner_at", "walk_from"],
    hints=[
        "You have all the parts: the loop of `walk_from`, and `corner_at` to choose the corner.",
        "The assertion comes first, before anything looks inside the polygon.",
        "Assert that it is a polygon. Begin with an empty string. For each position in a word, "
        "find the corner and add that word's letter at that position. Return the string.",
    ],
)


def taking(place: Callable[[int, int, int, int], tuple[int, int]]) -> Callable[..., str]:
    """A `solution` that takes letter i from the corner and position `place(n, start, step, i)`."""

    def spell(p: Polygon, start: int = 0, clockwise: bool = True) -> str:
        places = [place(len(p), start, 1 if clockwise else -1, i) for i in range(len(p[0]))]
        return "".join(p[corner][position] for corner, position in places)

    return spell


# Right for every valid polygon, but it refuses nothing.
straight: Callable[..., str] = taking(lambda n, s, step, i: ((s + step * i) % n, i))


def wrong(name: str, message: str, *examples: Callable[..., object]) -> None:
    """Record a mistake that `walk_from` and `solution` can both have."""
    for each in WALK_FROM, SOLUTION:
        each.wrong(name, message, *examples)


wrong(
    "list-of-letters",
    "The candidate should be one string. If you collect letters in a list, what joins them?",
    lambda *args: list(solution(*args)),
)
wrong("wrong-way", BACKWARD, taking(lambda n, s, step, i: ((s - step * i) % n, i)))
wrong(
    "same-position",
    "The walk moves from corner to corner, but always takes the same position of the word.",
    taking(lambda n, s, step, i: ((s + step * i) % n, 0)),
)
wrong(
    "stays-on-corner",
    "Every letter comes from one word. What should happen to the corner after each letter?",
    taking(lambda n, s, step, i: (s, i)),
)
wrong(
    "indexes-swapped",
    "The two indexes have changed places. Which one picks the word, and which the letter?",
    taking(lambda n, s, step, i: (i, (s + step * i) % n)),
)
wrong(
    "steps-first",
    "The walk begins one corner off. Position 0 comes from the start corner itself, "
    "and corners are numbered from 0.",
    taking(lambda n, s, step, i: ((s + step * (i + 1)) % n, i)),
    taking(lambda n, s, step, i: ((s - 1 + step * i) % n, i)),
)
wrong(
    "returns-early",
    "Only the first letter comes back. Is your `return` inside the loop?",
    lambda *args: solution(*args)[0],
)
wrong(
    "keeps-last-letter",
    "Only the last letter comes back. Does each round add to the result, or replace it?",
    lambda *args: solution(*args)[-1],
)
wrong(
    "one-letter-short",
    "One letter is missing. `range(m)` gives all m positions, from 0 to m - 1.",
    lambda *args: solution(*args)[:-1],
    lambda *args: solution(*args)[1:],
)
wrong(
    "built-backward",
    "The letters are right, but in reverse order. Which end do you add each one to?",
    lambda *args: solution(*args)[::-1],
)
wrong(
    "one-letter-per-corner",
    "The walk ends after a lap. Does your loop run once for each corner, or for each position?",
    lambda p, *args: solution(p, *args)[: len(p)],
)
wrong(
    "whole-laps-only",
    "The walk takes whole laps only, but the last lap may be a part of one.",
    lambda p, *args: solution(p, *args)[: len(p[0]) // len(p) * len(p)],
)
wrong(
    "position-wraps",
    "On the second lap the position starts again from 0. Only the corner should wrap round.",
    taking(lambda n, s, step, i: ((s + step * i) % n, i % n)),
)
wrong(
    "no-wrap",
    NO_WRAP,
    taking(lambda n, s, step, i: (s + step * i, i)),
    taking(lambda n, s, step, i: ((s + step * i) % n if i < n else i, i)),
    lambda p, s, *way: solution(p, s, *way) if len(p[0]) <= 2 * len(p) else p[len(p)],
)
wrong("ignores-start", NO_START, lambda p, start, *way: solution(p, 0, *way))
wrong(
    "start-shifts-position",
    "`start` moves the position too. A walk always begins with letter 0, at whatever corner.",
    taking(lambda n, s, step, i: ((s + step * i) % n, (s + i) % n if s else i)),
    lambda p, s, *way: solution(p, 0, *way)[s:],
)
wrong("start-counted-backward", MIRRORED, lambda p, s, *way: solution(p, -s, *way))
wrong(
    "start-not-wrapped",
    "`start` may be any whole number. Is it wrapped before its first use?",
    lambda p, s, *way: p[s][0] + solution(p, s, *way)[1:],
)
SOLUTION.wrong(
    "no-wrap", NO_WRAP, taking(lambda n, s, step, i: ((s + i) % n if step > 0 else s - i, i))
)
SOLUTION.wrong(
    "start-counted-backward",
    MIRRORED,
    lambda p, start, way: solution(p, start if way else -start, way),
    lambda p, start, way: solution(p if way else p[::-1], start),
)
SOLUTION.wrong("ignores-direction", NO_DIRECTION, lambda p, start, way: solution(p, start))
SOLUTION.wrong(
    "ignores-start", NO_START, lambda p, start, way: solution(p, start if way else 0, way)
)
SOLUTION.wrong(
    "reverses-the-word",
    "Counterclockwise is not the clockwise word backward. The positions still count up; "
    "only the corners go the other way.",
    lambda p, start, way: solution(p, start)[:: 1 if way else -1],
)
SOLUTION.wrong(
    "wrong-default",
    "With nothing else said, a walk starts at corner 0 and goes clockwise. See your `def` line.",
    lambda p, start=0, clockwise=False: solution(p, start, clockwise),
    lambda p, start=1, clockwise=True: solution(p, start, clockwise),
)


refusal_mistakes(SOLUTION, straight)
