"""Lesson 4: every solution."""

import ast
import inspect
import textwrap
from itertools import permutations, product
from typing import Any

from polykit.draw.deferred import drawing
from polykit.examples import HEXAGON
from polykit.polygon import Polygon, ispolygon, solution, solutions, walk
from polytutor.checking.exercise import Exercise, Failure, Stages, Trial, call, same_as_model
from polytutor.running.values import literal

from .define import Mistakes, add_mistakes
from .invalid_polygons import EMPTY_WORDS, refusal_mistakes, refusals
from .lesson1_find import hidden_word
from .samples import POLYGONS, lettered


def _bug_judge(trial: Trial) -> Failure | None:
    match trial.value:
        case [False, 2]:
            return None
        case [False, int()]:
            remark = "The value is right. On which line does the call take the wrong turn?"
        case [True | None as way, int()]:
            remark = f"For {way}, `how_many` gives the count that the table calls for."
        case _:
            remark = "A pair has the form (True, 4): True, False or None, then a number. No quotes."
    return Failure(remark, literal(trial.value), "", remark)


Exercise("bug", (False, 2), judge=_bug_judge, lesson=4).hints = [
    "There are only three values to try. For each, work out the right count first.",
    "The square has 4 walks in one direction, and 8 in both.",
    "`not clockwise` is true for two of the three values. Should it be?",
]


def directions(clockwise: bool | None) -> list[bool]:
    """The model for `directions`."""
    return [True, False] if clockwise is None else [clockwise]


def _directions_judge(trial: Trial) -> Failure | None:
    if isinstance(trial.value, list) and trial.value == [False, True]:
        trial.value = [True, False]  # the lesson does not ask for an order
    return same_as_model(trial)


WAYS = {f"handles {way}": [call(way)] for way in (True, False, None)}
DIRECTIONS = Exercise("directions", directions, WAYS, judge=_directions_judge, lesson=4)
DIRECTIONS.hints = [
    "One of the three values is special. Deal with it first.",
    "`clockwise is None` is true for None and for nothing else.",
    "For None, return a list of both. Otherwise return a list with only `clockwise` in it.",
]


def _stages() -> Stages:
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
        "handles random polygons": [*map(call, POLYGONS, [True, False, None] * 10)],
    }


def _returns_in_a_loop(function: Any) -> bool:
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, TypeError, SyntaxError):
        return False
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While)]
    return any(isinstance(node, ast.Return) for loop in loops for node in ast.walk(loop))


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
    if way == [None] and missing and not extra and _returns_in_a_loop(trial.answer):
        failure = failure._replace(symptom="returns early", telling=True)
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
    optional=[EMPTY_WORDS],
)
SOLUTIONS.hints = [
    "`solution` gives one candidate. Which calls of it do you need?",
    "Use two loops, one inside the other: over `directions(clockwise)`, and over the corners.",
    "Assert that it is a polygon. Begin with `set()`. For each direction and each start, "
    "`add` that candidate. Return the set.",
]


@SOLUTIONS.mistake(
    "returns-early",
    "Some candidates are missing, and a `return` stands inside a loop. "
    "It ends the whole function, with the other rounds still to come.",
)
def _(p: Polygon, clockwise: bool | None) -> Any:
    for way in directions(clockwise):
        return solutions(p, way)


def _from(p: Polygon, starts: range, clockwise: bool | None) -> set[str]:
    return {solution(p, start, way) for start in starts for way in directions(clockwise)}


WRONG_DIRECTIONS: Mistakes = {
    "false-means-both": (
        "`False` gets both directions, as only `None` should. Both count as false in an `if`. "
        "Which test tells them apart?",
        lambda way: directions(way or None),
    ),
    "none-means-one": (
        "Both directions are wanted here, and only one comes back. Where is the other tried?",
        lambda way: [bool(way)],
        lambda way: [way is not False],
    ),
}
add_mistakes(DIRECTIONS, WRONG_DIRECTIONS)
add_mistakes(
    SOLUTIONS,
    WRONG_DIRECTIONS,
    lambda ways: lambda p, way: {x for w in ways(way) for x in solutions(p, w)},
)

WRONG_SETS: Mistakes = {
    "wrong-container": ("The exercise asks for a set.", lambda p, way: list(solutions(p, way))),
    "wrong-way": ("Those belong to the other direction.", lambda p, way: solutions(p, not way)),
    "one-start-only": (
        "Only one start corner's candidate comes back. Is the start passed on to `solution`, and "
        "does the loop get to finish and keep what it found?",
        lambda p, way: {solution(p, 0, way)},
        lambda p, way: {solution(p, -1, way)},
    ),
    "misses-a-start": (
        "One start corner is left out. `range(n)` gives all n of them, from 0 to n - 1.",
        lambda p, way: _from(p, range(len(p) - 1), way),
        lambda p, way: _from(p, range(1, len(p)), way),
    ),
    "starts-from-letters": (
        "The number of starts follows the length of the words. What is it that a walk starts at?",
        lambda p, clockwise=None: _from(p, range(len(p[0])), clockwise),
    ),
    "set-of-letters": (
        "The set holds single letters. `update` and `set(word)` take a string apart; `add` does "
        "not.",
        lambda p, way: set("".join(solutions(p, way))),
    ),
    "ignores-direction": (
        "These include a direction that was not asked for. Is the direction passed on to "
        "`solution`?",
        lambda p, way: solutions(p),
        lambda p, way: solutions(p, True),
    ),
    "wrong-default": (
        "With nothing said about the direction, both are wanted. See your `def` line.",
        lambda p, clockwise=True: solutions(p, clockwise),
        lambda p, clockwise=False: solutions(p, clockwise),
    ),
    "no-validation": (
        "`solution` refuses a bad polygon only if your loop gets as far as calling it. This "
        "function needs an assertion of its own, before anything else.",
        lambda p, clockwise=None: _from(p, range(len(p)), clockwise),
    ),
}
refusal_mistakes(SOLUTIONS, lambda p: {p[0]})
add_mistakes(SOLUTIONS, WRONG_SETS)


def real_ones(candidates: set[str], dictionary: set[str]) -> set[str]:
    """The model for `real_ones`."""
    return {word for word in candidates if word.lower() in dictionary}


LOOKUPS = {
    "finds a real word": [call({"CAT"}, {"cat"}), call({"DOG"}, {"cat", "dog"})],
    "leaves out the rest": [call({"CAT", "XQZ"}, {"cat", "dog"}), call({"CA"}, {"cat"})],
    "finds several, or none": [call({"AT", "IT", "XX"}, {"at", "it"}), call(set(), {"at"})],
    "handles random candidates": [call(set(p), {w.lower() for w in p[::2]}) for p in POLYGONS],
}
REAL_ONES = Exercise("real_ones", real_ones, LOOKUPS, lesson=4)
REAL_ONES.hints = [
    "Look at each candidate in turn, and keep it or not.",
    "The candidates are in capitals and `words` is in lowercase. Strings have `lower()`.",
    "Begin with `set()`, and add each candidate whose lowercase form is `in words`.",
]
REAL_ONES.wrong(
    "case-mismatch",
    'No word is found. "CAT" is not "cat": is each candidate looked up in lowercase, and kept?',
    lambda c, d: c & d,
)
REAL_ONES.wrong(
    "returns-lowercase",
    "Look a candidate up in lowercase, but keep it as it came.",
    lambda c, d: {word.lower() for word in c} & d,
)

hidden_word("hexagon_word", walk(HEXAGON, 4, clockwise=False), lesson=4).hints = [
    "Let your `solutions` do the walking.",
    "The tip rules out half of the walks. Which value of `clockwise` says so?",
    "Sort `solutions(HEXAGON, clockwise=False)`, and read the six candidates.",
]


def two_coins(coins: list[int], limit: int | None = None) -> set[int]:
    """The model for `two_coins`."""
    return {a + b for a, b in product(coins, coins) if limit is None or a + b <= limit}


COIN_STAGES = {
    "adds every two coins": [call([1]), call([1, 5]), call([1, 2, 5, 10], None), call([])],
    "keeps to a limit": [call([1, 5], 7), call([1, 5], 6), call([10, 2, 5, 1], 11)],
    "keeps to a limit of 0": [call([1, 5], 0)],
}
Exercise("two_coins", two_coins, COIN_STAGES, lesson=4, extra=True).hints = [
    "Put one loop over the coins inside another, and collect the sums in a set.",
    "Keep a sum if there is no limit, or if the sum is at most the limit.",
    "A limit of 0 is a limit, yet counts as false in an `if`. Ask whether `limit is None`.",
]


def unscramble(pile: list[str], words: set[str]) -> set[str]:
    """The model for `unscramble`."""
    return {word for p in permutations(pile) for word in real_ones(solutions(p), words)}


PILES = {
    "solves a triangle": [call(lettered(3, 3), {word, "cat"}) for word in ("aei", "dbi", "abc")],
    "tries every order": [call(lettered(4, 4), {word}) for word in ("afkp", "ajgp", "mbkh")],
    "finds every word": [call(lettered(4, 5), {"agmse", "almie", "kbrio", "agmsj"})],
    "handles a pentagon": [call(lettered(5, 3), {"ahf", "mbl", "aec"})],
}
_USES = ["solutions", "real_ones"]
Exercise("unscramble", unscramble, PILES, lesson=4, uses=_USES, extra=True).hints = [
    "Each order of the pile is a polygon, and you have two functions that solve a polygon.",
    "Loop over `permutations(pile)`. For each order, pick the real ones from its solutions.",
    "Collect them all in one set. `found.update(more)` adds a whole set to `found`.",
]
