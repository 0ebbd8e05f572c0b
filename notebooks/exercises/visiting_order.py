"""An exercise whose answer is the words that a search visits, worked out by hand."""

from collections.abc import Callable

from polykit.draw.deferred import drawing
from polykit.recording import record
from polykit.search import Puzzle, Solver
from polytutor.checking.exercise import Failure, Trial, right_value
from polytutor.wording import counted

from .sequences import shared_start


def visits_judge(solver: Solver, puzzle: Puzzle) -> Callable[[Trial], Failure | None]:
    """A judge that draws this solver's search, as far as the student's list is right."""

    def judge(trial: Trial) -> Failure | None:
        failure, model = right_value(trial), trial.exercise.model
        if failure is None or failure.symptom == "type":
            return failure
        right = shared_start(list(trial.value), model)
        if right == len(model):
            return failure._replace(remark=f"Give only the first {right} words.")
        return failure._replace(
            remark=f"Your list begins with {counted(right, 'right word')}. "
            "The picture shows that moment.",
            picture=drawing("search", record(solver, puzzle), step=right),
        )

    return judge
