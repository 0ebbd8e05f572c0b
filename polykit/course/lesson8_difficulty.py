"""Lesson 8: how hard is a ladder?"""

import random
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any

from ..checking.exercise import Case, Exercise, Failure, Stages, Trial, call, same_as_model
from ..draw.deferred import drawing
from ..engines.word_graph import differences, shortest_ladder
from ..examples import CARROLL
from ..ladder import IMPOSSIBLE, RATINGS, TRIVIAL, WordLadderPuzzle, rating
from ..running.values import literal
from ..search import BfsSolver, DfsSolver
from ..words import shipped
from .ladder_judge import flagged, needless_rung, typed_ladder
from .lesson6_ladders import METHODS, PUZZLE, with_method
from .samples import random_ladders

LINE = ["aaa", "baa", "bba", "bbb", "cbb", "ccb", "ccc", "dcc"]  # each touches only the next


def _which_solver(trial: Trial) -> Failure | None:
    value = trial.value
    name = value if isinstance(value, str) else getattr(value, "__name__", type(value).__name__)
    if name.lower().startswith("bfs"):
        return None
    if name.lower().startswith("dfs"):
        return Failure("dfs", name, "")
    return Failure("type", literal(value), '"BfsSolver" or "DfsSolver"')


RIGHT_SOLVER = Exercise(
    "right_solver",
    "BfsSolver",
    judge=_which_solver,
    lesson=8,
    hints=[
        "A rating goes by the fewest moves that are possible.",
        "Both solvers find a path when there is one. What does each promise about its length?",
        "One of them finishes each column of the picture before it begins the next.",
    ],
)
ANY_PATH = "Depth-first search finds some path. The rating is about a shortest one."
RIGHT_SOLVER.wrong("rates-with-dfs", ANY_PATH, "DfsSolver")

RATE = Exercise(
    "rate",
    rating,
    lambda: {
        "rates paths of every length": [call(LINE[:k]) for k in range(1, 9)],
        "rates the empty path": [call([])],
        "rates random paths": [
            call(shortest_ladder(*args)) for args in random_ladders(random.Random(18), 20)
        ],
    },
    lesson=8,
    hints=[
        "A path holds states, and the table counts moves. How are the two numbers related?",
        "The empty path is not a very short path. Deal with it first.",
        "If the path is empty, it is impossible. Else the moves are `len(path) - 1`: go down "
        "the table with `if` and `elif`.",
    ],
)


def _stages() -> Stages:
    def cases(*lists: Sequence[str]) -> list[Case]:
        return [Case(code, (words[0], words[-1], set(words))) for words in lists]

    code = PUZZLE + ".get_difficulty()"
    detours = ["ab aa ac", "aa ac ab", "ac aa ab", "aa ab bb bc cc ca", "cc cb bb ba aa ac"]
    rings = ["aa ab cb cc dc da", "dd dc bc bb ab ad", "aa ba bb db dd ad", "aa ab bb bc cc cd ad"]
    rings += ["aa ab ca cc bc bb", "cc cb ac aa ba bb"]
    rings += ["aaa aab abb bbb bba baa caa cca", "aaa baa bba bbb abb aab aac acc"]
    return {
        "rates ladders of every length": cases(
            *(LINE[:k] for k in range(1, 9)), ["aa", "ca", "cb", "bb"]
        ),
        "knows an impossible ladder": cases(["aa", "bb"], ["aa", "ab", "cc"]),
        "goes by the shortest ladder": cases(*map(str.split, detours + rings)),
        "rates random ladders": [Case(code, args) for args in random_ladders(random.Random(19))],
    }


def _judge(trial: Trial) -> Failure | None:
    """Judge as usual, and draw a shortest ladder, so that its moves can be counted."""
    failure = same_as_model(trial)
    if failure is None or trial.error or not (best := shortest_ladder(*trial.case.args)):
        return failure
    harder = (
        isinstance(trial.value, str)
        and trial.value in RATINGS[RATINGS.index(rating(best)) + 1 : -1]
    )
    if harder and trial.case in trial.exercise.cases["goes by the shortest ladder"]:
        failure = failure._replace(symptom="took a detour", telling=True)
    remark = failure.remark or f"The fewest moves: {len(best) - 1}."
    return failure._replace(remark=remark, picture=drawing("ladder", best))


GET_DIFFICULTY = Exercise(
    "get_difficulty",
    WordLadderPuzzle,
    _stages,
    judge=_judge,
    lesson=8,
    methods=["get_difficulty"],
    uses=["rate", "BfsSolver", "DfsSolver", "neighbors", *METHODS],
    hints=[
        "Two steps: find a path, then rate it. You have a tool for each.",
        "Inside a method, the puzzle to solve is `self`.",
        "Make the solver that you chose, ask it to solve `self`, and return `rate` of the result.",
    ],
)


def _by_limits(limits: Sequence[int]) -> Callable[[Sequence[Any]], str]:
    """A rater whose first three ratings end at these numbers of moves."""
    return lambda path: (
        RATINGS[sum(len(path) - 1 > most for most in limits)] if path else IMPOSSIBLE
    )


def _solved_counts_as(other: str, path: Sequence[Any]) -> str:
    return other if len(path) == 1 else rating(path)


def _wrong_rating(name: str, message: str, *raters: Callable[[Sequence[Any]], str]) -> None:
    RATE.wrong(name, message, *raters)
    for rater in raters:
        rates = with_method("get_difficulty", lambda p, rater=rater: rater(BfsSolver().solve(p)))
        GET_DIFFICULTY.wrong(name, message, rates)


_wrong_rating(
    "counts-words",
    "Every rating comes one move early. A path of 3 states has how many moves?",
    _by_limits((0, 1, 3)),
)
_wrong_rating(
    "rating-boundary",
    "One rating ends a move too early or too late. Hold each `<` and `<=` against the table.",
    *(
        _by_limits(limits)
        for limits in product((0, 1, 2), (1, 2, 3), (3, 4, 5))
        if limits not in [(0, 1, 3), (1, 2, 4)] and limits[0] <= limits[1]
    ),
)
_wrong_rating(
    "rating-boundary",
    "A path of one state has no moves at all. Which row of the table is that?",
    *(partial(_solved_counts_as, other) for other in RATINGS[1:]),
)
_wrong_rating(
    "empty-path-rated",
    "An empty path means that there is no ladder, but your code rates it by its length.",
    lambda path: rating(path) if path else TRIVIAL,
    lambda path: rating(path) if path else RATINGS[-2],
)
GET_DIFFICULTY.wrong(
    "counts-letters",
    "The number of letters that differ is only a lower limit. The words may force a detour.",
    with_method("get_difficulty", lambda p: rating([0, *differences(p.from_word, p.to_word)])),
)
GET_DIFFICULTY.wrong(
    "rates-with-dfs",
    "The rating fits a longer way round. Which solver promises a shortest path?",
    with_method("get_difficulty", lambda p: rating(DfsSolver().solve(p))),
)


def _beats_carroll(trial: Trial) -> Failure | None:
    words = typed_ladder(trial.value)
    if isinstance(words, Failure):
        return words
    ends = words[0], words[-1]
    record = CARROLL.get(ends) or CARROLL.get(ends[::-1])
    if record is None:
        return Failure("ends", literal(words), "a ladder for one of Carroll's pairs")
    if len(words) - 1 < record:
        return None
    remark = f"You take {len(words) - 1} moves, and Carroll took {record}."
    if len(shortest_ladder(*ends)) - 1 >= record:
        remark += " With this word list nobody can beat him on that pair. Try another."
        return Failure("unbeatable", literal(words), "", remark)
    return flagged("too long", words, needless_rung(words, shipped()), "needless detour", remark)


Exercise(
    "better_ladder",
    ["eye", "lye", "lie", "lid"],
    judge=_beats_carroll,
    lesson=8,
    hints=[
        "He cannot be beaten on every pair. His longest ladders leave the most room.",
        "`shortest_ladder(a, b)` solves a pair. Its moves are its length minus 1.",
        "Loop over `CARROLL.items()`, and print each ladder that has fewer moves than his.",
    ],
)
