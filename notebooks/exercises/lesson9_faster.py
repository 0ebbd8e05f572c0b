"""Lesson 9: count the work, and do less of it."""

import heapq
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import count
from operator import add
from typing import Any

from polykit.engines.word_graph import differences, meet_in_the_middle, shortest_ladder
from polykit.ladder import WordLadderPuzzle, word_of
from polytutor.checking.exercise import Exercise, Failure, Trial, call, misfired
from polytutor.running.values import literal

from . import solver_judge as judging
from .ladder_judge import broken_rung
from .samples import random_ladders
from .search_orders import goes_by
from .solver_judge import WATCHING, judge_path, ladder, posed, problem, search_picture
from .solver_mistakes import add_solver_mistakes, solver

THRIFT = "does not expand a word that the estimate rules out"


def wasted(expanded: list[str], path: list[str]) -> int:
    """The model for `wasted`."""
    return len([state for state in expanded if state not in path])


WASTED = Exercise(
    "wasted",
    model=wasted,
    stages=lambda: {
        "counts the states off the path": [
            call(["cat", "bat", "cot"], ["cat", "cot", "cog"]),
            call(["cat"], ["cat", "cot"]),
        ],
        "counts all of a search that fails": [call(["cat", "bat"], []), call([], ["cat"])],
        "counts a state each time it is expanded": [call(["cat", "bat", "bat"], ["cat", "cot"])],
        "counts for random searches": [
            call(sorted(known), [a, b]) for a, b, known in random_ladders(seed=20, count=15)
        ],
    },
    hints=[
        "Look at each expanded state in turn.",
        "`state not in path` is true for a wasted one.",
        "Begin a count at 0, and add 1 for each expanded state that is not in the path.",
    ],
    lesson=9,
)
WASTED.wrong(
    "subtracts-lengths",
    "That is one length minus the other, but a state can be on the path and never be expanded.",
    lambda expanded, path: len(expanded) - len(path),
)


def letters_off(word: str, goal: str) -> int:
    """The model for `letters_off`."""
    return len(differences(word, goal))


LETTERS_OFF = Exercise(
    "letters_off",
    model=letters_off,
    stages=lambda: {
        "counts the letters that differ": [call("cat", w) for w in ("cot", "cat", "dog", "cab")],
        "goes by position": [call("on", "no"), call("cat", "act"), call("aab", "abb")],
        "handles random words": [call(a, b) for a, b, _ in random_ladders(seed=21, count=30)],
    },
    hints=[
        "Compare the two words position by position.",
        "`zip(word, goal)` gives the letters in pairs.",
        "Count the pairs whose two letters are not equal.",
    ],
    lesson=9,
)
LETTERS_OFF.wrong(
    "counts-matches", "That counts the letters that agree.", lambda a, b: len(a) - letters_off(a, b)
)
LETTERS_OFF.wrong(
    "ignores-position",
    "A letter helps only in its own position, not just anywhere in the goal.",
    lambda a, b: sum(letter not in b for letter in a),
)


def _best_first(
    cost: Callable[[int, int], int], puzzle: Any, seen: Any, close_early: bool = False
) -> list[Any]:
    """A search that takes the path with the least `cost(moves so far, letters off)`."""
    visited = set(seen or ())
    found = {str(puzzle)}
    ticket = count()
    heap = [(0, next(ticket), [puzzle])]
    while heap:
        _, _, path = heapq.heappop(heap)
        state = path[-1]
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


OWN_STAGES = {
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


def _judge_a_star(trial: Trial) -> Failure | None:
    """A shortest path, and no expansion that the estimate could have ruled out."""
    if failure := judge_path(trial, by_rows=False):
        return failure
    if trial.case not in trial.exercise.cases[THRIFT]:
        return None
    puzzle, _ = problem(trial)
    fewest = len(trial.value) - 1
    for step in trial.steps:
        word = word_of(step.state)
        moves = len(shortest_ladder(puzzle.from_word, word, puzzle.word_set)) - 1
        off = letters_off(word, puzzle.to_word)
        if moves + off > fewest:
            return Failure(
                "wasteful",
                got=f"a shortest path, but it expanded {word}",
                expected="no such expansion",
                remark=f"Its estimate is at best {moves} + {off} moves, and {fewest} are enough.",
                telling=True,
                picture=search_picture(trial),
            )
    return None


A_STAR = Exercise(
    "AStarSolver",
    model=solver(partial(_best_first, add)),
    stages=lambda: judging.solver_stages(judging.SHORTEST_PATHS, OWN_STAGES),
    hints=[
        "Begin with your `BfsSolver` of lesson 7, and swap the queue for a heap. "
        "In place of `grow`, "
        "make each longer path with `path + [state]`.",
        "Push `(estimate, next(ticket), path)`. The estimate is the moves in the path plus "
        "`letters_off` for its last state.",
        "While the heap has entries: pop the smallest. Skip a visited state, else mark it. "
        "Return the path if it is solved. Push a longer path for each extension.",
    ],
    judge=_judge_a_star,
    methods=["solve"],
    uses=["letters_off", "grow"],
    lesson=9,
    **WATCHING,
)
add_solver_mistakes(A_STAR)
A_STAR.wrong(
    "no-estimate",
    "Your search always goes on with a path of the fewest moves, so the letters off make no "
    "difference to it. They have to be those of the new state.",
    solver(partial(_best_first, lambda moves, off: moves)),
    only_if=goes_by(lambda moves, off: moves),
)
A_STAR.wrong(
    "greedy",
    "Your search always goes on with the word that is the fewest letters off. The moves so "
    "far have to count too.",
    solver(partial(_best_first, lambda moves, off: off)),
    only_if=goes_by(lambda moves, off: off),
)
A_STAR.wrong(
    "visited-too-early",
    "Your search keeps the first way that it finds to a word, even when it finds a shorter "
    "one later. In A*, a word is settled only when it leaves the heap.",
    solver(partial(_best_first, add, close_early=True)),
    only_if=goes_by(add, first_way=True),
)
A_STAR.wrong(
    "heap-tie",
    "Two puzzles had to be compared, and puzzles have no order. A heap compares its entries "
    "item by item, until two items differ.",
    solver(lambda puzzle, seen: puzzle < puzzle),
    only_if=lambda code: code.mentions("heappush", "heappop", "PriorityQueue"),
)


def turns_off(code: list[int], goal: list[int]) -> int:
    """The model for `turns_off`."""
    gaps = [abs(a - b) for a, b in zip(code, goal, strict=True)]
    return sum(min(gap, 10 - gap) for gap in gaps)


TURNS_OFF = Exercise(
    "turns_off",
    model=turns_off,
    stages={
        "turns one wheel up or down": [call([0], [3]), call([7], [5]), call([4], [4])],
        "goes the shorter way round": [call([0], [9]), call([8], [1]), call([2], [7])],
        "adds up the wheels": [call([0, 0, 0], [1, 9, 5]), call([3, 8, 1, 6], [8, 3, 9, 2])],
    },
    hints=[
        "Each wheel needs its own turns, so add them up over `zip(code, goal)`.",
        "A wheel can go either way round, and the two ways add up to 10 turns.",
        "With `gap = abs(a - b)`, one wheel needs `min(gap, 10 - gap)` turns.",
    ],
    lesson=9,
    extra=True,
)


def two_ended(there: Any, back: Any) -> list[str]:
    """The model for `two_ended`."""
    states = {there.from_word: there, back.from_word: back}

    def near(word: str) -> list[str]:
        found = {state.from_word: state for state in states[word].extensions()}
        states.update(found)
        return list(found)

    return meet_in_the_middle(there.from_word, there.to_word, near, lambda: defaultdict(type(None)))


MOST_EXPANSIONS = 500  # from both ends together, on the whole word list
SMALL_SET = 100  # words; on a set this small, the work is not counted


def _too_much_work(trial: Trial) -> Failure | None:
    """The failure of a search that expands too many states, or leaves one end alone."""
    puzzle, _ = problem(trial)
    if len(puzzle.word_set) <= SMALL_SET:
        return None
    from_goal = len([step for step in trial.steps if step.state.endswith(puzzle.from_word)])
    from_start = len(trial.steps) - from_goal
    one_ended = not trial.error and 0 in (from_start, from_goal)
    if len(trial.steps) <= MOST_EXPANSIONS and not one_ended:
        return None
    got = f"{from_start} expansions from the start and {from_goal} from the goal"
    if trial.error:
        got += ", and then it was stopped"
    return Failure("work", got, f"some from each end, and at most {MOST_EXPANSIONS} in all")


def _judge_two_ended(trial: Trial) -> Failure | None:
    if failure := _too_much_work(trial):
        return failure
    puzzle, _ = problem(trial)
    best = shortest_ladder(puzzle.from_word, puzzle.to_word, puzzle.word_set)
    expected = f"a shortest ladder, such as {literal(best)}" if best else "[]"
    if failure := judging.judge_search(trial, expected) or misfired(trial, [], expected):
        return failure._replace(picture=None)  # a picture has room for only one start
    words = [str(word) for word in trial.value]
    same_ends = words[:1] == best[:1] and words[-1:] == best[-1:]
    if not same_ends or len(words) > len(best):
        return Failure("no shortest ladder", literal(trial.value), expected)
    return broken_rung(words, puzzle.word_set)


MEETINGS = judging.SHORTEST_PATHS | {
    "does not meet too soon": ["add adb bad bdb bdd bda", "bba aba aca acc baa bca dba dbc dcc"],
    "solves random ladders": judging.RANDOM,
}
TWO_ENDED = Exercise(
    "two_ended",
    model=two_ended,
    stages=lambda: {
        **judging.stages(MEETINGS, "{f}(..., WordLadderPuzzle({1}, {0}, {2}))"),
        "saves work by searching from both ends": [
            posed("{f}(..., WordLadderPuzzle({1}, {0}))", WordLadderPuzzle, ("head", "tail"))
        ],
    },
    hints=[
        "Each side keeps its newest layer of states, and a dict from each word found to its "
        "ladder.",
        "Let the sides take turns, a whole layer at a time. If a layer is empty, there is no way.",
        "When one side finds a word that the other has, join the two ladders to it: the one from "
        "the goal goes in reverse, and the shared word appears once.",
    ],
    judge=_judge_two_ended,
    lesson=9,
    extra=True,
    **WATCHING,
)
