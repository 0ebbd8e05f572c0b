"""Puzzles as states and moves, and two solvers that work on any of them."""

from collections import deque
from collections.abc import Callable, Set
from typing import Any, TypeVar


class Puzzle:
    """One state of a puzzle. `str(state)` identifies it, so a subclass defines `__str__`."""

    def __init__(self) -> None:
        """A subclass calls this, then stores its own state."""

    def is_solved(self) -> bool:
        """Is this state a goal?"""
        raise NotImplementedError

    def extensions(self) -> list[Any]:
        """The states one move away."""
        raise NotImplementedError

    def fail_fast(self) -> bool:
        """Is this state known to be hopeless? A solver does not expand one that is."""
        return False


State = TypeVar("State", bound=Puzzle)


class Solver:
    """A way to find a path from a puzzle to a solved state."""

    def solve(self, puzzle: State, seen: Set[str] | None = None) -> list[State]:
        """The states from `puzzle` to a solved one, both included, or [] if there is no way.

        No state whose `str` is in `seen` appears on the path.
        """
        raise NotImplementedError


class BfsSolver(Solver):
    """Breadth-first search: the oldest state in the frontier goes next. Finds a shortest path."""

    def solve(self, puzzle: State, seen: Set[str] | None = None) -> list[State]:
        return _search(puzzle, seen, take=deque.popleft)


class DfsSolver(Solver):
    """Depth-first search: the newest state in the frontier goes next. Finds some path."""

    def solve(self, puzzle: State, seen: Set[str] | None = None) -> list[State]:
        return _search(puzzle, seen, take=deque.pop)


def _search(
    puzzle: State, seen: Set[str] | None, take: Callable[[deque[State]], State]
) -> list[State]:
    seen = seen or set()
    if str(puzzle) in seen:
        return []
    frontier = deque([puzzle])
    came_from: dict[str, State | None] = {str(puzzle): None}
    while frontier:
        state = take(frontier)
        if state.is_solved():
            return _path_to(state, came_from)
        if state.fail_fast():
            continue
        for extension in state.extensions():
            name = str(extension)
            if name not in came_from and name not in seen:
                came_from[name] = state
                frontier.append(extension)
    return []


def _path_to(state: State, came_from: dict[str, State | None]) -> list[State]:
    path = [state]
    while (previous := came_from[str(path[-1])]) is not None:
        path.append(previous)
    return path[::-1]
