"""Record what any solver does, by watching its calls to `extensions()`."""

from collections.abc import Set
from copy import copy
from typing import Any, NamedTuple

from .search import Puzzle, Solver

MAX_STEPS = 20_000


class Step(NamedTuple):
    """One call of `extensions()`. States go by their `str`."""

    state: str
    found: tuple[str, ...]
    parent: int | None  # the number of the step that handed this state to the solver


class Search(NamedTuple):
    """A whole search as plain data."""

    solver: str
    start: str
    steps: tuple[Step, ...]
    path: tuple[str, ...]
    stopped: str = ""  # why the solver never gave an answer, if it did not

    @property
    def expanded(self) -> list[str]:
        """The states in the order of their expansion."""
        return [step.state for step in self.steps]

    def frontier(self, k: int) -> list[str]:
        """The states found but not expanded after k steps, oldest first."""
        steps = self.steps[:k]
        done = {step.state for step in steps}
        found = dict.fromkeys([self.start, *(state for step in steps for state in step.found)])
        return [state for state in found if state not in done]

    def route(self, k: int) -> list[str]:
        """How the solver reached the state of step k (from 1); after the last step, its answer."""
        if k > len(self.steps):
            return list(self.path)
        states = []
        number = k - 1 if k else None
        while number is not None:
            states.append(self.steps[number].state)
            number = self.steps[number].parent
        return states[::-1]


class TooManySteps(BaseException):
    """Ends a search that is past its limit. `except Exception` in a solver lets it through."""


class Watched(Puzzle):
    """Stands in for a state, and notes each expansion of it and its descendants in `steps`."""

    def __init__(
        self, watched: Puzzle, steps: list[Step], limit: int, parent: int | None = None
    ) -> None:
        Puzzle.__init__(self)
        self.watched = watched
        self._steps, self._limit, self._parent = steps, limit, parent

    def extensions(self) -> list["Watched"]:
        number = len(self._steps)
        if number >= self._limit:
            raise TooManySteps
        found = self.watched.extensions()
        self._steps.append(Step(str(self), tuple(map(str, found)), self._parent))
        return [Watched(state, self._steps, self._limit, number) for state in found]

    def is_solved(self) -> bool:
        return self.watched.is_solved()

    def fail_fast(self) -> bool:
        return self.watched.fail_fast()

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # isinstance() then sees the watched state's class
        return type(self.watched)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.watched, name)

    def __deepcopy__(self, memo: object = None) -> "Watched":  # a copy reports to the same list
        return Watched(self.watched, self._steps, self._limit, self._parent)

    __copy__ = __deepcopy__

    def __reduce_ex__(self, protocol: object) -> Any:  # a pickle holds the plain state
        return copy, (self.watched,)

    def __eq__(self, other: object) -> bool:
        return self.watched == getattr(other, "watched", other)

    def __lt__(self, other: Any) -> Any:
        return self.watched < getattr(other, "watched", other)

    def __hash__(self) -> int:
        return hash(self.watched)

    def __str__(self) -> str:
        return str(self.watched)

    def __repr__(self) -> str:
        return repr(self.watched)


def record(
    solver: Solver, puzzle: Puzzle, seen: Set[str] | None = None, *, limit: int = MAX_STEPS
) -> Search:
    """Run a solver and return what it did. It is stopped after `limit` expansions."""
    steps: list[Step] = []
    watched = Watched(puzzle, steps, limit)
    try:
        path = solver.solve(watched) if seen is None else solver.solve(watched, seen)
        stopped = ""
    except TooManySteps:
        path, stopped = [], f"Stopped after {limit:,} expansions."
    states = tuple(map(str, path or []))
    return Search(type(solver).__name__, str(puzzle), tuple(steps), states, stopped)
