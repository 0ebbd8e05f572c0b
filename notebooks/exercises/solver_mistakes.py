"""The mistakes that a search for a path can have, as functions of the puzzle and `seen`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from polykit.search import BfsSolver, DfsSolver, Solver
from polytutor.checking.exercise import Exercise

from .define import Mistakes, add_mistakes

right: Callable[[Any, Any], list[Any]] = BfsSolver().solve


def solver(solve: Callable[[Any, Any], object]) -> type:
    """A solver class whose method is this function."""
    return type("Solver", (Solver,), {"solve": lambda _, puzzle, seen=None: solve(puzzle, seen)})


def _forgetful(puzzle: Any, seen: Any) -> object:
    paths = [[puzzle]]
    for path in paths:
        if path[-1].is_solved():
            return path
        paths += [[*path, state] for state in path[-1].extensions()]
    return []


def _headlong(pick: int, puzzle: Any, seen: Any) -> object:
    path = [puzzle]
    while not path[-1].is_solved():
        if not (fresh := [state for state in path[-1].extensions() if state not in path]):
            return []
        path.append(fresh[pick])
    return path


def _all_visited(puzzle: Any, seen: Any) -> object:
    states = [puzzle]
    for k, state in enumerate(states):
        if state.is_solved():
            return states[: k + 1]
        states += [other for other in state.extensions() if other not in states]
    return []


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


LOOP: Mistakes = {
    "hashes-states": (
        "A set cannot hold a puzzle, a list or a set. What identifies a state, and can go in?",
        lambda p, seen: {p},
    ),
    "no-visited-set": (
        "The same few states are expanded again and again. Is each state recorded, and looked up "
        "in the same form, before it is expanded?",
        _forgetful,
    ),
    "empty-frontier": (
        "Your code takes from something that is empty. Does your loop end when the frontier does?",
        lambda p, seen: right(p, seen) or list[object]().pop(),
    ),
}
PATH: Mistakes = LOOP | {
    "path-reversed": (
        "The states come in reverse order. Did you collect them by walking backward?",
        lambda p, seen: right(p, seen)[::-1],
        lambda p, seen: right(p, seen)[:0:-1],
        lambda p, seen: right(p, seen)[-2::-1],
    ),
    "path-without-start": (
        "The path lacks its first state. What is in your very first path, before any move?",
        lambda p, seen: right(p, seen)[1:],
    ),
    "path-without-goal": (
        "The path stops one move short. The solved state belongs on it too.",
        lambda p, seen: right(p, seen)[:-1],
    ),
    "goal-only": (
        "Only the solved state comes back. How will you remember the way that led to it?",
        lambda p, seen: right(p, seen)[-1:],
    ),
    "start-twice": (
        "The start is on the path twice. Is it added both before the loop and inside it?",
        lambda p, seen: [p, *right(p, seen)],
    ),
    "strings-for-states": (
        "The path should hold the puzzles themselves. Their strings are only for `visited`.",
        lambda p, seen: [str(state) for state in right(p, seen)],
    ),
    "wrong-container": (
        "The result should be a plain list of states, even if you keep them otherwise.",
        lambda p, seen: tuple(right(p, seen)),
    ),
    "state-for-path": (
        "Your code puts an index on a single puzzle. If the frontier holds paths, then "
        "every entry has to be a list: the first, and each one that you add.",
        lambda p, seen: p[-1],
    ),
    "start-not-tested": (
        "The puzzle may be solved before any move. Is the start itself ever asked?",
        lambda p, seen: [] if p.is_solved() else right(p, seen),
    ),
    "returns-visited": (
        "The list holds every state that was expanded, and they do not form one chain of moves. "
        "Does each branch have a list of its own?",
        _all_visited,
    ),
    "no-backtracking": (
        "There is a way, but the search ends without it. What happens after a dead end?",
        partial(_headlong, 0),
        partial(_headlong, -1),
    ),
    "none-for-no-path": (
        "When there is no way, the answer is an empty list. What follows your loop?",
        lambda p, seen: right(p, seen) or None,
    ),
    "dead-end-returned": (
        "There is no way to the goal, yet a path comes back. What should follow your loop?",
        lambda p, seen: right(p, seen) or [p],
    ),
}
SHORTEST: Mistakes = {
    "stack-in-bfs": (
        "The search dives down one branch before it has tried the start's other neighbors. "
        "Which end of the frontier do you take from, and which do you add to?",
        DfsSolver().solve,
    ),
    "not-shortest": (
        "The path is valid, but has a detour. The first way that breadth-first search finds to a "
        "state is a shortest one. Can a later way replace it in your code?",
        _reparenting,
    ),
}
SEEN: Mistakes = {
    "ignores-seen": (
        "The path goes through a state in `seen`. That set holds strings: do you look there, "
        "and for `str(state)`?",
        lambda p, seen: right(p, None),
    ),
    "start-in-seen": (
        "`seen` rules out the start too. Is the state that you were given looked up there?",
        lambda p, seen: right(p, seen - {str(p)}),
    ),
    "goal-in-seen": (
        "`seen` rules out even a solved state. Is it looked up there before its path is returned?",
        lambda p, seen: [p] if p.is_solved() else right(p, seen),
    ),
    "seen-is-none": (
        "This call leaves `seen` out. Does your `def` line make it None then, and what does "
        "your code use in place of None?",
        lambda p, seen: right(p, set(seen)),
        lambda p, seen: right(p, seen.copy()),
    ),
}
ANY_PUZZLE: Mistakes = {
    "needs-words": (
        "A solver should work on any puzzle. Does yours use more than `is_solved`, `extensions`, "
        "`fail_fast` and `str`?",
        lambda p, seen: p.from_word and right(p, seen),
    ),
    "ignores-fail-fast": (
        "Past a hopeless state there may be no end of others. Ask `fail_fast()` before expanding.",
        _ignoring_fail_fast,
    ),
}


def solver_mistakes(each: Exercise, own: Mistakes) -> None:
    """Record the mistakes that any solver can have, and its own."""
    add_mistakes(each, PATH | SEEN | own, solver)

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
