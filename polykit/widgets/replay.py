"""Replay searches step by step: the kit's solvers, or a student's."""

from collections import Counter

import ipywidgets as w

from ..draw.searches import Board
from ..errors import Refusal
from ..recording import MAX_STEPS, Search, Step, TooManySteps, Watched
from ..running import guard
from ..running.functions import is_stub
from ..search import BfsSolver, DfsSolver, Puzzle, Solver
from .panel import Panel, player, row, slider

SECONDS = 3.0
MAX_REPEATS = 20  # of one state, before a search counts as going in circles
MAX_FRAMES = 60  # the play button strides over a longer search


class Replay(Panel):
    """Searches of one puzzle side by side. With no solvers given: breadth beside depth first."""

    def __init__(self, puzzle: Puzzle, *solvers: Solver | type[Solver]) -> None:
        if not hasattr(puzzle, "extensions"):
            raise Refusal("Give the puzzle first, as in Replay(puzzle, BfsSolver).")
        self.searches = [_watch(each, puzzle) for each in solvers or (BfsSolver, DfsSolver)]
        self._board = Board(self.searches)
        self.step = slider(w.IntSlider, "Step", "step", max=self._board.last_step)
        self.step.layout.width = "32em"
        self.play = player(self.step, 700)
        self.play.step = -(-self.step.max // MAX_FRAMES)
        self.play.max = self.play.step * -(-self.step.max // self.play.step)
        super().__init__(row(self.step, self.play), height=480, name="replay")
        self.watch(self.step)
        self.act()

    def update(self) -> None:
        k = self.step.value
        self.show(self._board.scene, k)
        troubles = [f"{each.solver}: {each.stopped}" for each in self.searches if each.stopped]
        where = "The end." if k == self.step.max else f"Step {k:,} of {self.step.max:,}."
        self.say(" ".join([f"{self.searches[0].start}. {where}", *troubles]))


class _Log(list[Step]):
    """Steps, which end the search once one state has been expanded too often."""

    def __init__(self) -> None:
        self.times: Counter[str] = Counter()

    def append(self, step: Step) -> None:
        self.times[step.state] += 1
        if self.times[step.state] > MAX_REPEATS:
            raise TooManySteps
        super().append(step)


def _watch(solver: Solver | type[Solver], puzzle: Puzzle) -> Search:
    """Like `record`, for a solver that may crash or never end."""
    name = solver.__name__ if isinstance(solver, type) else type(solver).__name__
    if is_stub(getattr(type(solver), "solve", None) or getattr(solver, "solve", None)):
        return Search(name, str(puzzle), (), (), "It is not written yet.")
    steps = _Log()

    def solve() -> tuple[str, ...]:
        ready = solver() if isinstance(solver, type) else solver
        return tuple(map(str, ready.solve(Watched(puzzle, steps, MAX_STEPS)) or ()))

    outcome = guard.run(solve, SECONDS)
    stopped = outcome.trouble if outcome.error else ""
    if isinstance(outcome.error, TooManySteps):
        circles = max(steps.times.values()) > MAX_REPEATS
        stopped = "It goes round in circles." if circles else f"Stopped at {MAX_STEPS:,} steps."
    return Search(name, str(puzzle), tuple(steps), outcome.value or (), stopped)
