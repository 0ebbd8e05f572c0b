"""Grade a class with the students' own checks, one process for each student."""

import json
import os
import runpy
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tqdm import tqdm

from ...checking.exercise import EXERCISES
from ...course.notebooks import PACKAGE
from ...running.values import error_text
from ...tutor import exercise
from .pages import write_pages
from .results import Mark, Result
from .submissions import Submission, find_submissions

STEP_SECONDS = 15.0
MAX_RUNS = 8  # for one student: the first, and a new one after each crash or hang
STEPS_OF_TIME = 12  # all of a student's runs together get this many times a step's limit


def grade(
    source: Path,
    out: Path,
    only: Sequence[str] = (),
    extra: Path | None = None,
    timeout: float = STEP_SECONDS,
) -> list[Result]:
    """Grade every submission in a folder or zip, and write the grades and pages to `out`.

    `only` lists exercises and lesson numbers. Without it, the columns are the exercises
    that turn up in the submissions. `extra` is a teacher's file of further exercises.
    """
    if out.resolve() == source.resolve() or out.is_file():
        raise ValueError(f"The results need a folder of their own, and {out} is not one.")
    added = _load_extra(extra) if extra else []
    asked = _chosen(only)
    with TemporaryDirectory(prefix="polykit-", ignore_cleanup_errors=True) as scratch:
        submissions, passed_over = find_submissions(source, Path(scratch), out)
        for remark in passed_over:
            print(f"Passed over: {remark}.", file=sys.stderr)
        job = _Job(asked or list(EXERCISES), extra, timeout)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            futures = [pool.submit(job.mark, submission) for submission in submissions]
            try:
                for future in tqdm(as_completed(futures), "Grading", len(futures), unit="student"):
                    future.result()
            finally:
                job.cancelled.set()
    results = [future.result() for future in futures]
    present = {name for result in results for name in result.present}
    present |= {name for name in added if any(r.mark(name).report for r in results)}
    in_order = sorted(EXERCISES, key=lambda name: EXERCISES[name].lesson or 99)
    write_pages(out, results, asked or [name for name in in_order if name in present])
    return results


def _load_extra(path: Path) -> list[str]:
    try:
        runpy.run_path(str(path))
    except Exception as error:
        raise ValueError(f"The exercises in {path} did not load: {error_text(error)}") from None
    return [name for name, each in EXERCISES.items() if each.lesson is None]


def _chosen(only: Sequence[str]) -> list[str]:
    names = []
    for wish in only:
        if not wish.isdecimal():
            names.append(exercise(wish).name)
        elif found := [name for name, each in EXERCISES.items() if each.lesson == int(wish)]:
            names += found
        else:
            raise ValueError(f"There is no lesson {wish}.")
    return list(dict.fromkeys(names))


@dataclass
class _Job:
    exercises: list[str]
    extra: Path | None
    timeout: float
    cancelled: threading.Event = field(default_factory=threading.Event)

    def mark(self, submission: Submission) -> Result:
        """Mark one student, starting again past any step that crashes or hangs."""
        result = Result(submission.student, notes=list(submission.notes))
        deadline = time.monotonic() + STEPS_OF_TIME * self.timeout
        skip: list[str] = []
        for _ in range(MAX_RUNS):
            if self.cancelled.is_set() or time.monotonic() > deadline:
                break
            with TemporaryDirectory(prefix="polykit-", ignore_cleanup_errors=True) as scratch:
                (work := Path(scratch, "work")).mkdir()
                problems = submission.copy_to(work)
                entries, ending = self._run(work, skip, list(result.marks), deadline)
            step = None
            for entry in entries:
                step = entry.get("step", step)
                if "exercise" in entry:
                    result.marks[entry["exercise"]] = Mark(**entry["result"])
                elif "present" in entry:
                    result.present = set(entry["present"])
                    nothing = [] if entry["readable"] else ["there is no notebook or .py file"]
                    reasons = problems + entry["unreadable"] or nothing
                    result.lost = "; ".join(f"could not be graded: {r}" for r in reasons)
                elif "finished" in entry:
                    return result
            if step is None or step in skip:
                break
            skip.append(step)
            if step in self.exercises:
                result.marks.setdefault(step, Mark(reason=ending))
        reason = "the submission kept crashing or ran out of time"
        result.marks = dict.fromkeys(self.exercises, Mark(reason=reason)) | result.marks
        return result

    def _run(
        self, work: Path, skip: list[str], done: list[str], deadline: float
    ) -> tuple[list[dict[str, Any]], str]:
        """The log of one process, and how that process ended."""
        log, job = work.with_name("log"), work.with_name("job")
        log.touch()
        extra = self.extra and str(self.extra.resolve())
        order = {"log": str(log), "skip": skip, "done": done, "extra": extra}
        job.write_text(json.dumps(order | {"exercises": self.exercises}), encoding="utf-8")
        paths = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
        settings = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}
        process = subprocess.Popen(
            # -P keeps a student's random.py from standing in for Python's.
            [sys.executable, "-P", "-m", "polykit.classroom.grading.marker", str(job)],
            cwd=work,
            env=os.environ | settings | {"MPLBACKEND": "agg", "PYTHONPATH": paths},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        ending, size, since = "it crashed Python", 0, time.monotonic()
        while process.poll() is None:
            now = time.monotonic()
            if log.stat().st_size != size:
                size, since = log.stat().st_size, now
            if now > min(since + self.timeout, deadline) or self.cancelled.wait(0.01):
                ending = "it ran out of time"
                process.kill()
                process.wait()
        entries = []
        for line in log.read_text(encoding="utf-8").splitlines():
            with suppress(ValueError):  # the last line may be cut short
                entries.append(json.loads(line))
        return entries, ending
