"""How often a failed check marks the right line, on the model-written answers in slips.json."""

import ast
import json
import linecache
import statistics
import time
import warnings
from collections import Counter
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from polykit.tutor import Exercise, call, check, exercise

from .timing import duration, require, row

IMPORTS = """import heapq, polykit
from collections import deque
from itertools import count
from polykit import *"""

Wrong = tuple[str, str, Collection[str]]  # an exercise, an answer, and its lines that are at fault


def run() -> None:
    """Print the counts of right, wrong and missing lines."""
    sets = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
    row("Answers", "Right", "Wrong", "No line", "Passed", "Median", "Slowest", header=True)
    for name, data in sets.items():
        _score(f"One slip, {name}", _one_slip(data["answers"]))
        _score(f"A teacher's exercise, {name}", _teachers(data["teachers"]))


def _score(title: str, answers: Iterator[Wrong]) -> None:
    verdicts, times = Counter[str](), []
    for name, source, at_fault in answers:
        variables, start = _defined(source), time.perf_counter()
        report = check(variables[exercise(name).holder], name)
        if report and report.stand_ins:  # the slip is in a helper, so the student checks that
            helper, start = exercise(report.stand_ins[0]), time.perf_counter()
            report = check(variables[helper.holder], helper.name)
        times.append(time.perf_counter() - start)
        marked = "right" if report.suspect in at_fault else "wrong"
        verdicts["passed" if report else marked if report.suspect else "none"] += 1
    counts = (verdicts[kind] for kind in ("right", "wrong", "none", "passed"))
    row(title, *counts, duration(statistics.median(times)), duration(max(times)))


def _one_slip(answers: list[Any]) -> Iterator[Wrong]:
    """The lines at fault are those that the slip changed, or those beside one that it removed."""
    for answer in answers:
        name, right = answer["exercise"], answer["source"]
        require(check(_defined(right)[exercise(name).holder], name).passed, right)
        for slip in answer["slips"]:
            lines = right.replace(*slip).split("\n")
            changes = SequenceMatcher(None, right.split("\n"), lines).get_opcodes()
            spans = [(a, b) if a < b else (a - 1, a + 1) for t, *_, a, b in changes if t != "equal"]
            yield name, "\n".join(lines), {x.strip() for a, b in spans for x in lines[a:b]}


def _teachers(exercises: dict[str, Any]) -> Iterator[Wrong]:
    for name, each in exercises.items():
        calls = [call(*args) for args in ast.literal_eval(each["calls"])]
        Exercise(name, _defined(each["model"])[name], {"works": calls})
        yield from ((name, source, at_fault) for source, at_fault in each["wrong"])


def _defined(source: str) -> dict[str, Any]:
    file, variables = f"<answer {hash(source)}>", dict[str, Any]()
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(IMPORTS, variables)
    with warnings.catch_warnings(action="ignore"):
        exec(compile(source, file, "exec"), variables)
    return variables
