"""Lesson 8: how hard is a ladder?"""

import random
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from polykit.draw.deferred import drawing
from polykit.engines.word_graph import WordGraph, differences, shortest_ladder
from polykit.examples import CARROLL, Hops
from polykit.ladder import IMPOSSIBLE, RATINGS, WordLadderPuzzle, rating
from polykit.recording import record
from polykit.search import BfsSolver, DfsSolver
from polykit.words import shipped
from polytutor.checking.exercise import Case, Failure, Stages, Trial, call, same_as_model
from polytutor.running.values import literal
from polytutor.wording import counted

from .define import Mistakes, add_mistakes, exercises_of
from .ladder_judge import detour, typed_ladder
from .lesson6_ladders import METHODS, PUZZLE, with_method
from .samples import random_ladders
from .solver_judge import DETOURS

define = exercises_of(8)
NOT_MADE = "solve() missing 1 required positional argument: 'puzzle'"
MAKE_ONE = "`solve` belongs to a solver object. Make one first, with parentheses after the class."
LINE = ["aaa", "baa", "bba", "bbb", "cbb", "ccb", "ccc", "dcc"]  # each touches only the next


def _which_solver(trial: Trial) -> Failure | None:
    value = trial.value
    name = value if isinstance(value, str) else getattr(value, "__name__", type(value).__name__)
    if name.lower().startswith("bfs"):
        return None
    if name.lower().startswith("dfs"):
        return Failure("dfs", name, "")
    return Failure("type", literal(value), '"BfsSolver" or "DfsSolver"')


define(
    "right_solver",
    "BfsSolver",
    None,
    "A rating goes by the fewest moves that are possible.",
    "Both solvers find a path when there is one. What does each promise about its length?",
    "One of them finishes each column of the picture before it begins the next.",
    judge=_which_solver,
).wrong("rates-with-dfs", "Depth-first search finds some path, not always a shortest.", "DfsSolver")


def _misleads_dfs(trial: Trial) -> Failure | None:
    words, got = trial.value, literal(trial.value)
    if not (isinstance(words, set | list | tuple) and all(isinstance(w, str) for w in words)):
        return Failure("type", got, 'a set of words, such as {"cat", "cut", "cup"}')
    if unknown := set(words) - shipped():
        return Failure("unknown", got, "", f"{min(unknown)!r} is not in the word list.")
    if not ({"cat", "cup"} <= set(words) and len(set(words)) <= 8):
        return Failure("size", got, 'at most 8 words, with "cat" and "cup" among them')
    puzzle = WordLadderPuzzle("cat", "cup", set(words))
    wide, deep = record(BfsSolver(), puzzle), record(DfsSolver(), puzzle)
    if len(deep.path) > len(wide.path):
        return None
    tie = f"Both solvers take {counted(len(wide.path) - 1, 'move')}."
    remark = tie if wide.path else "These words make no ladder from cat to cup."
    return Failure("not longer", got, "", remark, picture=drawing("search", wide, deep))


define(
    "long_way",
    {"cat", "cap", "cup", "pat", "put", "pup"},
    None,
    "You need two ladders from cat to cup, a short one and a long one. Begin with cat, cap, cup.",
    "Of the neighbors of cat, depth-first search goes on with the last in the alphabet.",
    "So let the long ladder begin with a word that comes after cap, such as pat.",
    judge=_misleads_dfs,
    extra=True,
)

RATE = define(
    "rate",
    rating,
    lambda: {
        "rates paths of 0 to 7 moves": [call(LINE[:k]) for k in range(1, 9)],
        "rates the empty path": [call([])],
        "rates random paths": [
            call(shortest_ladder(*args)) for args in random_ladders(random.Random(18), 20)
        ],
    },
    "A path holds states, and the table counts moves. How are the two numbers related?",
    "The empty path is not a very short path. Deal with it first.",
    "If the path is empty, it is impossible. Else the moves are `len(path) - 1`: go down "
    "the table with `if` and `elif`.",
)


def _stages() -> Stages:
    def cases(*lists: Sequence[str]) -> list[Case]:
        return [Case(code, (words[0], words[-1], set(words))) for words in lists]

    code = PUZZLE + ".get_difficulty()"
    detours = ["ab aa ac", "aa ac ab", "aa ab bb bc cc ca", "cc cb bb ba aa ac", *DETOURS]
    rings = ["aa ab cb cc dc da", "dd dc bc bb ab ad", "aa ba bb db dd ad", "aa ab bb bc cc cd ad"]
    rings += ["aa ab ca cc bc bb", "cc cb ac aa ba bb"]
    return {
        "rates ladders of 0 to 7 moves": cases(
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
    harder = trial.value in RATINGS[RATINGS.index(rating(best)) + 1 : -1]
    if harder and trial.case in trial.exercise.cases["goes by the shortest ladder"]:
        failure = failure._replace(symptom="took a detour", telling=True)
    remark = failure.remark or f"The fewest moves: {len(best) - 1}."
    return failure._replace(remark=remark, picture=drawing("ladder", best))


GET_DIFFICULTY = define(
    "get_difficulty",
    WordLadderPuzzle,
    _stages,
    "Two steps: find a path, then rate it. You have a tool for each.",
    "Inside a method, the puzzle to solve is `self`.",
    "Make the solver that you chose, ask it to solve `self`, and return `rate` of the result.",
    judge=_judge,
    methods=["get_difficulty"],
    uses=["rate", "BfsSolver", "DfsSolver", "neighbors", *METHODS],
    telling_errors=[NOT_MADE],
)


def _unmade(puzzle: Any) -> Any:
    return BfsSolver.solve(puzzle)  # type: ignore[call-arg]


def _by_limits(limits: Sequence[int]) -> Callable[[Sequence[Any]], str]:
    """A rater whose first three ratings end at these numbers of moves."""
    return lambda path: RATINGS[bisect_left(limits, len(path) - 1)] if path else IMPOSSIBLE


def _except_at(states: int, wrong: str) -> Callable[[Sequence[Any]], str]:
    """A rater that is wrong only about a path of this many states."""
    return lambda path: wrong if len(path) == states else rating(path)


def _rating_with(rater: Callable[[Sequence[Any]], str]) -> type:
    return with_method("get_difficulty", lambda p: rater(BfsSolver().solve(p)))


LIMITS = {(a, b, c) for a, b, c in product((0, 1, 2), (1, 2, 3), (3, 4, 5)) if a <= b}
WRONG_RATINGS: Mistakes = {
    "counts-words": (
        "Every rating comes one move early. A path of 3 states has how many moves?",
        _by_limits((0, 1, 3)),
    ),
    "rating-boundary": (
        "A rating covers other numbers of moves than in the table. Try each row's first and last.",
        *map(_by_limits, sorted(LIMITS - {(0, 1, 3), (1, 2, 4)})),
        *(_except_at(1, wrong) for wrong in RATINGS[1:]),
    ),
    "empty-path-rated": (
        "An empty path means that there is no ladder, but it gets the rating of one.",
        *(_except_at(0, wrong) for wrong in RATINGS[:-1]),
    ),
}
add_mistakes(RATE, WRONG_RATINGS)
add_mistakes(GET_DIFFICULTY, WRONG_RATINGS, _rating_with)
GET_DIFFICULTY.wrong(
    "counts-letters",
    "The number of letters that differ is only a lower limit. The words may force a detour.",
    with_method("get_difficulty", lambda p: rating([0, *differences(p.from_word, p.to_word)])),
)
GET_DIFFICULTY.wrong(
    "rates-with-dfs",
    "That is harder than the shortest ladder deserves. Which solver promises a shortest path?",
    with_method("get_difficulty", lambda p: rating(DfsSolver().solve(p))),
)
GET_DIFFICULTY.wrong("solver-not-made", MAKE_ONE, with_method("get_difficulty", _unmade))


def _beats_carroll(trial: Trial) -> Failure | None:
    words = typed_ladder(trial.value)
    if isinstance(words, Failure):
        return words
    ends = words[0], words[-1]
    his = CARROLL.get(ends) or CARROLL.get(ends[::-1])
    if his is None:
        return Failure("ends", literal(words), "a ladder for one of Carroll's pairs")
    if len(words) - 1 < his:
        return None
    remark = f"You take {len(words) - 1} moves, and Carroll took {his}."
    if len(shortest_ladder(*ends)) - 1 >= his:
        remark += " With this word list nobody can beat him on that pair. Try another."
        return Failure("unbeatable", literal(words), "", remark)
    return detour(words, shipped(), remark)


define(
    "better_ladder",
    ["eye", "lye", "lie", "lid"],
    None,
    "He cannot be beaten on every pair, but he can on most of those with three letters.",
    "`shortest_ladder(a, b)` solves a pair. Its moves are its length minus 1.",
    "Loop over `CARROLL.items()`, and print each ladder that has fewer moves than his.",
    judge=_beats_carroll,
)


def fewest_hops(start: int, goal: int) -> int | None:
    """The model for `fewest_hops`."""
    path = BfsSolver().solve(Hops(start, goal))
    return len(path) - 1 if path else None


FEWEST_HOPS = define(
    "fewest_hops",
    fewest_hops,
    lambda: {
        "counts moves": [call(1, 2), call(3, 4), call(4, 4), call(4, 6)],
        "gives None when there is no way": [call(5, 3), call(2, 1)],
        "finds the fewest moves": [call(start, goal) for start in (1, 3) for goal in (10, 23, 100)],
    },
    "Make a `Hops` puzzle, and hand it to the solver that you can trust for a distance.",
    "A path holds states, and the question is about moves.",
    "If the path is empty, return None. Else return its length minus 1.",
    telling_errors=[NOT_MADE],
    extra=True,
)
FEWEST_HOPS.wrong("solver-not-made", MAKE_ONE, lambda *ends: _unmade(Hops(*ends)))
FEWEST_HOPS.wrong(
    "counts-words",
    "Each count is one too high. A path of 3 states has how many moves?",
    lambda *ends: len(BfsSolver().solve(Hops(*ends))),
)

define(
    "island_sizes",
    lambda words: [len(island) for island in WordGraph(words).components(len(min(words)))],
    lambda: {
        "measures one island": [call({"cat"}), call({"cat", "cot", "cab", "bat"}), call({*LINE})],
        "tells islands apart": [call({"cat", "dog"}), call({"cat", "cot", "dig", "dog"})],
        "puts the largest first": [call({"ace", "cat", "cot", "cut", "pin", "pen", "zoo"})],
        "handles random sets": [call(words) for *_, words in random_ladders(random.Random(22))],
    },
    "A search that never stops for a goal visits exactly one island.",
    "`WordLadderPuzzle(word, word, words).extensions()` gives the puzzles one move from a word.",
    "Go through the words. From each that no search has visited yet, search, and count the visits.",
    extra=True,
)
