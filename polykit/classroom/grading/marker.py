"""Mark the one submission in the current folder. `grade` runs this as a process of its own.

Each step is announced in a log before it is taken, and each result is added as it comes. If
the process dies, the next one leaves out the step that was under way and keeps the results.
"""

import json
import re
import runpy
import sys
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from ... import polygon, search, tutor  # noqa: F401 (tutor loads the course)
from ...checking.examine import examine
from ...checking.exercise import EXERCISES, Exercise, Trial
from ...checking.report import NOT_STARTED
from ...running import guard
from .collect import Collector, holder
from .results import pack

MEMORY_BYTES = 2 << 30
SHORT_CUTS: dict[str, list[Any]] = {  # other functions of the kit that do an exercise's whole job
    "ispolygon": [polygon.find_fault],
    "solution": [polygon.walk],
    "solutions": [polygon.walks],
    "BfsSolver": [search.DfsSolver.solve],
    "DfsSolver": [search.BfsSolver.solve],
}


def main(job_file: str) -> None:
    """Do the job: {"log": a path, "skip": steps, "done": exercises, "extra": a path or null}."""
    job = json.loads(Path(job_file).read_text(encoding="utf-8"))
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    if job["extra"]:
        runpy.run_path(job["extra"])

    def log(**entry: Any) -> None:
        with Path(job["log"]).open("a", encoding="utf-8") as file:
            file.write(json.dumps(entry) + "\n")

    def may_run(step: str) -> bool:
        log(step=step)
        return step not in job["skip"]

    found = Collector(may_run)
    found.collect()
    log(present=sorted(found.present), unreadable=found.unreadable, readable=len(found.cells))
    for name, exercise in EXERCISES.items():
        if name in job["exercises"] and name not in job["done"] and may_run(name):
            log(exercise=name, result=_mark(exercise, found))
    log(finished=True)


def _mark(exercise: Exercise, found: Collector) -> dict[str, Any]:
    answers = list(found.answers[exercise.name].values())
    if not answers:
        if reason := found.broken.get(holder(exercise)):
            return {"reason": reason}
        return {"status": NOT_STARTED, "imported": exercise.name in found.borrowed}
    for answer in answers:  # where several files have one, any that passes counts
        if (report := examine(exercise, answer)).passed:
            break
    else:
        missing = re.match(r"NameError: name '(\w+)'", report.got)
        cause = found.broken.get(holder(exercise)) or (missing and found.unset.get(missing[1]))
        if cause:
            return {"reason": cause}
    return {
        "files": [path.as_posix() for path in found.answers[exercise.name] if path.exists()],
        "status": report.status,
        "mistake": report.mistake,
        "nudge": report.nudge,
        "report": pack(report),
        "borrowed": report.passed and _calls_the_kit(exercise, answer),
    }


def _calls_the_kit(exercise: Exercise, answer: Any) -> bool:
    """Does the answer hand its work to the kit's own version of the exercise?"""
    if exercise.parts:
        return any(_calls_the_kit(EXERCISES[name], answer) for name in exercise.methods)
    if exercise.is_value:
        return False
    models = [getattr(exercise.model, name) for name in exercise.methods] or [exercise.model]
    models += SHORT_CUTS.get(exercise.name, [])
    codes = {getattr(model, "__code__", None) for model in models}
    entered = set()

    def notice(frame: FrameType, event: str, _: object) -> None:
        entered.add(frame.f_code)

    def observe() -> None:
        sys.setprofile(notice)
        for cases in list(exercise.cases.values())[:3]:
            Trial(exercise, cases[-1], answer).run()

    guard.run(observe)
    return bool(codes & entered)


if __name__ == "__main__":
    main(sys.argv[1])
