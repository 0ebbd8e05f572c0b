"""Run a student's code so that it cannot take the kernel down with it.

The code runs in a worker thread while the calling thread keeps time. The budget is CPU time,
so a busy machine does not use it up. This guards against accidents, not against malice.
"""

import builtins
import ctypes
import io
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from types import FrameType
from typing import Any, NoReturn

from .depth import bounded_recursion, recursion_limit, set_bounded_limit
from .source_lines import Sample, SourceLine, error_lines, loop_line, sample
from .values import error_text

CPU_SECONDS = 0.75  # for each call
IDLE_SECONDS = 2.0  # for a call that sleeps or waits
UNWIND_SECONDS = 10.0  # for an interrupted call to leave a deep stack, on a busy machine
TICK = 0.01
KEPT_OUTPUT = 2000
STACK_BYTES = 64 << 20  # room to reach the recursion limit on every system


class Halt(BaseException):
    """Ends the student's code. `reason` is "endless", "waiting" or "input"."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


@dataclass
class Outcome:
    """How one call ended."""

    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    lines: tuple[SourceLine, ...] = ()

    @property
    def trouble(self) -> str:
        """One sentence on why the call did not return, or "" if it did."""
        where = f" ({self.lines[-1]})" if self.lines else ""
        return f"It gave {what_it_gave(self.error)}{where}." if self.error else ""


def what_it_gave(error: BaseException) -> str:
    """What came of a call in place of a value."""
    if isinstance(error, Halt):
        return "a request for input" if error.reason == "input" else "no answer, so it was stopped"
    return error_text(error)


def run(call: Callable[[], Any], seconds: float = CPU_SECONDS) -> Outcome:
    """One guarded call."""
    return run_each([call], seconds)[0]


def run_each(calls: Iterable[Callable[[], Any]], seconds: float = CPU_SECONDS) -> list[Outcome]:
    """The outcome of each call in turn. One that has to be halted is the last."""
    worker = _Worker(calls)
    with _quarantine(worker):
        try:
            worker.start()
            worker.supervise(seconds)
        finally:  # also when the Stop button interrupts the wait
            worker.halt()
    return worker.outcomes


@contextmanager
def swapped(owner: Any, name: str, value: Any) -> Iterator[None]:
    """Set an attribute for the length of a `with` block."""
    before, its_own = getattr(owner, name), name in vars(owner)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, before) if its_own else delattr(owner, name)


class _Worker(threading.Thread):
    def __init__(self, calls: Iterable[Callable[[], Any]]) -> None:
        super().__init__(name="polykit-check", daemon=True)
        self.calls = calls
        self.outcomes: list[Outcome] = []
        self.current = Outcome()
        self.lock = threading.Lock()
        self.finished = threading.Event()
        self.halting = self.interrupted = False

    def start(self) -> None:
        usual = threading.stack_size(STACK_BYTES)
        try:
            super().start()
        finally:
            threading.stack_size(usual)

    def run(self) -> None:
        try:
            for call in self.calls:
                outcome = self.current
                try:
                    outcome.value = call()
                except _Interrupt:
                    return
                except BaseException as error:
                    if outcome.error is None:
                        outcome.error, outcome.lines = error, error_lines(error)
                with self.lock:
                    if self.halting:
                        return
                    self.outcomes.append(outcome)
                    self.current = Outcome()
                if isinstance(outcome.error, Halt):
                    return
        except _Interrupt:
            pass
        finally:
            with self.lock:
                self.finished.set()

    def supervise(self, seconds: float) -> None:
        """Wait until the calls are done, or one of them has spent its budget."""
        watched, clock = None, time.process_time()
        spent, idle, samples = 0.0, 0.0, list[Sample]()
        while not self.finished.wait(TICK):
            clock, before = time.process_time(), clock
            with self.lock:
                if self.current is not watched:
                    watched, spent, idle, samples = self.current, 0.0, 0.0, []
                    continue
                frames = sample(sys._current_frames().get(self.ident or 0))
                if frames is None:  # an import is under way, which may take its time
                    continue
                samples.append(frames)
                spent += clock - before
                idle += TICK if clock - before < TICK / 10 else 0
                if spent > seconds or idle > max(IDLE_SECONDS, seconds):
                    self.halting = True
                    error = watched.error or Halt("endless" if spent > seconds else "waiting")
                    lines = watched.lines or loop_line(samples)
                    self.outcomes.append(Outcome(None, error, watched.printed, lines))
                    return

    def halt(self) -> None:
        """End the thread. One that is blocked outside Python ends when it wakes."""
        self.halting = True
        if self.ident is None or self.finished.is_set():
            return
        with recursion_limit(10**8):  # the interrupt needs room to make its calls
            for _ in range(4):
                with self.lock:
                    if self.finished.is_set() or self.interrupted:
                        break
                    thread, error = ctypes.c_ulong(self.ident), ctypes.py_object(_Interrupt)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
                self.finished.wait(5 * TICK)
            self.finished.wait(UNWIND_SECONDS if self.interrupted else 0)

    def refuse_input(self, *_: object, **__: object) -> NoReturn:
        self._give_up(Halt("input"))

    def refuse_exit(self, *_: object) -> NoReturn:
        self._give_up(SystemExit())

    def _give_up(self, error: BaseException) -> NoReturn:
        """Note the cause now, in case the student's code swallows the exception."""
        self.current.error = error
        self.current.lines = loop_line([sample(sys._getframe()) or []], loops=False)
        raise error


class _Interrupt(BaseException):
    """Raised in the worker from outside. It gets past a bare `except:`.

    Python makes the instance inside the worker. That is the chance to trace the running
    frames, and to raise again from the first line of any handler that catches it.
    """

    def __init__(self) -> None:
        if isinstance(worker := threading.current_thread(), _Worker):
            worker.interrupted = True
            _trace(sys._getframe(1))


class _Tracer(partial[Any]):
    """Python drops a tracer that raises, and stops tracing. This one then starts it again."""

    def __del__(self) -> None:
        if self.keywords["fired"]:
            _trace(sys._getframe(1))


def _trace(frame: FrameType | None) -> None:
    while frame and frame.f_code is not _Worker.run.__code__:
        if isinstance(frame.f_trace, _Tracer):  # and so are the frames that called it
            break
        frame.f_trace = _Tracer(_raise_again, fired=[])
        frame = frame.f_back
    if frame:
        sys.settrace(_ignore)


def _raise_again(frame: FrameType, event: str, _: object, fired: list[bool]) -> None:
    if event == "line":
        fired.append(True)
        if handled := sys.exception():  # Python walks the whole chain of these at every raise
            handled.__context__ = None
        raise _Interrupt.__new__(_Interrupt)


def _ignore(*_: object) -> None:
    """Trace no new frames."""


class _Console(io.TextIOBase):
    """Standard input, output and error for the worker."""

    def __init__(self, worker: _Worker) -> None:
        self.worker = worker

    def write(self, text: str) -> int:
        outcome = self.worker.current
        if len(outcome.printed) < KEPT_OUTPUT:
            outcome.printed += text[:KEPT_OUTPUT]
        return len(text)

    def read(self, size: int | None = -1) -> NoReturn:
        self.worker.refuse_input()

    readline = read

    def close(self) -> None:
        """Stay open: the built-in exit() closes standard input."""


def _quarantine(worker: _Worker) -> ExitStack:
    stack, console = ExitStack(), _Console(worker)
    stack.enter_context(bounded_recursion())
    stack.enter_context(swapped(sys, "setrecursionlimit", set_bounded_limit))
    for name in "stdin", "stdout", "stderr":
        stack.enter_context(swapped(sys, name, console))
    stack.enter_context(swapped(builtins, "input", worker.refuse_input))
    ipython = sys.modules.get("IPython")
    if ipython and (shell := ipython.get_ipython()):
        stack.enter_context(swapped(shell.display_pub, "publish", lambda *_, **__: None))
        if hasattr(shell, "ask_exit"):  # in a notebook, exit() asks the kernel to shut down
            stack.enter_context(swapped(shell, "ask_exit", worker.refuse_exit))
    return stack
