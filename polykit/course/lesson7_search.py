"""Lesson 7: breadth-first and depth-first search."""

import random
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from ..checking.exercise import Exercise, Failure, Trial, call, right_value
from ..draw.deferred import drawing
from ..examples import SMALL_WORDS
from ..ladder import WordLadderPuzzle
from ..recording import record
from ..running import guard
from ..search import BfsSolver, DfsSolver, Solver
from .samples import random_ladders
from .solver_judge import hop_stages, judge_path, ladder_stages, solver_exercise

# Detours on both sides of the alphabet, so that no order of extensions escapes them.
DETOURS = [
    "aa ab ac cc bc ba bb",
    "cc cb ca aa ba bc bb",
    "aaa aab abb bbb bba baa caa cca",
    "aaa baa bba bbb abb aab aac acc",
    "ac aa ab bb",
    "aa ac ab bb",
    "aa ab ac",
    "ac aa ab",
]


def _order_judge(trial: Trial) -> Failure | None:
    """Draw the search as far as the student's list is right."""
    failure = right_value(trial)
    if failure is None or failure.symptom == "type":
        return failure
    pairs = zip(trial.value, trial.exercise.model, strict=False)
    k = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    if k == len(trial.exercise.model):
        return failure._replace(remark=f"Give only the first {k} words.")
    search = record(BfsSolver(), WordLadderPuzzle("hat", "dog", SMALL_WORDS))
    remark = f"Your list is right for {k} of the words. The picture shows the search at that point."
    return failure._replace(remark=remark, picture=drawing("search", search, step=k))


def _still_breadth_first(answer: Any) -> str:
    puzzle = WordLadderPuzzle("cat", "hen", SMALL_WORDS)
    search = guard.run(lambda: record(answer(), puzzle, limit=100)).value
    depths = [len(search.route(k + 1)) for k in range(len(search.steps))] if search else []
    if len(depths) < 2 or depths != sorted(depths):
        return ""
    return (
        "It keeps the contract, but it still searches breadth first. "
        "Which end of the frontier should a depth-first search take from?"
    )


QUEUE_ORDER = Exercise(
    "queue_order",
    ["hat", "bat", "cat", "ham", "bad", "cot"],
    judge=_order_judge,
    lesson=7,
    hints=[
        "Keep the queue on paper. Cross a word off the front, and add its new neighbors behind.",
        "After hat is expanded, the queue is bat, cat, ham.",
        "Expanding bat adds only bad: cat and hat have been found already.",
    ],
)
QUEUE_ORDER.wrong(
    "dives-too-soon",
    "A queue serves the word that has waited longest. All of hat's neighbors come before theirs.",
    ["hat", "bat", "bad", "bed", "cat", "cot"],
    ["hat", "ham", "hum", "hug", "dug", "dog"],
)

GROW = Exercise(
    "grow",
    lambda path, states: [[*path, state] for state in states],
    lambda: {
        "makes one longer path": [call(["cat"], ["cot"]), call(["cat", "cot"], ["cog"])],
        "makes one for each state": [call(["cat"], ["bat", "cot"]), call(["cat"], [])],
        "handles random paths": [
            call([a, b], sorted(known)) for a, b, known in random_ladders(random.Random(17), 10)
        ],
    },
    lesson=7,
    hints=[
        "The result is a list of lists, with one inner list for each state.",
        "`path.append(state)` changes the one path that you have. `+` makes a new list.",
        "For each state, put `path + [state]` in the result.",
    ],
)


@GROW.mistake("shared-path", "`append` changes the caller's list. Each path needs its own.")
def _(path: list[str], states: list[str]) -> list[list[str]]:
    path.extend(states)
    return [path for _ in states]


BFS = solver_exercise(
    "BfsSolver",
    BfsSolver,
    lambda trial: judge_path(trial, shortest=True),
    stages=lambda: ladder_stages(DETOURS) | hop_stages(),
    lesson=7,
    uses=["grow"],
    hints=[
        "Keep whole paths in the queue. The state to look at is the last one of the path.",
        "Begin `visited` as a copy of `seen`, or as an empty set. It holds `str(state)`. "
        "One test of `visited`, made when a path leaves the queue, covers the start too.",
        "While the queue has paths: take the oldest. If its last state is visited, skip it; "
        "else mark it. If it is solved, return the path. Unless it fails fast, add the grown "
        "paths to the queue. After the loop, return [].",
    ],
)
DFS = solver_exercise(
    "DfsSolver",
    DfsSolver,
    lambda trial: judge_path(trial, shortest=False),
    stages=lambda: ladder_stages() | hop_stages(),
    aside=_still_breadth_first,
    lesson=7,
    uses=["grow"],
    hints=[
        "Begin with a copy of your `BfsSolver`.",
        "The only difference is which path leaves the frontier next.",
        "Take the newest path: `pop()` takes from the end that `append` and `extend` add to.",
    ],
)


def solver(solve: Callable[[Any, Any], object]) -> type:
    """A solver class whose method is this function of the puzzle and `seen`."""
    return type("Solver", (Solver,), {"solve": lambda _, puzzle, seen=None: solve(puzzle, seen)})


def _forgetful(puzzle: Any, seen: Any) -> object:
    paths = [[puzzle]]
    for path in paths:
        if path[-1].is_solved():
            return path
        paths += [[*path, state] for state in path[-1].extensions()]
    return []


def _visited(puzzle: Any, seen: Any) -> object:
    states = [puzzle]
    for k, state in enumerate(states):
        if state.is_solved():
            return states[: k + 1]
        states += [other for other in state.extensions() if other not in states]
    return []


def _headlong(pick: int) -> Callable[[Any, Any], object]:
    def solve(puzzle: Any, seen: Any) -> object:
        path = [puzzle]
        while not path[-1].is_solved():
            if not (fresh := [state for state in path[-1].extensions() if state not in path]):
                return []
            path.append(fresh[pick])
        return path

    return solve


def _ignoring_fail_fast(puzzle: Any, seen: Any) -> object:
    for state in puzzle.extensions():
        state.extensions()
    return right(puzzle, seen)


def _reparenting(puzzle: Any, seen: Any) -> object:
    queue, paths, done = [puzzle], {str(puzzle): [puzzle]}, set()
    for state in queue:
        if state.is_solved():
            return paths[str(state)]
        done.add(str(state))
        for other in state.extensions():
            if str(other) not in done:
                paths[str(other)] = [*paths[str(state)], other]
                queue.append(other)
    return []


right: Callable[[Any, Any], list[Any]] = BfsSolver().solve


def solver_mistakes(each: Exercise) -> None:
    """Record the mistakes that any solver can have."""

    def wrong(name: str, message: str, *examples: Callable[[Any, Any], object]) -> None:
        each.wrong(name, message, *map(solver, examples))

    wrong(
        "path-reversed",
        "The path runs from the goal to the start. Did you collect it by walking backward?",
        lambda p, seen: right(p, seen)[::-1],
        lambda p, seen: right(p, seen)[:0:-1],
        lambda p, seen: right(p, seen)[-2::-1],
    )
    wrong(
        "path-without-start",
        "The path lacks its first state. What is in your very first path, before any move?",
        lambda p, seen: right(p, seen)[1:],
    )
    wrong(
        "path-without-goal",
        "The path stops one move short. The solved state belongs on it too.",
        lambda p, seen: right(p, seen)[:-1],
    )
    wrong(
        "goal-only",
        "Only the solved state comes back. How will you remember the way that led to it?",
        lambda p, seen: right(p, seen)[-1:],
    )
    wrong(
        "start-twice",
        "The start is on the path twice. Is it added both before the loop and inside it?",
        lambda p, seen: [p, *right(p, seen)],
    )
    wrong(
        "strings-for-states",
        "The path should hold the puzzles themselves. Their strings are only for `visited`.",
        lambda p, seen: [str(state) for state in right(p, seen)],
    )
    wrong(
        "wrong-container",
        "`solve` should return a plain list of states, even if it keeps them otherwise.",
        lambda p, seen: tuple(right(p, seen)),
    )
    wrong(
        "hashes-states",
        "A puzzle cannot go in a set or be a dict's key, and nor can a list. "
        "What identifies a state, and can?",
        lambda p, seen: {p},
    )
    wrong(
        "state-for-path",
        "Your code takes a single puzzle for a path. If the frontier holds paths, then its "
        "first entry has to be a list too.",
        lambda p, seen: p[-1],
    )
    wrong(
        "start-not-tested",
        "The puzzle may be solved before any move. Is the start itself ever asked?",
        lambda p, seen: [] if p.is_solved() else right(p, seen),
    )
    wrong(
        "returns-visited",
        "That is everything the search looked at, dead ends included. A path is one chain of "
        "moves. Does each branch have a list of its own?",
        _visited,
    )
    wrong(
        "no-backtracking",
        "The search gives up at the first dead end, while other branches wait to be tried.",
        _headlong(0),
        _headlong(-1),
    )
    wrong(
        "no-visited-set",
        "The search goes round in circles, since every move can be undone. Is each state "
        "recorded, and looked up in the same form, before it is expanded again?",
        _forgetful,
    )
    wrong(
        "none-for-no-path",
        "When there is no way, the answer is an empty list. What follows your loop?",
        lambda p, seen: right(p, seen) or None,
    )
    wrong(
        "empty-frontier",
        "The frontier runs dry when there is no way. Does your loop end then?",
        lambda p, seen: right(p, seen) or list[object]().pop(),
    )
    wrong(
        "dead-end-returned",
        "There is no way to the goal, yet a path comes back. What should follow your loop?",
        lambda p, seen: right(p, seen) or [p],
    )
    wrong(
        "ignores-seen",
        "The path goes through a state in `seen`. That set holds strings: do you look there, "
        "and for `str(state)`?",
        lambda p, seen: right(p, None),
    )
    wrong(
        "start-in-seen",
        "`seen` rules out the start too. Your code tests the states it finds; "
        "what about the one that it was given?",
        lambda p, seen: right(p, seen - {str(p)}),
    )
    wrong(
        "goal-in-seen",
        "`seen` rules out even a solved state. Which of your two tests comes first?",
        lambda p, seen: [p] if p.is_solved() else right(p, seen),
    )
    wrong(
        "seen-is-none",
        "When the caller leaves `seen` out, it is None. What should you use in its place?",
        lambda p, seen: right(p, set(seen)),
        lambda p, seen: right(p, seen.copy()),
    )

    @each.mistake(
        "mutable-default",
        "The second call fails, as if it remembered the first. A default value such as `set()` "
        "is shared by all calls, and so is a set kept on `self` or outside the method.",
    )
    class Remembering(Solver):
        def solve(self, puzzle: Any, seen: Any = set()) -> list[Any]:  # noqa: B006
            path = right(puzzle, seen)
            seen.add(str(puzzle))
            return path


for _each in BFS, DFS:
    solver_mistakes(_each)
    _each.wrong(
        "needs-words",
        "A solver should work on any puzzle. Use only `is_solved`, `extensions`, `fail_fast` "
        "and `str`, and nothing that belongs to word ladders.",
        solver(lambda p, seen: p.from_word and right(p, seen)),
    )
    _each.wrong(
        "ignores-fail-fast",
        "Past a hopeless state there may be no end of others. Ask `fail_fast()` before expanding.",
        solver(
            lambda p, seen: _ignoring_fail_fast(p, seen) if hasattr(p, "goal") else right(p, seen)
        ),
    )
BFS.wrong(
    "stack-in-bfs",
    "The search dives down one branch before it has tried the start's other neighbors. "
    "Which end of the frontier do you take from, and which do you add to?",
    DfsSolver,
)
BFS.wrong(
    "not-shortest",
    "The path is valid, but has a detour. The first way that breadth-first search finds to a "
    "state is a shortest one. Can a later way replace it in your code?",
    solver(_reparenting),
)
