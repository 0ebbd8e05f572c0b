"""Mark students with their own checks, each in a process that may crash or hang."""

import json
import os
import runpy
import shutil
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, Popen
from tempfile import TemporaryDirectory
from typing import Any, TextIO

import psutil
from tqdm import tqdm

import polykit
from polykit.course import PACKAGE
from polykit.tutor import exercise

from ..checking.catalog import SESSION
from ..running.values import error_text
from ..wording import clipped
from .results import Mark, Result
from .submissions import Submission, Work

MAX_RUNS = 8  # for one student: the first, and a new one after each crash or hang
STEPS_OF_TIME = 12  # all of a student's runs together get this many times a step's limit
GRACE, TICK = 1.0, 0.02  # seconds: for the guard to stop a step first, and between two looks
SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}
SETTINGS["MPLBACKEND"] = "agg"

Run = tuple[list[Any], str, float]  # a process's log, how it ended, and the seconds that are left


class Marking:
    """What to mark. `only` lists exercises and lessons, and `own` is a teacher's file of more."""

    def __init__(self, only: Sequence[str], own: Path | None, seconds: float) -> None:
        self.own, self.seconds, self.cancelled = own, seconds, threading.Event()
        try:
            if own:
                runpy.run_path(str(own))
        except Exception as error:
            raise ValueError(f"The exercises in {own} did not load: {error_text(error)}") from None
        self.usual = [name for name, e in SESSION.items() if not e.extra and (e.lesson or own)]
        self.usual.sort(key=lambda name: SESSION[name].lesson or 99)
        self.asked = list(dict.fromkeys(name for wish in only for name in self._named(wish)))

    def _named(self, wish: str) -> list[str]:
        if not wish.isdecimal():
            return [exercise(wish).name]
        if names := [name for name in self.usual if SESSION[name].lesson == int(wish)]:
            return names
        raise ValueError(f"There is no lesson {wish}.")

    def columns(self, results: list[Result]) -> list[str]:
        """The exercises that were asked for, or else those that turn up."""
        present = {name for result in results for name in result.present}
        return self.asked or [name for name in self.usual if name in present]

    def mark_all(self, submissions: list[Submission]) -> list[Result]:
        """Mark a class, on the cores that this process may use."""
        allowed = getattr(os, "sched_getaffinity", None)
        with ThreadPoolExecutor(len(allowed(0)) if allowed else os.cpu_count()) as pool:
            try:
                results = pool.map(self.mark, submissions)
                return list(tqdm(results, "Grading", len(submissions), unit="student"))
            finally:
                self.cancelled.set()

    def mark(self, submission: Submission, **options: Any) -> Result:
        """Mark one student, starting again past any step that crashes or hangs."""
        work, names = Work(submission, self.own), self.asked or self.usual
        result = Result(submission.student, submission.id, work.notes, work.lost, work.checked())
        job: Any = options | {"code": work.code, "solved": work.solved, "seconds": self.seconds}
        job.update(own=self.own and str(self.own.resolve()), skip=[])
        left = STEPS_OF_TIME * self.seconds
        while work.code and (todo := [name for name in names if name not in result.marks]):
            entries, ending, left = self._run(work, job | {"exercises": todo}, left)
            step = ""
            for entry in entries:
                step = entry.get("step", step)
                if "mark" in entry:
                    result.marks[step] = Mark(**entry["mark"])
                elif "written" in entry:
                    _note(result, work, entry["written"], entry["defined"])
            if step in todo:
                result.marks.setdefault(step, Mark(reason=ending))
            job["skip"].append(step)
            if left <= 0 or len(job["skip"]) == MAX_RUNS or self.cancelled.is_set():
                gap = Mark(reason="the submission kept crashing or ran out of time")
                result.marks = dict.fromkeys(names, gap) | result.marks
        return result

    def _run(self, work: Work, job: dict[str, Any], left: float) -> Run:
        with TemporaryDirectory(prefix="polykit-", ignore_cleanup_errors=True) as scratch:
            folder, log, order = (Path(scratch, name) for name in ("work", "log", "job"))
            for name, source in work.files.items():
                with suppress(OSError):
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(source, folder / name)
            order.write_text(json.dumps(job | {"log": str(log)}), encoding="utf-8")
            # -P keeps a student's random.py from standing in for Python's.
            command = [sys.executable, "-P", "-m", f"{__package__}.marker", str(order)]
            paths = filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")])
            env = os.environ | SETTINGS | {"PYTHONPATH": os.pathsep.join(paths)}
            silent: Any = dict.fromkeys(["stdin", "stdout", "stderr"], DEVNULL)
            file = log.open("w+", encoding="utf-8")
            with file, Popen(command, cwd=folder, env=env, **silent) as process:
                try:
                    return self._follow(process, file, left)
                finally:
                    process.kill()

    def _follow(self, process: Popen[bytes], log: TextIO, left: float) -> Run:
        entries: list[Any] = []
        unread, used, step = "", 0.0, self.seconds + GRACE
        while min(left, step) > 0 and not self.cancelled.wait(TICK):
            ended = process.poll() is not None
            *lines, unread = (unread + log.read()).split("\n")
            entries += map(json.loads, lines)
            if ended:
                return entries, "it crashed Python", left
            if entries:  # Python's own start is not the student's time
                spent, used = _spent(entries[0]["pid"], used)
                spent /= entries[0]["slowness"]
                step, left = self.seconds + GRACE if lines else step - spent, left - spent
        return entries, "it ran out of time", left


def _spent(pid: int, before: float) -> tuple[float, float]:
    """The seconds that a process has just computed or slept for, and its processor time so far.

    Waiting for a core costs nothing. Only Linux tells that from sleep, while no work is done.
    """
    try:
        process = psutil.Process(pid)
        used = sum(process.cpu_times()[:2])
        asleep = not psutil.LINUX or process.status() == psutil.STATUS_SLEEPING
    except psutil.Error:
        return 0, before
    return used - before or TICK * asleep, used


def _note(result: Result, work: Work, written: list[str], defined: dict[str, list[str]]) -> None:
    """Note which exercises the files are about, and what else they define.

    Those that the kit offers at its top level are the assignments, and the rest may be helpers.
    """
    assignments = {name for name in written if SESSION[name].holder in polykit.__all__}
    result.present |= assignments | {name for name in written if not SESSION[name].lesson}
    result.present = result.present or {name for name in written if not SESSION[name].is_value}
    result.written = set(written)
    files = [f for f in defined if not work.checked(f) or work.checked(f) - result.written]
    result.defined = clipped(", ".join(dict.fromkeys(n for f in files for n in defined[f])), 200)
