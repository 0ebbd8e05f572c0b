"""Cases and a judge for any solver. A path is judged by the rules, never by visiting order."""

import random
import re
from collections.abc import Callable, Mapping, Sequence, Set
from itertools import pairwise
from typing import Any

from polykit.draw.deferred import Drawing, drawing
from polykit.examples import Hops
from polykit.ladder import LETTERS, WordLadderPuzzle, word_of
from polykit.recording import Search, TooManySteps, Watched, path_fault
from polykit.search import BfsSolver
from polytutor.checking.exercise import Case, Failure, Stages, Trial, changed_argument, misfired
from polytutor.running.values import literal
from polytutor.wording import counted

from .ladder_judge import detour, flagged
from .samples import random_ladders

LIMIT = 600  # expansions. On these small puzzles even trying every path takes fewer.
SHOWN_STEPS = 12

# The ways to hand over a puzzle, which goes in place of the dots.
FUNCTION = "{f}(...)"
SOLVER = "{f}().solve(...)"
TWICE = "solver = {f}()\nsolver.solve(...)\nsolver.solve(...)"

# Word sets. In each, the ladder goes from the first word to the last.
LINES = ["aa ab", "aa ab bb", "aaa aab abb bbb"]
SOLVED = ["aa", "aa ab aa"]
DEAD_ENDS = ["bb ab bc cc", "bb cb ba aa", "bb ba bc ab cb cd dd", "mm am zm mn nn"]
DEAD_ENDS += ["bbb abb aab cbb ccb bbc bdc ddc"]
NO_WAY = ["aa bb", "aa ab cc", "aa ab ba bb cc", "aa ba bb cb zz", "aa ab bb bc cc cd ce cf zz"]
# Detours on both sides of the alphabet, so that no order of extensions escapes them.
DETOURS = ["aa ab ac cc bc ba bb", "cc cb ca aa ba bc bb"]
DETOURS += ["aaa aab abb bbb bba baa caa cca", "aaa baa bba bbb abb aab aac acc"]
DETOURS += ["ac aa ab bb", "aa ac ab bb", "aa ab ac", "ac aa ab"]
DETOURS += ["mm mb xm xy by bb", "mm mx am ac xc xx"]  # for a search that marks as it finds
LONG = " ".join(f"{a}{a} {b}{a}" for a, b in pairwise(LETTERS[:16]))
RANDOM = [" ".join([a, *sorted(known), b]) for a, b, known in random_ladders(random.Random(16), 40)]
PATHS = {
    "follows a line of words": LINES,
    "needs no move when the start is the goal": SOLVED,
    "finds its way past dead ends": DEAD_ENDS,
    "gives [] when there is no way": NO_WAY,
    "follows a ladder of 30 words": [LONG],
}
SHORTEST_PATHS = {**PATHS, "takes the shorter of two ways": DETOURS}


class Posed(Case):
    """A case that hands over a puzzle. It keeps its own puzzle and `seen`, for the judge."""

    puzzle: Any
    seen: Set[str]


def posed(form: str, kind: type, args: Sequence[Any], seen: Set[str] | None = None) -> Posed:
    """The case that hands over the puzzle `kind(*args)`, and `seen` unless that is None."""
    given = f"{kind.__name__}({', '.join(f'{{{k}}}' for k in range(len(args)))})"
    given += "" if seen is None else f", {{{len(args)}}}"
    case = Posed(form.replace("...", given), (*args,) if seen is None else (*args, seen))
    case.puzzle, case.seen = kind(*args), set() if seen is None else seen
    return case


def ladder(text: str, seen: Sequence[str] | None = (), form: str = SOLVER) -> Posed:
    """The case from the first of some words to the last. Only a solver is given those `seen`."""
    words = text.split()
    names = {f"{w} -> {words[-1]}" for w in seen} if seen is not None and form == SOLVER else None
    return posed(form, WordLadderPuzzle, (words[0], words[-1], set(words)), names)


def stages(word_sets: Mapping[str, list[str]], form: str) -> Stages:
    """Stages whose cases hand over these word sets."""
    return {title: [ladder(x, form=form) for x in texts] for title, texts in word_sets.items()}


def solver_stages(paths: Mapping[str, list[str]], own: Stages) -> Stages:
    """A solver's stages in the order of lesson 7: the path, then `seen`, then its own."""
    rng = random.Random(16)
    return {
        **stages(paths, SOLVER),
        "goes round a state in `seen`, or gives [] if it cannot": [
            *(ladder("aa ab ba bb", [word]) for word in ("ab", "ba")),
            ladder("aa ab bb", ["ab"]),
        ],
        "gives [] when the start is in `seen`": [ladder("a b", ["a"]), ladder("aa ab bb", ["aa"])],
        "gives [] when the goal is in `seen`": [ladder("a b", ["b"]), ladder("aa", ["aa"])],
        "works when `seen` is left out": [ladder("aa ab bb", None)],
        "solves a puzzle a second time": [ladder("aa ab bb", form=TWICE)],
        **own,
        "solves random ladders": [
            ladder(text, [word for word in text.split() if rng.random() < 0.06]) for text in RANDOM
        ],
    }


def _watched_puzzles(trial: Trial) -> dict[str, Callable[..., Watched]]:
    return {
        "WordLadderPuzzle": lambda *args: Watched(WordLadderPuzzle(*args), trial.steps, LIMIT),
        "Hops": lambda *args: Watched(Hops(*args), trial.steps, LIMIT),
    }


# The options of an exercise whose cases make puzzles, so that its expansions are seen and limited.
WATCHING: dict[str, Any] = {
    "names": _watched_puzzles,
    "catches": (Exception, TooManySteps),
    "telling_errors": [
        "'Hops' object has no attribute",
        "'Puzzle' object is not subscriptable",
        "'<' not supported between instances of 'WordLadderPuzzle'",
    ],
}


def problem(trial: Trial) -> tuple[Any, Set[str]]:
    """The trial's puzzle and its `seen`, as they were before the student's code ran."""
    assert isinstance(trial.case, Posed)
    return trial.case.puzzle, trial.case.seen


def search_picture(trial: Trial) -> Drawing:
    """Draws the student's own search, as far as its first few expansions."""
    steps = tuple(trial.steps[:SHOWN_STEPS])
    search = Search(getattr(trial.answer, "__name__", "solver"), str(problem(trial)[0]), steps, ())
    return drawing("search", search, step=len(steps))


def judge_search(trial: Trial, expected: str) -> Failure | None:
    """Faults that show in what was expanded, whatever came back."""
    puzzle, _ = problem(trial)
    expanded = [word_of(step.state) for step in trial.steps]
    for number in expanded if isinstance(puzzle, Hops) else ():
        if (state := Hops(int(number), puzzle.goal)).fail_fast():
            got = f"a call of extensions() on <{state}>, whose fail_fast() is True"
            return Failure("hopeless", got, "no such call", telling=True)
    if trial.error and len(expanded) > 50 > len(set(expanded)):
        got = f"no answer. It expanded {', '.join(expanded[:8])}, and so on"
        trial.error = TooManySteps()  # so that the report blames no particular line
        return Failure("circles", got, expected, telling=True, picture=search_picture(trial))
    return None


def judge_path(trial: Trial, shortest: bool = True) -> Failure | None:
    """Is the result a valid path, and a shortest one where that is asked for?"""
    puzzle, seen = problem(trial)
    best, path = BfsSolver().solve(puzzle, seen), trial.value
    wish = "a shortest path" if shortest else "a path without repeats"
    expected = f"{wish}, such as {_shown(best)}" if best else "[]"
    if failure := judge_search(trial, expected):
        return failure
    if not trial.error and path in (None, []):
        last_printed = re.findall(r"\w+ -> \w+", trial.printed.strip().rpartition("\n")[2])
        if last_printed and not path_fault(puzzle, last_printed, seen):
            return Failure("printed", literal(path), expected, telling=True)
        if path is None and not best:
            return Failure("none for no way", "None", expected, telling=True)
    if failure := misfired(trial, [], expected):
        return failure
    if not all(hasattr(state, "is_solved") for state in path):
        symptom = "strings" if all(isinstance(state, str) for state in path) else "not states"
        return Failure(symptom, literal(path), expected, "A path is a list of puzzles.", True)
    if best and not path:
        return Failure("empty", "[]", expected, picture=search_picture(trial))
    failure = _invalid(trial, bool(best)) if path else None
    if not failure and shortest and len(path) > len(best):
        failure = _too_long(trial, len(best) - 1)
    if failure:
        return failure._replace(got=_shown(path), expected=expected)
    given = enumerate(trial.case.args)  # a solver may add to `seen`
    return changed_argument(trial, ignoring=next((k for k, arg in given if arg is seen), None))


def _invalid(trial: Trial, solvable: bool) -> Failure | None:
    """The path's first fault. Where that has many causes, the symptom is the path itself."""
    puzzle, seen = problem(trial)
    if not (fault := path_fault(puzzle, [str(state) for state in trial.value], seen)):
        return None
    words = [word_of(state) for state in trial.value]
    expanded = {word_of(step.state) for step in trial.steps}
    start, goal = str(puzzle).split(" -> ")
    kind, k, remark = fault
    flag, symptom, shows = {
        "wrong start": ("not the start", "reversed", (words[0], words[-1]) == (goal, start)),
        "repeat": ("again", "start twice", k == 1),
        "jump": ("not one move", "all visited", len(expanded) > 1 and expanded <= set(words)),
        "not solved": ("not the goal", "dead end", not solvable),
        "seen": ("in seen", {start: "start seen", goal: "goal seen"}.get(words[k], "seen"), True),
    }[kind]
    failure = flagged(symptom, words, k, flag, remark)
    return failure if shows else failure._replace(symptom=tuple(words), telling=False)


def _too_long(trial: Trial, fewest: int) -> Failure:
    puzzle, seen = problem(trial)
    words = [word_of(state) for state in trial.value]
    remark = f"That takes {counted(len(words) - 1, 'move')}, and it can be done in {fewest}."
    if isinstance(puzzle, Hops):
        return Failure("too long", "", "", remark, telling=True)
    failure = detour(words, puzzle.word_set - set(map(word_of, seen)), remark)
    # Breadth first, the start's whole neighborhood is expanded before anything beyond it.
    waiting = set(map(str, puzzle.extensions())) - seen
    for step in trial.steps:
        if waiting and step.parent is not None and trial.steps[step.parent].parent is not None:
            return failure._replace(symptom="dives")
        waiting.discard(step.state)
    return failure


def _shown(path: list[Any]) -> str:
    return "[" + ", ".join(f"<{state}>" for state in path[:20]) + ", …" * (len(path) > 20) + "]"
