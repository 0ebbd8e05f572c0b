"""Cases and a judge for any solver. A path is judged by the rules, never by visiting order."""

import random
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from ..checking.exercise import Case, Exercise, Failure, Trial, changed_argument, misfired
from ..draw.deferred import Drawing, drawing
from ..examples import Hops
from ..ladder import LETTERS, WordLadderPuzzle, word_of
from ..recording import Search, TooManySteps, Watched
from ..running.values import literal
from ..search import BfsSolver, Puzzle
from .ladder_judge import flagged, needless_rung
from .samples import random_ladders

LIMIT = 2500  # expansions. On these small puzzles even trying every path takes fewer.
SHOWN_STEPS = 12
LADDER = "{f}().solve(WordLadderPuzzle({0}, {1}, {2}), {3})"
SEEN = 3  # which argument that is


def ladder(words: str, *seen: str) -> Case:
    """The case that goes from the first of some words to the last, with some others seen."""
    first, *_, last = (listed := words.split()) * 2
    return Case(LADDER, (first, last, set(listed), {f"{word} -> {last}" for word in seen}))


def ladder_stages(shortest: Sequence[str] = ()) -> dict[str, list[Case]]:
    """The stages that every solver shares. `shortest` holds ladders with a tempting detour."""
    rng = random.Random(16)
    plain = "{f}().solve(WordLadderPuzzle({0}, {1}, {2}))"
    again = "solver.solve(WordLadderPuzzle({0}, {1}, {2}))"
    line = ladder("aa ab bb").args[:SEEN]
    stages = {
        "follows a line of words": [*map(ladder, ["aa ab", "aa ab bb", "aaa aab abb bbb"])],
        "needs no move when the start is the goal": [ladder("aa"), ladder("aa ab aa")],
        "finds its way past dead ends": [
            *map(ladder, ["bb ab bc cc", "bb cb ba aa", "bb ba bc ab cb cd dd", "mm am zm mn nn"]),
            ladder("bbb abb aab cbb ccb bbc bdc ddc"),
        ],
        "gives [] when there is no way": [*map(ladder, ["aa bb", "aa ab cc", "aa ab ba bb cc"])],
        "finds a shortest path": [*map(ladder, shortest)],
        "keeps away from states in `seen`": [
            ladder("aa ab ba bb", "ab"),
            ladder("aa ab ba bb", "ba"),
            ladder("aa ab bb", "ab"),
        ],
        "gives [] when the start is in `seen`": [ladder("a b", "a"), ladder("aa ab bb", "aa")],
        "gives [] when the goal is in `seen`": [ladder("a b", "b"), ladder("aa", "aa")],
        "works when `seen` is left out": [Case(plain, line)],
        "starts afresh on each call": [Case(f"solver = {{f}}()\n{again}\n{again}", line)],
        "follows a long ladder": [
            ladder(" ".join(f"{a}{a} {b}{a}" for a, b in pairwise(LETTERS[:16])))
        ],
        "solves random ladders": [
            Case(
                LADDER, (a, b, known, {f"{w} -> {b}" for w in sorted(known) if rng.random() < 0.08})
            )
            for a, b, known in random_ladders(rng, 40)
        ],
    }
    return {title: cases for title, cases in stages.items() if cases}


def hop_stages() -> dict[str, list[Case]]:
    """The stages that show a solver to be about puzzles, not about words."""
    code = "{f}().solve(Hops({0}, {1}))"
    return {
        "works on a puzzle without words": [Case(code, (1, 1))],
        "does not expand a hopeless state": [
            *(Case(code, ends) for ends in [(2, 3), (3, 5), (3, 7), (1, 11), (5, 18)]),
            Case("{f}().solve(Hops({0}, {1}), {2})", (3, 7, {"6 -> 7"})),
        ],
    }


def solver_exercise(
    name: str, model: type, judge: Callable[[Trial], Failure | None], **more: Any
) -> Exercise:
    """An exercise whose answer is a solver, with its expansions watched."""

    def names(trial: Trial) -> dict[str, Callable[..., Puzzle]]:
        return {
            "WordLadderPuzzle": lambda *args: Watched(WordLadderPuzzle(*args), trial.steps, LIMIT),
            "Hops": lambda *args: Watched(Hops(*args), trial.steps, LIMIT),
        }

    catches = Exception, TooManySteps
    return Exercise(
        name, model, judge=judge, methods=["solve"], names=names, catches=catches, **more
    )


def posed(trial: Trial) -> tuple[Any, set[str]]:
    """The case's puzzle and its `seen`, as they were before the student's code ran."""
    args = trial.case.args
    if "Hops" in trial.case.code:
        return Hops(*args[:2]), args[2] if len(args) > 2 else set()
    return WordLadderPuzzle(*args[:SEEN]), args[SEEN] if len(args) > SEEN else set()


def judge_path(trial: Trial, shortest: bool) -> Failure | None:
    """Is the result a valid path, and a shortest one where that is asked for?"""
    puzzle, seen = posed(trial)
    best = BfsSolver().solve(puzzle, seen)
    wish = "a shortest path" if shortest else "a path without repeats"
    expected = f"{wish}, such as {_states(best)}" if best else "[]"
    if failure := _judge_search(trial, puzzle, expected):
        return failure
    if trial.value is None and not trial.error and not best:
        return Failure("none for no way", "None", expected, telling=True)
    if failure := misfired(trial, [], expected):
        return failure
    got = _states(trial.value)
    if not all(hasattr(state, "is_solved") for state in trial.value):
        words = all(isinstance(state, str) for state in trial.value)
        return Failure(
            "strings" if words else "nested", literal(trial.value), expected, telling=True
        )
    names = [str(state) for state in trial.value]
    if not names and best:
        return Failure("empty", got, expected, picture=search_picture(trial, puzzle))
    failure = _invalid(names, puzzle, seen, bool(best), trial) if names else None
    if failure is None and shortest and len(names) > len(best):
        failure = _too_long(names, puzzle, seen, trial, len(best))
    if failure:
        return failure._replace(got=got, expected=expected)
    return changed_argument(trial, ignoring=2 if isinstance(puzzle, Hops) else SEEN)


def search_picture(trial: Trial, puzzle: Puzzle) -> Drawing:
    """Draws the student's own search, as far as its first few expansions."""
    steps = tuple(trial.steps[:SHOWN_STEPS])
    search = Search(getattr(trial.answer, "__name__", "solver"), str(puzzle), steps, ())
    return drawing("search", search, step=len(steps))


def _judge_search(trial: Trial, puzzle: Any, expected: str) -> Failure | None:
    """Faults that show in what was expanded, whatever came back."""
    expanded = [step.state for step in trial.steps]
    if isinstance(puzzle, Hops):
        hopeless = [state for state in expanded if int(word_of(state)) > puzzle.goal]
        got = hopeless and f"a call of extensions() on {hopeless[0]}, whose fail_fast() is True"
        return Failure("hopeless", got, "no such call", telling=True) if got else None
    if trial.error and len(expanded) > 50 > len(set(expanded)):
        row = ", ".join(map(word_of, expanded[:8]))
        got = f"no answer. It expanded {row}, … until it was stopped"
        trial.error = TooManySteps()  # so that the report blames no particular line
        return Failure(
            "circles", got, expected, telling=True, picture=search_picture(trial, puzzle)
        )
    return None


def _invalid(
    names: list[str], puzzle: Any, seen: set[str], solvable: bool, trial: Trial
) -> Failure | None:
    words = [word_of(name) for name in names]
    start, goal = str(puzzle).split(" -> ")
    moves = {word: _moves(puzzle, word) for word in [start, *words]}
    jumps = [k for k, (a, b) in enumerate(pairwise(words), 1) if b not in moves[a]]
    last = len(words) - 1
    if words[0] != start:
        symptom = "no start" if words[0] in moves[start] else "wrong start"
        if words[0] == goal and words[-1] == start:
            symptom = "reversed"
        elif words == [goal] and symptom == "wrong start":
            symptom = "goal only"
        failure = flagged(symptom, words, 0, "not the start", f"A path begins with {puzzle}.")
        return failure._replace(telling=symptom == "reversed")
    if repeats := [k for k, word in enumerate(words) if word in words[:k]]:
        symptom = "start twice" if repeats[0] == 1 else "repeat"
        return flagged(symptom, words, repeats[0], "again", "No state may appear twice.")
    if jumps:
        k, expanded = jumps[0], {word_of(step.state) for step in trial.steps}
        symptom = "all visited" if expanded <= set(words) else "jump"
        remark = f"No move leads from {words[k - 1]} to {words[k]}."
        return flagged(symptom, words, k, "not one move", remark)
    if words[-1] != goal:
        symptom = "dead end" if not solvable else "no goal" if goal in moves[words[-1]] else "stuck"
        failure = flagged(symptom, words, last, "not the goal", "A path ends on a solved state.")
        return failure._replace(telling=not solvable)
    for k, name in enumerate(names):
        if name in seen:
            symptom = "goal seen" if k == last else "start seen" if k == 0 else "seen"
            return flagged(symptom, words, k, "in seen", f"{name} is in `seen`.")
    return None


def _too_long(names: list[str], puzzle: Any, seen: set[str], trial: Trial, best: int) -> Failure:
    words = [word_of(name) for name in names]
    remark = f"That takes {len(words) - 1} moves, and {best - 1} are enough."
    if isinstance(puzzle, Hops):
        return Failure("too long", "", "", remark, telling=True)
    depths: list[int] = []
    for step in trial.steps:
        depths.append(0 if step.parent is None else depths[step.parent] + 1)
    allowed = {word for word in puzzle.word_set if f"{word} -> {words[-1]}" not in seen}
    # Breadth first, the start's whole neighborhood is expanded before anything beyond it.
    beyond = next((k for k, depth in enumerate(depths) if depth > 1), len(depths))
    first = {word_of(step.state) for step in trial.steps[:beyond]}
    dives = beyond < len(depths) and not _moves(puzzle, words[0]) & allowed <= first
    symptom = "dives" if dives else "too long"
    return flagged(symptom, words, needless_rung(words, allowed), "needless detour", remark)


def _moves(puzzle: Any, word: str) -> set[str]:
    try:
        if isinstance(puzzle, Hops):
            state: Puzzle = Hops(int(word), puzzle.goal)
        else:
            state = WordLadderPuzzle(word, puzzle.to_word, puzzle.word_set)
    except ValueError:
        return set()
    return set(map(word_of, state.extensions()))


def _states(path: list[Any]) -> str:
    return "[" + ", ".join(f"<{state}>" for state in path[:20]) + ", …" * (len(path) > 20) + "]"
