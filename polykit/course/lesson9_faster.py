"""Lesson 9: count the work, and do less of it."""

import heapq
import random
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from ..checking.exercise import Exercise, Failure, Stages, Trial, call
from ..engines.word_graph import WordGraph, differences
from ..ladder import word_of
from .lesson7_search import DETOURS, right, solver, solver_mistakes
from .samples import random_ladders
from .solver_judge import judge_path, ladder, ladder_stages, posed, search_picture, solver_exercise

THRIFT = "leaves alone what cannot be on a shortest path"

WASTED = Exercise(
    "wasted",
    lambda expanded, path: sum(state not in path for state in expanded),
    lambda: {
        "counts the states off the path": [
            call(["cat", "bat", "cot"], ["cat", "cot", "cog"]),
            call(["cat"], ["cat", "cot"]),
        ],
        "counts all of a search that fails": [call(["cat", "bat"], []), call([], ["cat"])],
        "counts a state each time it is expanded": [call(["cat", "bat", "bat"], ["cat", "cot"])],
        "counts for random searches": [
            call(sorted(known), [a, b]) for a, b, known in random_ladders(random.Random(20), 15)
        ],
    },
    lesson=9,
    hints=[
        "Look at each expanded state in turn.",
        "`state not in path` is true for a wasted one.",
        "Begin a count at 0, and add 1 for each expanded state that is not in the path.",
    ],
)
WASTED.wrong(
    "subtracts-lengths",
    "The goal is on the path, but was never expanded. Test each state instead of subtracting.",
    lambda expanded, path: len(expanded) - len(path),
)


def letters_off(word: str, goal: str) -> int:
    """The model for `letters_off`."""
    return len(differences(word, goal))


LETTERS_OFF = Exercise(
    "letters_off",
    letters_off,
    lambda: {
        "counts the letters that differ": [call("cat", w) for w in ("cot", "cat", "dog", "cab")],
        "goes by position": [call("on", "no"), call("cat", "act"), call("aab", "abb")],
        "handles random words": [call(a, b) for a, b, _ in random_ladders(random.Random(21))],
    },
    lesson=9,
    hints=[
        "Compare the two words position by position.",
        "`zip(word, goal)` gives the letters in pairs.",
        "Count the pairs whose two letters are not equal.",
    ],
)
LETTERS_OFF.wrong(
    "counts-matches", "That counts the letters that agree.", lambda a, b: len(a) - letters_off(a, b)
)
LETTERS_OFF.wrong(
    "ignores-position",
    "A letter helps only in its own position, not just anywhere in the goal.",
    lambda a, b: sum(letter not in b for letter in a),
)


def best_first(cost: Callable[[int, int], int], close_early: bool = False) -> type:
    """A solver that takes the path with the least `cost(moves so far, letters off)`."""

    def solve(puzzle: Any, seen: Any) -> list[Any]:
        visited, ticket = set(seen or ()), count()
        heap = [(0, next(ticket), [puzzle])]
        found = {str(puzzle)}
        while heap:
            state = (path := heapq.heappop(heap)[2])[-1]
            if str(state) in visited:
                continue
            visited.add(str(state))
            if state.is_solved():
                return path
            for other in state.extensions():
                if not (close_early and str(other) in found):
                    found.add(str(other))
                    guess = cost(len(path), letters_off(other.from_word, other.to_word))
                    heapq.heappush(heap, (guess, next(ticket), [*path, other]))
        return []

    return solver(solve)


def _weighted(weight: int, moves: int, off: int) -> int:
    return moves + weight * off


def _stages() -> Stages:
    own = {
        THRIFT: [
            ladder("aaa caa aca aac baa bba bbb"),
            ladder("ccc acc cac cca cbc bbc bbb"),
            ladder("aaaa baaa bbaa bbba aaac aacc caaa bbca bbcc bbbb"),
        ],
        "is not lured by a word that only looks close": [
            ladder("caab aaaa aaab aaba aabc baba bbba cabb cabc bbbc"),
            ladder("bccc aaac baab baac bcaa bcab bcca bccb aaaa"),
            ladder("aaaa baaa bbaa bbca bbcc cbcc cbcb cbbb aada abda abdb abbb bbbb"),
        ],
        "keeps a better way to a word that it finds later": [
            ladder("baac aaaa aaab aaac aaca abca caaa caab caac cbca"),
        ],
    }
    *fixed, chance = ladder_stages(DETOURS).items()
    return dict([*fixed, *own.items(), chance])


def _why_too_long(trial: Trial) -> str:
    """Did the search take its paths in the wrong order, or throw a better one away?"""
    goal = trial.case.args[1]
    moves: list[int] = []
    waiting: dict[str, int] = {}  # the estimate of the first path found to each state
    done, better_way = set(), False
    for step in trial.steps:
        moves.append(0 if step.parent is None else moves[step.parent] + 1)
        estimate = moves[-1] + letters_off(word_of(step.state), goal)
        if estimate > min(waiting.values(), default=estimate):
            return "lured"
        done.add(step.state)
        waiting.pop(step.state, None)
        for state in set(step.found) - done:
            estimate = moves[-1] + 1 + letters_off(word_of(state), goal)
            better_way |= estimate < waiting.setdefault(state, estimate)
    if min(waiting.values(), default=len(trial.value)) < len(trial.value) - 1:
        return "lured"
    return "kept the first way" if better_way else "too long"


def _judge(trial: Trial) -> Failure | None:
    """A shortest path, and no expansion that the estimate could have ruled out."""
    if failure := judge_path(trial, shortest=True):
        long = failure.symptom in ("dives", "too long")
        return failure._replace(symptom=_why_too_long(trial)) if long else failure
    if trial.case not in trial.exercise.cases[THRIFT]:
        return None
    puzzle, _ = posed(trial)
    best = right(puzzle, None)
    layers = WordGraph(puzzle.word_set).layers(puzzle.from_word)
    expanded = {word_of(step.state) for step in trial.steps}
    for moves, layer in enumerate(layers):
        for word in layer:
            off = letters_off(word, puzzle.to_word)
            if word in expanded and moves + off >= len(best):
                got = f"a shortest path, but it expanded {word}"
                remark = (
                    f"A ladder through {word} takes at least {moves} + {off} moves, "
                    f"and {len(best) - 1} are enough."
                )
                expected = "no expansion that the estimate rules out"
                return Failure(
                    "wasteful", got, expected, remark, True, search_picture(trial, puzzle)
                )
    return None


A_STAR = solver_exercise(
    "AStarSolver",
    best_first(lambda moves, off: moves + off),
    _judge,
    stages=_stages,
    lesson=9,
    uses=["letters_off", "grow"],
    hints=[
        "Begin with your `BfsSolver`, and swap the queue for a heap.",
        "Push `(estimate, next(ticket), path)`. The estimate is the moves in the path plus "
        "`letters_off` for its last state.",
        "While the heap has entries: pop the smallest. Skip a visited state, else mark it. "
        "Return the path if it is solved. Push a longer path for each extension.",
    ],
)
solver_mistakes(A_STAR)
A_STAR.wrong(
    "no-estimate",
    "The search spreads in all directions, as if it had no estimate. "
    "Is the heap ordered by the moves so far plus the letters off, for the new state?",
    best_first(lambda moves, off: moves),
)
A_STAR.wrong(
    "greedy",
    "The search passes over a path with a lower estimate. Is the heap ordered by the moves so "
    "far plus the letters off, with each counted once?",
    *(best_first(partial(_weighted, weight)) for weight in (2, 3, 100)),
)
A_STAR.wrong(
    "visited-too-early",
    "In A* the first way found to a word need not be its best. "
    "Do you mark a state when it enters the heap, or when it leaves?",
    best_first(lambda moves, off: moves + off, close_early=True),
)
A_STAR.wrong(
    "heap-tie",
    "On a tie, the heap compares the next thing in the entry, and puzzles have no order. "
    "What can go between the estimate and the path?",
    solver(lambda puzzle, seen: puzzle < puzzle),
)
