"""Lesson 3: walk the polygon."""

from collections.abc import Callable
from functools import partial

from polykit.draw.deferred import drawing
from polykit.engines.walk_tracing import traced
from polykit.examples import PENTAGON, TRIANGLE
from polykit.polygon import Polygon, Walk, ispolygon, require_polygon, solution, walk, walks
from polytutor.checking.exercise import (
    Case,
    Exercise,
    Failure,
    Trial,
    call,
    right_value,
    same_as_model,
)

from .define import Mistakes, add_mistakes
from .fault_hunt import FaultHunt
from .invalid_polygons import EMPTY_WORDS, refusal_mistakes, refusals
from .samples import POLYGONS, lettered
from .shuffled import order_judge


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


TRACE = Exercise("trace", [1, 0, 4, 3, 2, 1, 0], judge=_trace_judge, lesson=3)
TRACE.hints = [
    "Put a finger on corner 1 of the pentagon, and move it against the clock.",
    "Counterclockwise, the numbers go down. Which corner comes after corner 0?",
    "The list begins 1, 0, 4. It has seven numbers, so it goes into a second lap.",
]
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
_order_judge = order_judge(SHUFFLED, "walk_from_top(TRIANGLE)", "DECEMBER", TRIANGLE=TRIANGLE)
LINE_ORDER = Exercise("line_order", "DFCEAB", judge=_order_judge, lesson=3)
LINE_ORDER.hints = [
    "The indentation is right already. It shows which lines are inside the loop.",
    "A name has to be given a value before it is used. Look at `letters` and `corner`.",
    "The `def`, then the empty string, then the loop with its two lines, then the result.",
]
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


WRAPS = "wraps a start that is too large or negative"


def _walks(*shapes: tuple[int, int, int], way: tuple[bool, ...]) -> list[Case]:
    """A case for each number of corners, length of words and start."""
    return [call(lettered(n, m), start, *way) for n, m, start in shapes]


def _clockwise_stages(*way: bool) -> dict[str, list[Case]]:
    cases = partial(_walks, way=way)
    return {
        "walks one lap from corner 0": cases((3, 3, 0), (4, 4, 0), (5, 5, 0)),
        "starts at any corner": cases((3, 3, 1), (3, 3, 2), (4, 4, 1), (4, 4, 3)),
        "goes round again for longer words": cases((3, 4, 0), (3, 7, 0), (4, 6, 0), (3, 6, 0)),
        "stops early for shorter words": cases((3, 2, 0), (3, 1, 0), (5, 3, 0)),
        "starts anywhere with words of any length": cases((3, 2, 1), (3, 5, 2), (5, 2, 3)),
        WRAPS: cases((3, 4, -1), (3, 4, 3), (3, 4, 4), (3, 4, -5), (3, 4, 11)),
    }


def _solution_stages() -> dict[str, list[Case]]:
    small, back = lettered(3, 3), partial(_walks, way=(False,))
    stages = _clockwise_stages(True)
    wrapping = stages.pop(WRAPS) + back((3, 4, -1), (3, 4, 3), (3, 4, 11))
    return stages | {
        "walks counterclockwise": back((3, 3, 0), (4, 4, 0), (4, 4, 2), (5, 5, 0)),
        "walks several laps counterclockwise": back((3, 4, 0), (3, 5, 0), (3, 8, 0)),
        "walks counterclockwise from any corner": back((3, 3, 1), (3, 3, 2), (4, 6, 3)),
        WRAPS: wrapping,
        "starts at corner 0 and goes clockwise by default": [call(small), call(small, 1)],
        "takes arguments by name": [call(small, start=2), call(small, clockwise=False)],
        "takes a tuple": [call(tuple(small), 1, way) for way in (True, False)],
        "takes repeated words": [call(["AB", "CD", "AB", "ÉF"], 2, way) for way in (True, False)],
        **refusals(),
        "handles random polygons": [call(p, k % len(p), k % 3 > 0) for k, p in enumerate(POLYGONS)],
    }


STARTS = _clockwise_stages()
STARTS["handles random polygons"] = [call(p, start) for start, p in enumerate(POLYGONS, -15)]
WALK_FROM = Exercise("walk_from", solution, STARTS, judge=_judge, lesson=3, uses=["corner_at"])
WALK_FROM.hints = [
    "Begin with the five lines that you put in order below the `def`. Only one has to change.",
    "At position 0 the corner is `start`. At position 1 it is one further.",
    "Add `start` to the position, and wrap the sum. Mind the parentheses: `%` goes before `+`.",
]


def corner_at(n: int, start: int, position: int, clockwise: bool) -> int:
    """The model for `corner_at`."""
    return (start + (position if clockwise else -position)) % n


CORNERS = {
    "counts up clockwise": [call(5, 0, 1, True), call(5, 0, 0, True), call(5, 0, 3, True)],
    "begins at the start": [call(5, 2, 0, True), call(5, 2, 1, True)],
    "wraps round clockwise": [call(3, 0, 3, True), call(3, 2, 2, True), call(4, 1, 9, True)],
    "counts down counterclockwise": [call(5, 3, 1, False), call(5, 4, 2, False)],
    "wraps round counterclockwise": [call(3, 0, 1, False), call(4, 1, 7, False)],
    "handles other walks": [call(3 + i % 7, 5 * i % 19 - 9, i, i % 3 > 0) for i in range(30)],
}
CORNER_AT = Exercise("corner_at", corner_at, CORNERS, lesson=3)
CORNER_AT.hints = [
    "You wrote the clockwise half in `walk_from`.",
    "Counterclockwise, each position takes you one corner back from the start.",
    "Choose a step of 1 or -1. Go `position` such steps from `start`, and wrap with `% n`.",
]

SOLUTION = Exercise(
    "solution",
    solution,
    _solution_stages,
    judge=_judge,
    lesson=3,
    uses=["ispolygon", "corner_at", "walk_from"],
    optional=[WRAPS, EMPTY_WORDS],  # the assignment is silent on both
)
SOLUTION.hints = [
    "You have all the parts: the loop of `walk_from`, and `corner_at` to choose the corner.",
    "The assertion comes first, before anything looks inside the polygon.",
    "Assert that it is a polygon. Begin with an empty string. For each position in a word, "
    "find the corner and add that word's letter at that position. Return the string.",
]


def taking(place: Callable[[int, int, int, int], tuple[int, int]]) -> Callable[..., str]:
    """A `solution` that takes letter i from the corner and position `place(n, start, step, i)`."""

    def spell(p: Polygon, start: int = 0, clockwise: bool = True) -> str:
        places = [place(len(p), start, 1 if clockwise else -1, i) for i in range(len(p[0]))]
        return "".join(p[corner][position] for corner, position in places)

    return spell


BACKWARD = "The walk goes round the other way. Clockwise, do the corner numbers rise or fall?"
NO_START = "This walk begins at corner 0, not at `start`. Where should `start` come in?"
NO_DIRECTION = "The walk is the same in both directions. What should `clockwise=False` change?"
NO_WRAP = (
    "A number runs past the last corner, or below 0. Is all of the sum wrapped round the number "
    "of corners? `%` goes before `+` and `-`, unless parentheses say otherwise."
)
MIRRORED = (
    "The walk begins at the wrong corner, as in a mirror. Corners are always numbered "
    "clockwise. Does a minus sign, or a reversed list, reach `start` too?"
)
WRONG_CORNERS: Mistakes = {
    "wrong-way": (BACKWARD, lambda n, s, i, way: corner_at(n, s, i, not way)),
    "ignores-start": (NO_START, lambda n, s, i, way: corner_at(n, 0, i, way)),
    "ignores-direction": (NO_DIRECTION, lambda n, s, i, way: corner_at(n, s, i, True)),
    "no-wrap": (
        NO_WRAP,
        lambda n, s, i, way: s + i,
        lambda n, s, i, way: s + i % n,
        lambda n, s, i, way: (s + i) % n if way else s - i,
    ),
}
WRONG_WALKS: Mistakes = {
    "wrong-way": (BACKWARD, taking(lambda n, s, step, i: ((s - step * i) % n, i))),
    "ignores-start": (NO_START, lambda p, s, *way: solution(p, 0, *way)),
    "no-wrap": (
        NO_WRAP,
        taking(lambda n, s, step, i: (s + step * i, i)),
        taking(lambda n, s, step, i: ((s + step * i) % n if i < n else i, i)),
        lambda p, s, *way: solution(p, s, *way) if len(p[0]) <= 2 * len(p) else p[len(p)],
    ),
    "start-counted-backward": (MIRRORED, lambda p, s, *way: solution(p, -s, *way)),
    "list-of-letters": (
        "The candidate should be one string. If you collect letters in a list, what joins them?",
        lambda *args: list(solution(*args)),
    ),
    "same-position": (
        "The walk moves from corner to corner, but always takes the same position of the word.",
        taking(lambda n, s, step, i: ((s + step * i) % n, 0)),
    ),
    "stays-on-corner": (
        "Every letter comes from one word. What should happen to the corner after each letter?",
        taking(lambda n, s, step, i: (s, i)),
    ),
    "indexes-swapped": (
        "`start` moves the position, not the corner. "
        "Which index picks the word, and which the letter?",
        taking(lambda n, s, step, i: (i, (s + step * i) % n)),
    ),
    "steps-first": (
        "The walk begins one corner off. "
        "Corners count from 0, and position 0 comes from the start.",
        taking(lambda n, s, step, i: ((s + step * (i + 1)) % n, i)),
        taking(lambda n, s, step, i: ((s - 1 + step * i) % n, i)),
    ),
    "one-letter-per-corner": (
        "The walk ends after a lap. Does your loop run once for each corner, or for each position?",
        lambda p, *args: solution(p, *args)[: len(p)],
    ),
    "whole-laps-only": (
        "The walk takes whole laps only, but the last lap may be a part of one.",
        lambda p, *args: solution(p, *args)[: len(p[0]) // len(p) * len(p)],
    ),
    "position-wraps": (
        "On the second lap the position starts again from 0. Only the corner should wrap round.",
        taking(lambda n, s, step, i: ((s + step * i) % n, i % n)),
    ),
    "start-shifts-position": (
        "`start` moves the position too. A walk always begins with letter 0, at whatever corner.",
        taking(lambda n, s, step, i: ((s + step * i) % n, (s + i) % n if s else i)),
        lambda p, s, *way: solution(p, 0, *way)[s:],
    ),
    "start-not-wrapped": (
        "A `start` past the last corner gives an error. Is it wrapped before its first use?",
        lambda p, start=0, clockwise=True: solution(p, start, clockwise)[: len(p[start])],
    ),
}
WRONG_SOLUTIONS: Mistakes = {
    "ignores-start": (NO_START, lambda p, s, way: solution(p, s if way else 0, way)),
    "ignores-direction": (NO_DIRECTION, lambda p, s, way: solution(p, s)),
    "no-wrap": (NO_WRAP, taking(lambda n, s, step, i: ((s + i) % n if step > 0 else s - i, i))),
    "start-counted-backward": (
        MIRRORED,
        lambda p, s, way: solution(p, s if way else -s, way),
        lambda p, s, way: solution(p if way else p[::-1], s),
    ),
    "reverses-the-word": (
        "Counterclockwise is not the clockwise word backward. Only the corners go the other way.",
        lambda p, s, way: solution(p, s)[:: 1 if way else -1],
    ),
    "wrong-default": (
        "With nothing else said, a walk starts at corner 0 and goes clockwise. "
        "See your `def` line.",
        lambda p, start=0, clockwise=False: solution(p, start, clockwise),
        lambda p, start=1, clockwise=True: solution(p, start, clockwise),
    ),
    "parameters-swapped": (
        "This is the walk that comes when `start` and `clockwise` change places. Is `start` before "
        "`clockwise` in your `def` line, and wherever you pass them on?",
        lambda p, clockwise, start: solution(p, start, clockwise),
    ),
}
add_mistakes(CORNER_AT, WRONG_CORNERS)
add_mistakes(WALK_FROM, WRONG_WALKS)
add_mistakes(SOLUTION, WRONG_WALKS)
add_mistakes(SOLUTION, WRONG_SOLUTIONS)
for _name, _part, _message in [
    ("returns-early", slice(1), "Only the first letter comes back. Is `return` inside the loop?"),
    ("keeps-last-letter", slice(-1, None), "Only the last letter comes back. Is it `=` or `+=`?"),
    ("one-letter-short", slice(-1), "The last letter is missing. `range(m)` ends at m - 1."),
    ("one-letter-short", slice(1, None), "The first letter is missing. Positions begin at 0."),
    ("built-backward", slice(None, None, -1), "The letters are reversed. Which end do you add to?"),
]:
    for _each in WALK_FROM, SOLUTION:
        _each.wrong(_name, _message, lambda *args, part=_part: solution(*args)[part])
refusal_mistakes(SOLUTION, taking(lambda n, s, step, i: ((s + step * i) % n, i)))


def _a_walk(test: object) -> Case:
    match test:
        case [polygon, int(start), bool(clockwise)]:
            require_polygon(polygon)
            return call(polygon, start, clockwise)
    raise ValueError("Each test is (polygon, start, True or False), and they go in one list.")


HUNT = FaultHunt(
    "walk_tests",
    SOLUTION,
    {
        "ignores-start": "It is right about every walk from the top.",
        "reverses-the-word": "It is right about every clockwise walk.",
        "position-wraps": "It is right for the whole of the first lap.",
    },
    _a_walk,
    model=[(["ABCD", "EFGH", "IJKL"], 1, False)],
    hints=[
        "Use no letter twice. Then a letter from the wrong place cannot pass for the right one.",
        "Each clue says where a function is right. Look everywhere else.",
        "Try a start other than 0, counterclockwise, with more letters than there are corners.",
    ],
)


def day_after(today: int, days: int) -> str:
    """The model for `day_after`."""
    return ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][(today + days) % 7]


DAY_STAGES = {
    "counts on within a week": [call(0, 1), call(2, 0), call(1, 4), call(3, 3)],
    "wraps round past Sunday": [call(6, 1), call(4, 5), call(0, 7), call(2, 365)],
    "counts back": [call(3, -1), call(0, -1), call(1, -10), call(5, -100)],
}
Exercise("day_after", day_after, DAY_STAGES, lesson=3, extra=True).hints = [
    "A week is a polygon with seven corners. Which number is the start, and which the position?",
    "`%` wraps a negative number too, so counting back needs no code of its own.",
    "Wrap the sum of `today` and `days` with `% 7`, and use the result as an index into `DAYS`.",
]


def find_walk(polygon: Polygon, word: str) -> tuple[int, bool] | None:
    """The model for `find_walk`."""
    return next(((w.start, w.clockwise) for w in walks(polygon) if w.word == word), None)


SMALL, OTHERS = lettered(3, 3), [lettered(4, 2), lettered(4, 6), lettered(6, 4)]
SPELLED = {
    "finds a clockwise walk": [call(SMALL, word) for word in ("AEI", "DHC", "GBF")],
    "finds a counterclockwise walk": [call(SMALL, word) for word in ("AHF", "DBI", "GEC")],
    "gives None if no walk spells the word": [call(SMALL, word) for word in ("CAT", "AE", "AEF")],
    "handles other polygons": [call(p, each.word) for p in OTHERS for each in walks(p)],
}
Exercise("find_walk", find_walk, SPELLED, lesson=3, uses=["solution"], extra=True).hints = [
    "There are only a few walks, and `solution` can spell each of them.",
    "Loop over the corners, and try both directions from each.",
    "Return the pair as soon as a candidate equals the word. Return None only after the loop.",
]
