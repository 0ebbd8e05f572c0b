"""Stop code that runs too long, too deep or too large, with no thread and no signal.

Python calls a trace function at every call, and at every line of the student's. That function
looks at the clock, and raises when a limit is passed. It guards against accidents, not malice.
"""

import dis
import math
import sys
import time
from functools import cache, lru_cache
from threading import get_ident
from types import CodeType, FrameType
from typing import Any, NoReturn

from . import memory
from .source_lines import Sample, SourceLine, is_students, loop_line, sample

TICK = 0.01
GRACE = 0.3  # seconds to wait for a line of the student's, so as not to raise inside a library
WAIT_SECONDS = 2.0
MAX_DEPTH = 250 if memory.IN_BROWSER else 5_000  # deeper calls through C would crash Python
HEADROOM = 50  # the trace function's own calls, beyond the student's recursion limit
_set_limit = sys.setrecursionlimit


class Halt(BaseException):
    """Ends the student's code, for a `reason`: endless, waiting, memory, printing or input."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class Watch:
    """The limits on one `with` block. Time is processor time, which a busy machine leaves alone.

    `steps` bounds the lines and calls, for a verdict that has to be the same on every run.
    """

    current: "Watch | None" = None
    sleeps = False  # whether a sleep is taken, as well as counted

    def __init__(self, seconds: float, steps: float = math.inf) -> None:
        self.seconds, self.steps_left = seconds, steps
        self.spent = self.waited = 0.0
        self.error: BaseException | None = None  # why the code was ended, and where
        self.lines: tuple[SourceLine, ...] = ()
        self._samples: list[Sample] = []
        self._most_memory = self._patience = 0.0

    def __enter__(self) -> "Watch":
        self._outer, self._tracer = Watch.current, sys.gettrace()
        sys.settrace(None)
        self.slowness, self.thread = slowness(), get_ident()
        self.usual_depth = sys.getrecursionlimit()
        self.allow_depth(self._outer.asked_depth if self._outer else self.usual_depth)
        Watch.current = self
        self.resume()
        return self

    def __exit__(self, *_: object) -> None:
        self.pause()
        _set_limit(self.usual_depth)
        Watch.current = self._outer
        sys.settrace(self._tracer)

    def pause(self) -> None:
        """Stop watching, and stop the clock."""
        sys.settrace(None)
        self._samples.clear()  # scattered through the heap, they would keep it from shrinking
        self.spent += (time.process_time() - self._clock) / self.slowness

    def resume(self) -> None:
        """Start both again."""
        self._clock, self._due = time.process_time(), time.monotonic() + TICK
        if self.spent > self.seconds:  # or a loop of pauses would put off the next look for ever
            self.steps_left = 0
        sys.settrace(self._trace)

    def allow_depth(self, limit: int) -> None:
        """Take the place of `sys.setrecursionlimit`."""
        self.asked_depth, self._depth = limit, min(limit, MAX_DEPTH)
        _set_limit(self._depth + HEADROOM)

    def wait(self, seconds: float) -> None:
        """Count a sleep before it begins, since nothing can end it afterward."""
        self.waited += seconds
        if self.waited > max(WAIT_SECONDS, self.seconds):
            self.end(Halt("waiting"))

    def end(self, error: BaseException) -> NoReturn:
        """Raise, and again at each line of the student's, so that no `except:` swallows it."""
        if self.error is None:
            self.error, self.lines = error, loop_line([sample(sys._getframe())], loops=False)
        self.steps_left = 0
        raise error

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        __tracebackhide__ = True
        if event == "call":
            if frame.f_code.co_filename == __file__:
                return None
            try:  # Python drops a trace function that meets the real limit, so meet ours first
                _set_limit(self._depth)
                _set_limit(self._depth + HEADROOM)
            except RecursionError:
                self._raise(frame, RecursionError("maximum recursion depth exceeded"))
        elif event in ("return", "exception"):
            return self._trace
        self.steps_left -= 1
        if self.steps_left < 0 or time.monotonic() > self._due:
            self._look(frame)
        if event != "call":
            return self._trace
        if is_students(frame.f_code):
            frame.f_trace_opcodes = _spins(frame.f_code)
            return self._trace
        return None

    def _look(self, frame: FrameType) -> None:
        now = time.monotonic()
        if self.error is None:
            self._samples.append(sample(frame))
            if reason := self._limit_passed(now):
                self.error, self.lines = Halt(reason), loop_line(self._samples)
                self.steps_left, self._patience = 0, now + GRACE
        if self.error and (is_students(frame.f_code) or 0 < self._patience < now):
            self._patience = now + 10 * GRACE
            self._raise(frame, Halt("again"))

    def _limit_passed(self, now: float) -> str:
        clock = time.process_time()
        idle = min(now - self._due, 1) / 10  # so that a loop of waits that nobody counts ends too
        self.spent += max(clock - self._clock, idle) / self.slowness
        self._clock, self._due = clock, time.monotonic() + TICK
        if self.steps_left < 0 or self.spent > self.seconds:
            return "endless"
        self._most_memory = self._most_memory or memory.in_use() + memory.room()
        return "memory" if memory.in_use() > self._most_memory else ""

    def _raise(self, frame: FrameType, error: BaseException) -> NoReturn:
        __tracebackhide__ = True
        if handled := sys.exception():  # Python walks the whole chain of these at every raise
            handled.__context__ = None
        frame.f_trace = _Restart(frame, self._trace)  # type: ignore[assignment]
        raise error


class _Restart:
    """Python stops tracing when a trace function raises, and discards this, which restarts it."""

    def __init__(self, frame: FrameType, trace: Any) -> None:
        self.frame, self.trace = frame, trace

    def __del__(self) -> None:
        self.frame.f_trace = self.trace if is_students(self.frame.f_code) else None
        sys.settrace(self.trace)


def watching() -> Watch | None:
    """The watch over this thread's code, if there is one."""
    watch = Watch.current
    return watch if watch and watch.thread == get_ident() else None


@cache
def slowness() -> float:
    """How many times slower than an ordinary laptop this machine is. Time limits grow with it."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        sum(number * number for number in range(10_000))
        times.append(time.perf_counter() - start)
    return max(1.0, min(times) / 0.0006)


@lru_cache(maxsize=1024)
def _spins(code: CodeType) -> bool:
    """Does it jump to itself, as `while True: pass` does? Python 3.11 reports no line for that."""
    return sys.version_info < (3, 12) and bytes([dis.opmap["JUMP_BACKWARD"], 1]) in code.co_code
