"""Mark the one submission in the current folder. `marking` runs this as a process of its own.

Each step is announced in a log before it is taken, and each result is added as it comes. If
the process dies, the next one leaves out the step that was under way and keeps the results.
"""

import json
import os
import re
import runpy
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from polykit import polygon, search

from ..checking.catalog import SESSION
from ..checking.examine import examine
from ..checking.exercise import Exercise, Trial
from ..checking.report import NOT_STARTED
from ..running import guard
from ..running.watch import slowness
from .collect import Collector

MEMORY_BYTES = 2 << 30
ONLY_IMPORTS = "flagged: only imports the kit's own version"
SHORT_CUTS: dict[Any, Any] = {  # for a model answer, another function that does its whole job
    polygon.ispolygon: polygon.find_fault,
    polygon.solution: polygon.walk,
    polygon.solutions: polygon.walks,
    search.BfsSolver.solve: search.DfsSolver.solve,
    search.DfsSolver.solve: search.BfsSolver.solve,
}


def main(job: dict[str, Any]) -> None:
    """Do the job that `marking` wrote."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    sys.path += job.get("beside", [])
    if job["own"]:
        runpy.run_path(job["own"])

    def log(**entry: Any) -> None:
        with Path(job["log"]).open("a", encoding="utf-8") as file:
            file.write(json.dumps(entry) + "\n")

    def may_run(step: str) -> bool:
        log(step=step)
        return step not in job["skip"]

    log(pid=os.getpid(), slowness=slowness())
    found = Collector(job["code"], may_run, job["seconds"])
    found.collect()
    written = {name for name, each in SESSION.items() if found.answers(each, stubs=True)}
    log(written=list(written | found.broken.keys()), defined=found.defined)
    for name in job["exercises"]:
        if may_run(name):
            log(mark=_mark(SESSION[name], found, job))
    os._exit(0)  # without waiting for a student's threads


def _mark(exercise: Exercise, found: Collector, job: dict[str, Any]) -> dict[str, Any]:
    """The fields of a `Mark`."""
    answers, broken = found.answers(exercise), found.broken.get(exercise.holder)
    if not answers:
        borrowed = [ONLY_IMPORTS] if exercise.name in found.borrowed else []
        return {"reason": broken} if broken else {"status": NOT_STARTED, "flags": borrowed}
    tried = [(examine(exercise, it, "locate" in job), it, cell) for it, cell in answers.values()]
    report, answer, cell = max(tried, key=lambda each: each[0].passed)  # any that passes counts
    missing = re.match(r"NameError: name '(\w+)'", report.got)
    if not report.passed and (cause := broken or (missing and found.unset.get(missing[1]))):
        return {"reason": cause}
    flags = {
        f"answered in several files ({', '.join(answers)})": len(answers) > 1,
        f"taken from a cell with an error ({cell})": (exercise.holder, cell) in found.rescued,
        "flagged: from the kit's solved lesson": report.passed and cell in job["solved"],
        "flagged: calls the kit's own version": report.passed and _calls_the_kit(exercise, answer),
    }
    return {
        "status": report.status,
        "flags": [flag for flag, applies in flags.items() if applies],
        "mistake": report.mistake,
        "nudge": report.nudge,
        "text": str(report),
        "html": report._repr_html_(),
        "picture": report.drawing.html() if report.drawing and report.mistake else "",
    }


def _calls_the_kit(exercise: Exercise, answer: Any) -> bool:
    """Does the answer hand its work to the kit's own version of the exercise?"""
    if exercise.parts:
        return any(_calls_the_kit(SESSION[name], answer) for name in exercise.methods)
    if exercise.is_value:
        return False
    models = [getattr(exercise.model, name) for name in exercise.methods] or [exercise.model]
    models += [SHORT_CUTS.get(model) for model in models]
    entered = set()

    def observe() -> None:
        sys.setprofile(lambda frame, *_: entered.add(frame.f_code))
        for cases in list(exercise.cases.values())[:3]:
            Trial(exercise, cases[-1], answer).run()

    guard.run(observe)
    sys.setprofile(None)
    return any(getattr(model, "__code__", None) in entered for model in models)


if __name__ == "__main__":
    main(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
